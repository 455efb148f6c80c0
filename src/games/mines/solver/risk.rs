//! What a click risked, given only what the player saw.

use super::budget::{Budget, SolveError};
use super::tally::Tally;
use crate::games::mines::notes::{Known, Notes};
use crate::games::mines::position::Position;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Risk {
    /// The chance of a mine in any of the cells that the click opens.
    pub taken: f64,
    /// The nearest of the cells with the least chance of a mine, and that chance.
    pub safest: usize,
    pub least: f64,
}

/// `None` if all the `targets` of the click could be proved safe.
pub fn risk(
    position: &Position,
    click: usize,
    targets: &[usize],
    budget: &mut Budget,
) -> Result<Option<Risk>, SolveError> {
    let mut notes = Notes::of(position).settled();
    if targets.iter().all(|&it| notes.known(it) == Known::Safe) {
        return Ok(None);
    }
    let chances = Tally::new(&notes, budget)?.chances;
    // A chord survives each of its cells in turn, given that it survived those before.
    let mut taken = 0.0;
    for &cell in targets.iter().filter(|&&cell| chances[cell] > 0.0) {
        let chance = match taken > 0.0 {
            true => Tally::new(&notes, budget)?.chances[cell],
            false => chances[cell],
        };
        if chance == 1.0 {
            taken = 1.0;
            break;
        }
        taken += (1.0 - taken) * chance;
        notes.mark(cell, Known::Safe);
    }
    let hidden = (0..chances.len()).filter(|&cell| position.open[cell].is_none());
    // The bits of chances are in their order.
    let order = |&cell: &usize| (chances[cell].to_bits(), position.size.distance(cell, click));
    let safest = hidden.min_by_key(order).filter(|_| taken > 0.0);
    Ok(safest.map(|safest| Risk {
        taken,
        safest,
        least: chances[safest],
    }))
}
