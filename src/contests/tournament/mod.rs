//! A Xiangqi tournament, as a log that is folded like a game. Nothing here does I/O.

mod action;
mod decide;
mod event;
mod game;
mod job;
mod matching;
mod round_robin;
mod standings;
mod state;
mod swiss;
#[cfg(test)]
mod tests;

pub use action::{Action, Order, Refusal};
pub use event::{Attendance, BoardResult, Entrant, Finish, Setup, System};
pub use standings::{Points, Standing, Turn};
pub use state::{Board, LiveBoard, MOST_ROUNDS, ORGANISER, Status, Tournament};
