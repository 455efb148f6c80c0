//! A study: chapters of moves and variations, which several people edit at once.

mod action;
mod chapter;
mod decide;
mod event;
mod outline;
mod state;
mod view;

pub use action::{Action, Command, Direction, Refusal};
pub use chapter::{
    Chapter, Editor, MAX_CHAPTERS, MAX_COMMENT, MAX_STUDY_MOVES, Place, TooLarge, check_size,
};
pub use outline::{Item, outline};
pub use state::{LEADER, Setup, Study};
pub use view::View;

#[cfg(test)]
mod tests;
