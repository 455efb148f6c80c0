//! Minesweeper: open every cell that holds no mine.

mod clicks;
pub mod formats;
mod game;
mod job;
mod layout;
mod no_guess;
mod notes;
mod position;
mod setup;
mod size;
mod solver;
mod view;

pub use clicks::{Action, Refusal};
pub use game::{Advice, End, Luck, Mines};
pub use job::{Job, SearchResult};
pub use layout::Layout;
pub use no_guess::no_guess;
pub use position::Position;
pub use setup::{Deal, LEVELS, Setup};
pub use size::{MAX_SIDE, Size};
pub use solver::{Hint, HintKind, Reason, SolveError, chances, first_click, hint, safe_cells};
pub use view::{Cell, Outcome, View};

#[cfg(test)]
mod tests;
