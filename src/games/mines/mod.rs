//! Minesweeper: open every cell that holds no mine.

pub mod formats;
mod layout;
mod no_guess;
mod notes;
mod position;
mod size;
mod solver;

pub use layout::Layout;
pub use no_guess::no_guess;
pub use position::Position;
pub use size::{MAX_SIDE, Size};
pub use solver::{Hint, HintKind, Reason, SolveError, chances, first_click, hint, safe_cells};

#[cfg(test)]
mod tests;
