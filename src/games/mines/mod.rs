//! Minesweeper: open every cell that holds no mine.

mod layout;
mod position;
mod size;

pub use layout::Layout;
pub use position::Position;
pub use size::{MAX_SIDE, Size};
