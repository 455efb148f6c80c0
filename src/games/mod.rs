//! The rules of each game. Nothing here does I/O, reads a clock or words a message.

pub mod grid;
pub mod lights;
pub mod mines;
pub mod xiangqi;
