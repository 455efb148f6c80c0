//! Shortest solutions.
//!
//! The order of presses does not matter, so each light gives one linear equation, modulo the
//! number of colours. Two solutions differ by a quiet pattern: presses that change no light.

use super::board::Board;
use super::counts::Counts;
use super::variant::Variant;

/// Few enough to be compared while a click waits.
const MOST_COMPARED: usize = 1 << 16;

#[derive(Debug)]
pub struct Solution {
    /// In rising order. With three colours a cell may come twice.
    pub presses: Vec<usize>,
    /// False if there were too many solutions to compare them all.
    pub is_shortest: bool,
}

/// `None` if the board cannot be solved. After any press of the answer, the next is one shorter.
pub fn solve(board: &Board, variant: Variant) -> Option<Solution> {
    solve_within(board, variant, MOST_COMPARED)
}

pub(super) fn solve_within(board: &Board, variant: Variant, most: usize) -> Option<Solution> {
    let (cells, colours) = (board.cells(), variant.colours());
    let mut pivots = vec![None; cells];
    let mut quiet = Vec::new();
    for cell in 0..cells {
        let cross = board.cross(cell, variant).into_iter();
        let press = Pattern {
            presses: Counts::new(cells, colours, [(cell, 1)]),
            change: Counts::new(cells, colours, cross.map(|near| (near, 1))),
        };
        let pattern = press.reduced(&pivots);
        match pattern.change.first() {
            Some(light) => pivots[light] = Some(pattern),
            None => quiet.push(pattern.presses),
        }
    }
    let past_goal = (board.lamps().iter()).map(|lamp| colours - lamp.steps_to_goal(variant));
    let start = Pattern {
        presses: Counts::new(cells, colours, []),
        change: Counts::new(cells, colours, past_goal.enumerate()),
    };
    let solved = start.reduced(&pivots);
    if solved.change.first().is_some() {
        return None;
    }
    // Each quiet pattern has a cell that nothing else presses. To leave the pattern out is to do
    // without that cell, on every board alike, so hints still lead straight to the win.
    let compared = quiet.len().min(most.ilog(colours) as usize);
    let best = shortest(solved.presses, &quiet[..compared], colours);
    let presses = (0..cells).flat_map(|cell| std::iter::repeat_n(cell, best.get(cell)));
    Some(Solution {
        presses: presses.collect(),
        is_shortest: compared == quiet.len(),
    })
}

/// Some presses, and how far they move each light.
#[derive(Clone)]
struct Pattern {
    presses: Counts,
    change: Counts,
}

impl Pattern {
    /// Gaussian elimination. A light's pivot changes that light, and none before it.
    fn reduced(mut self, pivots: &[Option<Pattern>]) -> Pattern {
        while let Some(pivot) = self.change.first().and_then(|light| pivots[light].as_ref()) {
            self.presses.add(&pivot.presses);
            self.change.add(&pivot.change);
        }
        self
    }
}

/// Tries every sum of the quiet patterns, in the order of a Gray code: one addition each.
fn shortest(mut presses: Counts, quiet: &[Counts], colours: usize) -> Counts {
    let mut best = (presses.sum(), presses.clone());
    let mut digits = vec![0; quiet.len()];
    while let Some(place) = digits.iter().position(|&digit| digit + 1 < colours) {
        digits[..place].fill(0);
        digits[place] += 1;
        presses.add(&quiet[place]);
        let length = presses.sum();
        if length < best.0 {
            best = (length, presses.clone());
        }
    }
    best.1
}
