//! Contests: logs that pair or enter players, and what starts their games.

mod runner;
pub mod tournament;

pub use runner::Runner;
pub use tournament::Tournament;
