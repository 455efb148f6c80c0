//! The puzzles that come with the server. `cargo bench --bench puzzles` writes `mates.tsv`.

use std::sync::LazyLock;

use super::task::Task;

pub struct Shipped {
    /// Its FEN, which stays its name if the file is made again.
    pub id: &'static str,
    pub task: Task,
    pub rating: i64,
}

pub static SHIPPED: LazyLock<Vec<Shipped>> = LazyLock::new(|| {
    let read = |row: &'static str| {
        let (id, line) = row.split_once('\t')?;
        let task = Task::read_mate(id, line)?;
        Some(Shipped {
            id,
            rating: estimated_rating(&task),
            task,
        })
    };
    include_str!("mates.tsv")
        .lines()
        .skip(1)
        .filter_map(read)
        .collect()
});

/// The same on every server, and another each day.
pub fn of_the_day(day: usize) -> Option<&'static Shipped> {
    let middling = Vec::from_iter(
        SHIPPED
            .iter()
            .filter(|it| matches!(it.task.mate_in, Some(2..=4))),
    );
    middling.get(day.checked_rem(middling.len())?).copied()
}

/// Each move adds to it, and more if it is one of many checks, is no check, or gives a piece away.
fn estimated_rating(task: &Task) -> i64 {
    let line = &task.lines[0];
    let for_move = |ply: usize| {
        let (position, mv) = (task.start.after_all(&line[..ply]), line[ply]);
        let checks = position
            .legal_moves()
            .into_iter()
            .filter(|&it| position.gives_check(it));
        let is_quiet = !position.gives_check(mv);
        let is_sacrifice = line.get(ply + 1).is_some_and(|reply| reply.to == mv.to);
        200 + 20 * checks.count() as i64 + 200 * i64::from(is_quiet) + 150 * i64::from(is_sacrifice)
    };
    400 + (0..line.len()).step_by(2).map(for_move).sum::<i64>()
}
