//! What a player sees.

use serde::{Deserialize, Serialize};

use super::size::Size;

/// The open numbers and the total of mines. Flags are opinions, and are no part of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub size: Size,
    pub mines: usize,
    /// The number in each open cell, and `None` for each hidden one.
    pub open: Vec<Option<u8>>,
}

impl Position {
    /// A board on which nothing is open.
    pub fn hidden(size: Size, mines: usize) -> Self {
        let open = vec![None; size.cells()];
        Self { size, mines, open }
    }
}
