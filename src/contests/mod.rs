//! Contests: logs that pair or enter players, and what starts their games.

pub mod daily;
mod heat;
pub mod homework;
mod puzzle;
pub mod race;
mod runner;
mod runs;
pub mod tournament;

pub use daily::DailyBoard;
pub use heat::{Entrant, Heat, Lane, Stage};
pub use homework::Homework;
pub use puzzle::Terms;
pub use race::Race;
pub use runner::Runner;
pub use runs::start_or_release_run;
pub use tournament::Tournament;
