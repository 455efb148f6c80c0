//! What can be told from a position: exact chances, certain cells and hints.

mod arrangements;
mod count;
mod endgame;
mod frontier;
mod guess;
mod hint;
mod proof;
mod tally;
mod tutor;
mod twins;

pub use guess::first_click;
pub use hint::{Hint, HintKind, Reason, hint};

use super::Position;
use super::notes::Notes;
use tally::Tally;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub enum SolveError {
    /// Counting would take more than the work budget.
    TooLarge,
    /// No layout fits the numbers and the total of mines.
    Impossible,
}

/// The chance of a mine in each hidden cell, when all layouts that fit are equally likely. It is
/// 0 or 1 only for a cell that is certain.
pub fn chances(position: &Position) -> Result<Vec<Option<f64>>, SolveError> {
    let notes = Notes::of(position).settled();
    let tally = Tally::new(&notes, &mut Budget(Budget::COUNT))?;
    let cells = position.open.iter().zip(tally.chances);
    Ok(cells.map(|(open, p)| open.is_none().then_some(p)).collect())
}

/// Every hidden cell that can be proved safe.
pub fn safe_cells(position: &Position) -> Result<Vec<usize>, SolveError> {
    let cells = chances(position)?.into_iter().zip(0..);
    let safe = cells.filter_map(|(chance, cell)| (chance == Some(0.0)).then_some(cell));
    Ok(safe.collect())
}

/// The steps that a piece of work may still take. A step is about one addition of counts.
struct Budget(usize);

impl Budget {
    /// For the count of a position.
    const COUNT: usize = 60_000_000;

    fn spend(&mut self, steps: usize) -> Result<(), SolveError> {
        let left = self.0.checked_sub(steps);
        self.0 = left.unwrap_or(0);
        left.map(drop).ok_or(SolveError::TooLarge)
    }
}

#[cfg(test)]
mod tests;
