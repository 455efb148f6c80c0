//! Finds a small set of numbers that proves a cell, where the two simple rules do not.

use super::arrangements::Arrangements;
use super::budget::Budget;
use crate::games::mines::notes::{Known, Notes};

const BUDGET: usize = 20_000_000;

/// How many proofs are compared for the shortest.
const PROOFS_COMPARED: usize = 6;

/// One of the `cells` that the numbers near it prove to be `known`, with those numbers. The search
/// widens by degrees, so it also works where the whole board cannot be counted.
pub fn nearby(notes: &Notes, cells: &[usize], known: Known) -> Option<(usize, Vec<usize>)> {
    let mut prover = Prover {
        notes,
        known,
        budget: Budget(BUDGET),
    };
    let mut cells = cells.to_vec();
    let mut reach = 4;
    while !cells.is_empty() && prover.budget.0 > 0 {
        let mut proofs = Vec::new();
        cells.retain(|&cell| {
            if proofs.len() == PROOFS_COMPARED || prover.budget.0 == 0 {
                return false;
            }
            let numbers = nearest(notes, cell, reach);
            let can_widen = numbers.len() == reach;
            if prover.proves(&numbers, cell) {
                proofs.push((cell, prover.shortened(numbers, cell)));
            }
            can_widen
        });
        if !proofs.is_empty() {
            return proofs.into_iter().min_by_key(|(_, numbers)| numbers.len());
        }
        reach *= 2;
    }
    None
}

/// At most `limit` of the numbers that are linked to a cell by unknown cells, the nearest first.
pub fn nearest(notes: &Notes, cell: usize, limit: usize) -> Vec<usize> {
    let mut seen = vec![false; notes.size().cells()];
    let mut is_new = |cell: &usize| !std::mem::replace(&mut seen[*cell], true);
    let mut numbers: Vec<_> = notes.numbers_around(cell).filter(&mut is_new).collect();
    let mut next = 0;
    while next < numbers.len() && numbers.len() < limit {
        for link in notes.unknown_around(numbers[next]) {
            numbers.extend(notes.numbers_around(link).filter(&mut is_new));
        }
        next += 1;
    }
    numbers.truncate(limit);
    numbers
}

struct Prover<'a> {
    notes: &'a Notes,
    known: Known,
    budget: Budget,
}

impl Prover<'_> {
    fn proves(&mut self, numbers: &[usize], cell: usize) -> bool {
        let arrangements = Arrangements::new(self.notes, numbers, &mut self.budget);
        arrangements.is_ok_and(|all| all.always(self.known).any(|certain| certain == cell))
    }

    /// Drops each number that the proof can do without, the farthest first.
    fn shortened(&mut self, mut numbers: Vec<usize>, cell: usize) -> Vec<usize> {
        for index in (0..numbers.len()).rev() {
            let number = numbers.remove(index);
            if !self.proves(&numbers, cell) {
                numbers.insert(index, number);
            }
        }
        numbers
    }
}
