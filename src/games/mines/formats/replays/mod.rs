//! The mouse recordings of other programs, read into games that have ended.

mod avf;
mod clicks;
mod evf;
mod mvf;
mod rawvf;
mod read;
mod recording;
mod reenact;
mod rmv;

pub use read::{MAX_REPLAY_BYTES, read_replay};

#[cfg(test)]
mod tests;
