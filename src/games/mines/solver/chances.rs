//! The chance of a mine in each cell.

use super::budget::{Budget, SolveError};
use super::tally::Tally;
use crate::games::mines::notes::Notes;
use crate::games::mines::position::Position;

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
