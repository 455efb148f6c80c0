//! 50/50s: cells whose mines can trade places without any other cell showing it.

use super::budget::Budget;
use super::tally::Tally;
use crate::games::mines::notes::{Known, Notes};

/// The most cells that may still have to turn out mines for a 50/50 to be worth counting.
const MAX_TELLING_CELLS: usize = 2;

/// A cell of a 50/50 that no play can avoid. To take it at once costs nothing, and its number
/// may help elsewhere.
pub fn forced(notes: &Notes) -> Option<usize> {
    let mut links = Vec::new();
    for number in notes.active().filter(|&n| notes.need(n) == Some(1)) {
        let cells: Vec<_> = notes.unknown_around(number).collect();
        for (index, &a) in cells.iter().enumerate() {
            // At most one of the two is a mine, and if one is, either is as likely.
            let looks_the_same = |&b: &usize| telling_cells(notes, &[a], &[b]).is_empty();
            if cells[..index].iter().any(looks_the_same) {
                return Some(a);
            }
        }
        if let [a, b] = cells[..] {
            links.extend([(a, b), (b, a)]);
        }
    }
    while let Some(&(start, _)) = links.first() {
        let [side_a, side_b] = take_chain(&mut links, start);
        if side_a.len() == side_b.len() && telling_cells(notes, &side_a, &side_b).is_empty() {
            return Some(start);
        }
    }
    None
}

/// Removes the links that are joined to `start`, and sorts their cells into two sides. A link is
/// two cells with exactly one mine, so one side is all mines and the other all safe.
fn take_chain(links: &mut Vec<(usize, usize)>, start: usize) -> [Vec<usize>; 2] {
    let mut sides = [Vec::new(), Vec::new()];
    let mut reached = vec![(start, 0)];
    while let Some((cell, side)) = reached.pop() {
        if !sides[side].contains(&cell) {
            sides[side].push(cell);
            let onward = links.extract_if(.., |link| link.0 == cell);
            reached.extend(onward.map(|link| (link.1, 1 - side)));
        }
    }
    sides
}

/// The other cells that could tell mines on `side_a` from mines on `side_b`.
fn telling_cells(notes: &Notes, side_a: &[usize], side_b: &[usize]) -> Vec<usize> {
    let touched = |cell, side: &[usize]| notes.around(cell).filter(|c| side.contains(c)).count();
    let around = side_a
        .iter()
        .chain(side_b)
        .flat_map(|&cell| notes.around(cell));
    let mut cells: Vec<_> = around
        .filter(|&cell| notes.known(cell) != Known::Mine)
        .filter(|cell| !side_a.contains(cell) && !side_b.contains(cell))
        .filter(|&cell| touched(cell, side_a) != touched(cell, side_b))
        .collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// For each cell, the chance that it holds the mine of a 50/50 that has yet to show. A guess
/// there loses those games no more often than the 50/50 would.
pub fn forming(notes: &Notes, tally: &Tally, budget: &mut Budget) -> Vec<f64> {
    let cols = notes.size().cols;
    let mut chances = vec![0.0; notes.size().cells()];
    let is_unknown = |cell| cell < notes.size().cells() && notes.known(cell) == Known::Nothing;
    for cell in notes.unknown() {
        let (right, below) = (cell + 1, cell + cols);
        let has_right = right % cols != 0 && is_unknown(right);
        let has_square = has_right && is_unknown(below) && is_unknown(below + 1);
        let shapes: [(bool, &[usize], &[usize]); 3] = [
            (has_right, &[cell], &[right]),
            (is_unknown(below), &[cell], &[below]),
            (has_square, &[cell, below + 1], &[right, below]),
        ];
        for (_, side_a, side_b) in shapes.into_iter().filter(|shape| shape.0) {
            let telling = telling_cells(notes, side_a, side_b);
            if telling.len() > MAX_TELLING_CELLS || !telling.iter().all(|&c| is_unknown(c)) {
                continue;
            }
            let mut supposed = notes.clone();
            for &mine in telling.iter().chain(side_a) {
                supposed.mark(mine, Known::Mine);
            }
            for &safe in side_b {
                supposed.mark(safe, Known::Safe);
            }
            if let Ok(part) = Tally::new(&supposed.settled(), budget) {
                for &cell in side_a.iter().chain(side_b) {
                    chances[cell] += part.layouts.over(tally.layouts);
                }
            }
        }
    }
    chances
}
