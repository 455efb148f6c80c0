//! Minesweeper: open every cell that holds no mine.

mod action;
mod analysis;
mod event;
pub mod formats;
mod game;
mod job;
mod layout;
mod no_guess;
mod notes;
mod position;
mod refusal;
mod replay;
mod setup;
mod size;
mod solver;
mod state;
mod timer;
mod ui_state;
mod view;

pub use action::{Action, SearchResult};
pub use analysis::{Analysis, Move, MoveKind};
pub use event::Luck;
pub use game::DAILY;
pub use job::Job;
pub use layout::Layout;
pub use no_guess::no_guess;
pub use position::Position;
pub use refusal::Refusal;
pub use replay::{Clicks, Replay};
pub use setup::{Deal, LEVELS, Level, Setup};
pub use size::{MAX_SIDE, Size};
pub use solver::{
    Hint, HintKind, Reason, Risk, SolveError, chances, first_click, hint, safe_cells,
};
pub use state::{End, Mines};
pub use ui_state::Advice;
pub use view::{Cell, Outcome, View};

#[cfg(test)]
mod tests;
