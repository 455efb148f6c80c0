//! Lights Out: press lights until all of them are lit.

mod board;
mod game;
mod solver;

pub use super::grid::{GridCause as BoardCause, GridError as BoardError};
pub use board::{Board, MAX_SIDE};
pub use game::{Action, Lights, Refusal, Setup, Start, View};
pub use solver::solve;

#[cfg(test)]
mod tests;
