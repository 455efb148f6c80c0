//! Positions to solve against the server: a puzzle, a lesson's steps or a pupil's homework.

mod action;
mod decide;
mod lessons;
mod shipped;
mod state;
mod task;

pub use action::{Action, Refusal};
pub use decide::View;
pub use lessons::{LESSONS, Lesson};
pub use shipped::{SHIPPED, Shipped, of_the_day};
pub use state::{Activity, Attempt, Help, MOST_WRONG_MOVES, Puzzle, Setup, Source, Status};
pub use task::Task;

#[cfg(test)]
mod tests;
