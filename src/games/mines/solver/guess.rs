//! The guess that is likeliest to win the game, which is not always the safest one.

use std::collections::HashSet;

use super::budget::{Budget, SolveError};
use super::reason::Reason;
use super::tally::Tally;
use super::{endgame, fifty_fifty};
use crate::games::mines::notes::{Known, Notes};
use crate::games::mines::size::Size;

const BUDGET: usize = 20_000_000;

/// How much more a sure next move is worth than the safety that it brings.
const PROGRESS_BONUS: f64 = 0.05;

/// The weight of the second safest cell in the worth of a position that needs another guess.
const RUNNER_UP_WEIGHT: f64 = 0.2;

/// The best first click when it is sure to open an area: a few cells in from a corner.
pub fn first_click(size: Size) -> usize {
    let inset = if size.rows.max(size.cols) > 16 { 3 } else { 2 };
    let along = |side: usize| inset.min(side.saturating_sub(1) / 2);
    along(size.rows) * size.cols + along(size.cols)
}

/// The best guess in a position with no safe cell, or `None` if only mines are hidden.
pub fn best(notes: &Notes, tally: &Tally) -> Option<(usize, Reason)> {
    let mut notes = notes.clone();
    for cell in Vec::from_iter(notes.unknown()) {
        if tally.chances[cell] == 1.0 {
            notes.mark(cell, Known::Mine);
        }
    }
    let notes = notes.settled();
    let risk = |cell: usize| tally.chances[cell];
    let safest = notes
        .unknown()
        .min_by(|&a, &b| risk(a).total_cmp(&risk(b)))?;
    if let Some(cell) = fifty_fifty::forced(&notes) {
        return Some((cell, Reason::ForcedGuess { risk: risk(cell) }));
    }
    let mut budget = Budget(BUDGET);
    let cell = Tally::new(&notes, &mut budget).ok().and_then(|tally| {
        endgame::best(&notes, &tally).or_else(|| look_ahead(&notes, &tally, &mut budget))
    });
    let cell = cell.unwrap_or(safest);
    let (risk, lowest) = (risk(cell), risk(safest));
    let reason = if risk > lowest + 1e-9 {
        Reason::BoldGuess { risk, lowest }
    } else {
        Reason::Guess { risk }
    };
    Some((cell, reason))
}

/// The cell with the best chance to survive both this move and the next.
fn look_ahead(notes: &Notes, tally: &Tally, budget: &mut Budget) -> Option<usize> {
    let forming = fifty_fifty::forming(notes, tally, budget);
    let boost = |cell: usize| 1.0 + forming[cell];
    let ceiling = |cell: usize| (1.0 - tally.chances[cell]) * boost(cell) * (1.0 + PROGRESS_BONUS);
    let mut cells = candidates(notes, tally);
    cells.sort_by(|&a, &b| ceiling(b).total_cmp(&ceiling(a)));
    let mut best = (0.0, None);
    for cell in cells {
        if ceiling(cell) <= best.0 {
            break;
        }
        let Ok(worth) = worth(notes, tally, cell, best.0 / boost(cell), budget) else {
            break;
        };
        if worth * boost(cell) > best.0 {
            best = (worth * boost(cell), Some(cell));
        }
    }
    best.1
}

/// The unknown cells, with only one of each kind among those far from every number.
fn candidates(notes: &Notes, tally: &Tally) -> Vec<usize> {
    let is_floating = |cell: usize| tally.floating.binary_search(&cell).is_ok();
    let mut kinds = HashSet::new();
    let mut cells: Vec<_> = notes.unknown().collect();
    cells.retain(|&cell| {
        let around = notes.unknown_around(cell);
        !is_floating(cell) || !{ around }.all(is_floating) || kinds.insert(around.len())
    });
    cells.sort_by_key(|&cell| notes.unknown_around(cell).len());
    cells
}

/// The outlook after opening a cell, averaged over the numbers that it may show. It is zero for a
/// cell that can tell nothing, and for one that proves unable to beat `best_so_far`.
fn worth(
    notes: &Notes,
    tally: &Tally,
    cell: usize,
    best_so_far: f64,
    budget: &mut Budget,
) -> Result<f64, SolveError> {
    let safety = 1.0 - tally.chances[cell];
    let marked = notes.mines_around(cell).count();
    let (mut worth, mut unseen) = (0.0, safety);
    for number in marked..=marked + notes.unknown_around(cell).len() {
        let mut next = notes.clone();
        next.mark(cell, Known::Safe);
        next.show(cell, number as u8);
        let after = match Tally::new(&next.settled(), budget) {
            Err(SolveError::Impossible) => continue,
            after => after?,
        };
        let chance = after.layouts.over(tally.layouts);
        let others = notes.unknown().filter(|&other| other != cell);
        worth += chance * outlook(others.map(|other| after.chances[other]));
        unseen -= chance;
        if chance > safety - 1e-9 || worth + unseen * (1.0 + PROGRESS_BONUS) < best_so_far {
            return Ok(0.0);
        }
    }
    Ok(worth)
}

/// How good a position is, from the risks of its hidden cells.
fn outlook(risks: impl Iterator<Item = f64>) -> f64 {
    let (mut lowest, mut second) = (1.0_f64, 1.0_f64);
    for risk in risks {
        (lowest, second) = (lowest.min(risk), second.min(risk.max(lowest)));
    }
    if lowest == 0.0 || lowest == 1.0 {
        return 1.0 + PROGRESS_BONUS;
    }
    1.0 - lowest - RUNNER_UP_WEIGHT * (second - lowest)
}
