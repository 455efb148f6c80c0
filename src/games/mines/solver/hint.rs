//! The simplest next step, with its proof.

use super::budget::{Budget, SolveError};
use super::deductions::Deductions;
use super::guess;
use super::reason::Hint;
use super::tally::Tally;
use crate::games::mines::notes::{Known, Notes};
use crate::games::mines::position::Position;

/// A safe cell if one can be proved, or else a certain mine that has no flag, or else the best
/// guess. Flags only keep a mine from being named again.
pub fn hint(position: &Position, flagged: &[bool]) -> Result<Hint, SolveError> {
    let notes = Notes::of(position);
    // Counting comes first because it also finds a position that contradicts itself.
    let tally = Tally::new(&notes.clone().settled(), &mut Budget(Budget::COUNT));
    if matches!(tally, Err(SolveError::Impossible)) {
        return Err(SolveError::Impossible);
    }
    let tally = tally.ok();
    let mut deductions = Deductions::new(notes, position.mines);
    let has_no_flag = |cell: usize| flagged.get(cell) != Some(&true);
    let certain = deductions
        .simple_safe()
        .or_else(|| deductions.counted(tally.as_ref(), Known::Safe, |_| true))
        .or_else(|| deductions.simple_mine(has_no_flag))
        .or_else(|| deductions.counted(tally.as_ref(), Known::Mine, has_no_flag));
    if let Some(hint) = certain {
        return Ok(hint);
    }
    let tally = tally.ok_or(SolveError::TooLarge)?;
    match guess::best(&deductions.notes, &tally) {
        Some((cell, reason)) => Ok(deductions.explain(cell, reason, Vec::new(), Vec::new())),
        // The board is cleared, so there is nothing better to say than where a mine is.
        None => (deductions.simple_mine(|_| true))
            .or_else(|| deductions.counted(Some(&tally), Known::Mine, |_| true))
            .ok_or(SolveError::Impossible),
    }
}
