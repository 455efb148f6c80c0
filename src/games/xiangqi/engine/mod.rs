//! The computer player. `docs/engine.md` tells how it works.
//!
//! It reads no clock. Each search is handed `time_up(share)`, which says whether that share of
//! the time for the move is used, or the search is no longer wanted.

mod army;
mod endings;
mod evaluation;
mod exchange;
mod levels;
mod line;
mod ordering;
mod pruning;
mod quiescence;
mod root;
mod score;
mod search;
mod state;
mod table;
mod terms;
mod weights;

use rand::{Rng, RngExt};

use self::{
    levels::Manner,
    ordering::Merits,
    root::Candidate,
    state::{NODES_PER_POLL, Search},
    table::Table,
};
pub use self::{
    levels::{Level, Limits, NoSuchLevel, allot},
    root::{Choice, Progress},
    score::{MATE, PAWN, ROOK, plies_to_mate},
};
use super::History;

/// The parts of the evaluation that the tuner in `benches/` needs.
pub mod tuning {
    pub use super::{
        endings::{FULL_CHANCES, winning_chances},
        evaluation::{FULL_PHASE, count_terms, phase},
        terms::{GRADUAL, MATERIAL, TERMS, WEIGHT_COUNT},
    };
}

/// A round that is begun after this share of the time would seldom be finished.
const LAST_START: f32 = 0.6;

/// A searcher with about 20 MB of tables, which never grow. One can serve any number of games.
pub struct Engine {
    table: Table,
    merits: Merits,
    last: Option<LastSearch>,
}

/// What the tables were last used for.
struct LastSearch {
    limits: Limits,
    ply: usize,
    key: u64,
}

impl Engine {
    pub fn new() -> Engine {
        Engine {
            table: Table::new(),
            merits: Merits::new(),
            last: None,
        }
    }

    /// The move that a player of this level makes. `None` only if there is no legal move.
    pub fn choose(
        &mut self,
        history: &History,
        level: Level,
        time_up: &dyn Fn(f32) -> bool,
        rng: &mut dyn Rng,
    ) -> Option<Choice> {
        let manner = level.manner(history, rng);
        let is_forced = history.position().legal_moves().len() == 1;
        self.run(
            history,
            &manner,
            time_up,
            &mut || rng.random_range(0..=manner.blur),
            &mut |progress| progress.nodes < NODES_PER_POLL || !(is_forced || time_up(LAST_START)),
        )
    }

    /// The best move found in about `nodes` positions. Time aside, it is always the same.
    pub fn assess(
        &mut self,
        history: &History,
        nodes: u64,
        time_up: &dyn Fn(f32) -> bool,
    ) -> Option<Choice> {
        self.forget();
        self.analyse(history, Limits::nodes(nodes), time_up, &mut |_| {})
    }

    /// Searches at full strength within the limits, and reports each round.
    pub fn analyse(
        &mut self,
        history: &History,
        limits: Limits,
        time_up: &dyn Fn(f32) -> bool,
        report: &mut dyn FnMut(Progress),
    ) -> Option<Choice> {
        self.run(
            history,
            &Manner::exact(limits),
            time_up,
            &mut || 0,
            &mut |progress| {
                report(progress);
                progress.nodes < NODES_PER_POLL || !time_up(LAST_START)
            },
        )
    }

    /// Makes the next search start afresh, as it does anyway in another game or at another level.
    pub fn forget(&mut self) {
        self.last = None;
    }

    fn run(
        &mut self,
        history: &History,
        manner: &Manner,
        time_up: &dyn Fn(f32) -> bool,
        bias: &mut dyn FnMut() -> i32,
        go_on: &mut dyn FnMut(Progress) -> bool,
    ) -> Option<Choice> {
        let limits = manner.limits;
        self.prepare(history, limits);
        let mut search = Search::new(
            &mut self.table,
            &mut self.merits,
            history,
            limits.nodes,
            time_up,
        );
        search.careless = manner.careless;
        let moves = search.playable_moves(history).into_iter();
        let mut candidates: Vec<Candidate> =
            moves.map(|mv| Candidate { mv, bias: bias() }).collect();
        let depth = limits.depth.clamp(1, Limits::NONE.depth);
        search.deepen(history.position(), &mut candidates, depth, go_on)
    }

    /// Keeps what the last search learnt only if this one carries on from it.
    fn prepare(&mut self, history: &History, limits: Limits) {
        let ply = history.moves().len();
        let carries_on = self.last.as_ref().is_some_and(|last| {
            last.limits == limits
                && last.ply < ply
                && last.key == history.position_at(last.ply).key()
        });
        self.table.begin_search(carries_on, limits.nodes);
        if !carries_on {
            self.merits.clear();
        }
        self.last = Some(LastSearch {
            limits,
            ply,
            key: history.position().key(),
        });
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

#[cfg(test)]
mod tests;
