//! More threads for one search. Each searches the same position, and helps only by what it leaves
//! in the table.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    thread,
};

use super::{
    super::History,
    levels::{Limits, Manner},
    root::Progress,
    state::{Experience, NODES_PER_POLL, Search},
    table::Table,
};

/// Runs `main` with a helper for each `experience`, going on from the round that is `known`.
/// `main` can ask for the nodes that they have searched.
pub fn search_with<T>(
    table: &Table,
    experience: &mut [Experience],
    history: &History,
    manner: &Manner,
    known: &Progress,
    main: impl FnOnce(&dyn Fn() -> u64) -> T,
) -> T {
    let (is_done, nodes) = (AtomicBool::new(false), AtomicU64::new(0));
    let help = |number: i32, experience: &mut Experience| {
        let time_up = |_| {
            nodes.fetch_add(NODES_PER_POLL, Relaxed);
            is_done.load(Relaxed)
        };
        let mut search = Search::new(table, experience, history, manner, &time_up);
        let mut candidates = search.candidates(history, &known.lines, &mut || 0);
        // Every other one keeps a ply ahead, so that they do not all do the same work.
        let depths = known.depth + 1 + number % 2..=Limits::NONE.depth;
        search.deepen(history.position(), &mut candidates, depths, &mut |_| true);
    };
    thread::scope(|scope| {
        for (number, experience) in (1..).zip(experience) {
            // The search is right without a helper that cannot be started.
            let _ = thread::Builder::new().spawn_scoped(scope, move || help(number, experience));
        }
        let _stops_them = SetOnDrop(&is_done);
        main(&|| nodes.load(Relaxed))
    })
}

/// Even a panic must not leave the helpers running, since the scope waits for them.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
