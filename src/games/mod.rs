//! The rules of each game. Nothing here does I/O, reads a clock or words a message.

mod collection;
mod cursor;
mod grid;
pub mod lights;
pub mod mines;
mod progress;
mod rules;
mod run;
mod seats;
mod text;
pub mod xiangqi;

pub use collection::{ListEntry, Membership};
pub use progress::{GameResult, Outcome, Progress, Rating, RatingChange};
pub use rules::{Cost, Decision, Effect, Game, Millis, NextSetup, Now, SolverJob, Wake};
pub use run::{Contested, Run, RunStatus, Secrecy, Standing};
pub use seats::Seats;
