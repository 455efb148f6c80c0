//! Why a setup or an action is refused.

use super::solver::SolveError;

#[derive(Debug, PartialEq)]
pub enum Refusal {
    MineCount {
        most: usize,
    },
    NoSafeCell,
    NoSuchCell,
    Ended,
    Study,
    /// Until the contest ends.
    Withheld,
    NothingToUndo,
    NothingToRetry,
    TooDenseForNoGuess,
    Solver(SolveError),
}
