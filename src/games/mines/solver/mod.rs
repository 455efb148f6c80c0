//! What can be told from a position: exact chances, certain cells and hints.

mod arrangements;
mod budget;
mod chances;
mod count;
mod deductions;
mod endgame;
mod fifty_fifty;
mod frontier;
mod guess;
mod hint;
mod proof;
mod reason;
mod risk;
mod tally;

pub use budget::{Budget, SolveError};
pub use chances::{chances, safe_cells};
pub use guess::first_click;
pub use hint::hint;
pub use reason::{Hint, HintKind, Reason};
pub use risk::{Risk, risk};

#[cfg(test)]
mod tests;
