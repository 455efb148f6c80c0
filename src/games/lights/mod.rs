//! Lights Out: press lights until all of them are lit, or all dark.

mod board;
mod counts;
mod game;
mod solver;
mod text;
mod variant;

pub use super::grid::{GridCause as BoardCause, GridError as BoardError};
pub use board::{Board, Lamp, MAX_SIDE};
pub use game::{Action, DAILY, Lights, Refusal, Setup, Start, View};
pub use solver::solve;
pub use text::{read, write};
pub use variant::{Goal, Variant};

#[cfg(test)]
mod tests;
