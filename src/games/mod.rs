//! The rules of each game. Nothing here does I/O, reads a clock or words a message.

mod collection;
mod grid;
pub mod lights;
pub mod mines;
mod rules;
mod text;
pub mod xiangqi;

pub use collection::{ListEntry, Membership};
pub use rules::{Cost, Decision, Effect, Game, Millis, NextSetup, Now, Seats, SolverJob, Wake};
