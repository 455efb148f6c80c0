//! Shortest solutions.
//!
//! The presses in the top row force all the others, because a dark light can then only be lit
//! from below. That leaves one linear equation, modulo 2, for each light of the bottom row.

use super::board::Board;

/// The cells of a shortest solution, in rising order, or `None` if the board cannot be solved.
pub fn solve(board: &Board) -> Option<Vec<usize>> {
    let mut pivots = Vec::new();
    let mut quiet = Vec::new();
    for col in 0..board.cols() {
        let chase = Chase::new(board, 1 << col, |_| 0).reduced(&pivots);
        if chase.left_dark == 0 {
            quiet.push(chase.presses);
        } else {
            pivots.push(chase);
        }
    }
    let dark = |row: usize| !board.lights[row] & board.full_row();
    let solution = Chase::new(board, 0, dark).reduced(&pivots);
    if solution.left_dark != 0 {
        return None;
    }
    let presses = shortest(solution.presses, &quiet);
    let is_pressed = |cell: &usize| presses[cell / board.cols()] >> (cell % board.cols()) & 1 == 1;
    Some((0..board.cells()).filter(is_pressed).collect())
}

/// Presses, row by row, that light everything but perhaps some of the bottom row.
struct Chase {
    presses: Vec<u32>,
    left_dark: u32,
}

impl Chase {
    fn new(board: &Board, top_presses: u32, dark: impl Fn(usize) -> u32) -> Self {
        let mut presses = Vec::with_capacity(board.rows());
        let (mut above, mut here) = (0, top_presses);
        for row in 0..board.rows() {
            presses.push(here);
            (above, here) = (here, dark(row) ^ above ^ board.toggled_in_row(here));
        }
        Self {
            presses,
            left_dark: here,
        }
    }

    /// Gaussian elimination: each pivot clears its own highest bit.
    fn reduced(mut self, pivots: &[Self]) -> Self {
        for pivot in pivots {
            if self.left_dark ^ pivot.left_dark < self.left_dark {
                self.left_dark ^= pivot.left_dark;
                combine(&mut self.presses, &pivot.presses);
            }
        }
        self
    }
}

/// Tries every sum of the quiet patterns, which change no light, in Gray code order.
fn shortest(mut presses: Vec<u32>, quiet: &[Vec<u32>]) -> Vec<u32> {
    let length = |presses: &[u32]| presses.iter().map(|row| row.count_ones()).sum::<u32>();
    let mut best = (length(&presses), presses.clone());
    for step in 1..1_u32 << quiet.len() {
        combine(&mut presses, &quiet[step.trailing_zeros() as usize]);
        let length = length(&presses);
        if length < best.0 {
            best = (length, presses.clone());
        }
    }
    best.1
}

fn combine(presses: &mut [u32], other: &[u32]) {
    for (row, other) in presses.iter_mut().zip(other) {
        *row ^= other;
    }
}
