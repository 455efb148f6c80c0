//! What can be asked of a puzzle, and why it may be refused.

use rand::Rng;

use crate::games::SolverJob;
use crate::games::xiangqi::mate::{BUDGET, Defence, MateSearch};
use crate::games::xiangqi::{Illegal, Move, MoveError, Notation, Point, Position};

#[derive(Debug, Clone)]
pub enum Action {
    /// Selects a piece, or moves the selected one.
    Click(Point),
    Move(Move),
    Type(String, Notation),
    /// Takes a wrong move back, or goes back to the start after the solution.
    Retry,
    Hint,
    Solution,
    /// Turns to the task of that index.
    Open(usize),
    /// What a move that was made in that board version has come to.
    Judged(u64, Move, Defence),
}

#[derive(Debug, PartialEq)]
pub enum Refusal {
    Illegal(Illegal),
    Typed(String, MoveError),
    Solved,
    /// The board shows a wrong move or the solution.
    Failed,
    NoSuchTask,
}

/// Finds out whether a move that is not the known one still mates in time.
pub struct Job {
    pub(super) board_version: u64,
    pub(super) played: Move,
    pub(super) after: Position,
    pub(super) moves_left: usize,
}

impl SolverJob<Action> for Job {
    fn run(self, _: &mut dyn Rng) -> Action {
        let defence = MateSearch::new(BUDGET).defence(&self.after, self.moves_left);
        Action::Judged(self.board_version, self.played, defence)
    }

    fn finishes_a_move(&self) -> bool {
        true
    }
}
