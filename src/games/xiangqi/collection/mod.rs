//! A file of many games: its list, and searches in it by name and by position.

mod board;
mod entry;
mod search;
mod text;

pub use entry::Entry;
pub use search::{Found, Hit, Search, Tally};
