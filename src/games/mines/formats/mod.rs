//! The files and strings in which other Minesweeper programs exchange boards.

mod bits;
mod board;
mod char_grid;
mod error;
mod import;
mod link;
mod mbf;
mod mine;
mod plain;
mod read;
mod replays;
mod tatham;

pub use board::board;
pub use error::{Cause, FormatError, Place};
pub use import::Import;
pub use link::link;
pub use mbf::mbf;
pub use mine::mine;
pub use plain::text;
pub use read::read;
pub use replays::{MAX_REPLAY_BYTES, read_replay};
pub use tatham::tatham;

#[cfg(test)]
mod tests;
