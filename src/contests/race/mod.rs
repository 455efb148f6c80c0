//! Races among friends, one after another under one link, as a log that is folded like a game.

mod decide;
mod state;
#[cfg(test)]
mod tests;

pub use decide::{Action, Refusal};
pub use state::{HOST, Race, Setup};
