//! Coin tosses: cells whose mines can trade places without any other cell showing it.

use super::Budget;
use super::tally::Tally;
use crate::games::mines::notes::{Known, Notes};

/// The most cells that may still have to turn out mines for a coin toss to be worth counting.
const MAX_WITNESSES: usize = 2;

/// A cell of a coin toss that no play can avoid. To take it at once costs nothing, and its number
/// may help elsewhere.
pub fn forced(notes: &Notes) -> Option<usize> {
    let mut links = Vec::new();
    for number in notes.active().filter(|&n| notes.need(n) == Some(1)) {
        let cells: Vec<_> = notes.unknown_around(number).collect();
        for (index, &a) in cells.iter().enumerate() {
            // At most one of the two is a mine, and if one is, it is a toss-up which.
            let is_twin = |&b: &usize| witnesses(notes, &[a], &[b]).is_empty();
            if cells[..index].iter().any(is_twin) {
                return Some(a);
            }
        }
        if let [a, b] = cells[..] {
            links.extend([(a, b), (b, a)]);
        }
    }
    while let Some(&(start, _)) = links.first() {
        let [heads, tails] = take_chain(&mut links, start);
        if heads.len() == tails.len() && witnesses(notes, &heads, &tails).is_empty() {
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

/// The other cells that could tell mines on `heads` from mines on `tails`.
fn witnesses(notes: &Notes, heads: &[usize], tails: &[usize]) -> Vec<usize> {
    let touched = |cell, side: &[usize]| notes.around(cell).filter(|c| side.contains(c)).count();
    let around = heads
        .iter()
        .chain(tails)
        .flat_map(|&cell| notes.around(cell));
    let mut cells: Vec<_> = around
        .filter(|&cell| notes.known(cell) != Known::Mine)
        .filter(|cell| !heads.contains(cell) && !tails.contains(cell))
        .filter(|&cell| touched(cell, heads) != touched(cell, tails))
        .collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// For each cell, the chance that it holds the mine of a coin toss that has yet to show. A guess
/// there loses those games no more often than the coin toss would.
pub fn looming(notes: &Notes, tally: &Tally, budget: &mut Budget) -> Vec<f64> {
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
        for (_, heads, tails) in shapes.into_iter().filter(|shape| shape.0) {
            let witnesses = witnesses(notes, heads, tails);
            if witnesses.len() > MAX_WITNESSES || !witnesses.iter().all(|&c| is_unknown(c)) {
                continue;
            }
            let mut toss = notes.clone();
            for &mine in witnesses.iter().chain(heads) {
                toss.mark(mine, Known::Mine);
            }
            for &safe in tails {
                toss.mark(safe, Known::Safe);
            }
            if let Ok(part) = Tally::new(&toss.settled(), budget) {
                for &cell in heads.iter().chain(tails) {
                    chances[cell] += part.layouts.over(tally.layouts);
                }
            }
        }
    }
    chances
}
