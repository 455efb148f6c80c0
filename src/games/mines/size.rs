//! The shape of a board. Cells are numbered row by row from the top left.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

/// The longest side of a board.
pub const MAX_SIDE: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl Size {
    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    /// The cells, at most eight, that touch this one, in rising order.
    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        let (row, col) = (cell / self.cols, cell % self.cols);
        let mut cells = ArrayVec::<usize, 8>::new();
        for r in row.saturating_sub(1)..self.rows.min(row + 2) {
            for c in col.saturating_sub(1)..self.cols.min(col + 2) {
                if (r, c) != (row, col) {
                    cells.push(r * self.cols + c);
                }
            }
        }
        cells.into_iter()
    }

    /// In steps along rows and columns.
    pub(super) fn distance(self, a: usize, b: usize) -> usize {
        (a / self.cols).abs_diff(b / self.cols) + (a % self.cols).abs_diff(b % self.cols)
    }

    /// Whether two cells are neighbours or the same.
    pub(super) fn touch(self, a: usize, b: usize) -> bool {
        (a / self.cols).abs_diff(b / self.cols) <= 1 && (a % self.cols).abs_diff(b % self.cols) <= 1
    }
}
