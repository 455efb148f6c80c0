//! The simplest next step, with its proof.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::tally::Tally;
use super::{Budget, SolveError, guess, proof};
use crate::games::mines::Position;
use crate::games::mines::notes::{Known, Notes, Step};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    pub cell: usize,
    /// The open numbers that prove it. Those that the reason names come first.
    pub proof: Vec<usize>,
    /// The other mines that the proof rests on. Numbers in `proof` prove each of them.
    pub mines: Vec<usize>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HintKind {
    Safe,
    Mine,
    Guess,
}

/// Why a hint holds. The "marked mines" are [`Hint::mines`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reason {
    /// "This {number} already touches its {number} mines, which are marked, so its other cells
    /// are safe." For a zero: "A 0 touches no mine, so this cell is safe."
    HasAllMines { number: u8 },
    /// "This {number} touches only {number} hidden cells, so all of them are mines."
    OnlyCellsLeft { number: u8 },
    /// "The {other} must have at least {shared} of its mines in the cells that it shares with the
    /// {number}. With any marked mines, that is all the {number} can have, so its other cells are
    /// safe."
    OverlapSafe { number: u8, other: u8, shared: u8 },
    /// "The {other} allows at most {shared} mines in the cells that it shares with the {number},
    /// so the {number} needs a mine in each of its other cells."
    OverlapMine { number: u8, other: u8, shared: u8 },
    /// "Try a mine here: the highlighted numbers can then no longer all be right. So it is safe."
    ArrangementsSafe,
    /// "Every way to give the highlighted numbers their mines puts one here."
    ArrangementsMine,
    /// "Count the mines: the board has {total}, and all are marked. Every other cell is safe."
    AllMinesFound { total: usize },
    /// "Count the mines: the board has {total}, and {left} are not marked. Every way to place
    /// exactly that many that fits the numbers leaves this cell safe."
    MineCountSafe { total: usize, left: usize },
    /// "Count the mines: the board has {total}, and {left} are not marked. Every way to place
    /// exactly that many that fits the numbers puts one here."
    MineCountMine { total: usize, left: usize },
    /// "No cell is certain. This is the best guess, with a {risk} risk of a mine."
    Guess { risk: f64 },
    /// "No cell is certain. This is the best guess, with a {risk} risk of a mine. Another cell
    /// risks only {lowest}, but this one is likelier to lead to a win."
    BoldGuess { risk: f64, lowest: f64 },
    /// "No cell is certain, and no later number can settle this one. Its {risk} risk has to be
    /// taken some time, so take it now."
    ForcedGuess { risk: f64 },
}

impl Hint {
    pub fn kind(&self) -> HintKind {
        match self.reason {
            Reason::HasAllMines { .. }
            | Reason::OverlapSafe { .. }
            | Reason::ArrangementsSafe
            | Reason::AllMinesFound { .. }
            | Reason::MineCountSafe { .. } => HintKind::Safe,
            Reason::OnlyCellsLeft { .. }
            | Reason::OverlapMine { .. }
            | Reason::ArrangementsMine
            | Reason::MineCountMine { .. } => HintKind::Mine,
            Reason::Guess { .. } | Reason::BoldGuess { .. } | Reason::ForcedGuess { .. } => {
                HintKind::Guess
            }
        }
    }
}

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
    let mut tutor = Tutor {
        notes,
        total: position.mines,
        causes: vec![None; position.size.cells()],
    };
    let has_no_flag = |cell: usize| flagged.get(cell) != Some(&true);
    let certain = tutor
        .simple_safe()
        .or_else(|| tutor.counted(tally.as_ref(), Known::Safe, |_| true))
        .or_else(|| tutor.simple_mine(has_no_flag))
        .or_else(|| tutor.counted(tally.as_ref(), Known::Mine, has_no_flag));
    if let Some(hint) = certain {
        return Ok(hint);
    }
    let tally = tally.ok_or(SolveError::TooLarge)?;
    match guess::best(&tutor.notes, &tally) {
        Some((cell, reason)) => Ok(tutor.explain(cell, reason, Vec::new(), Vec::new())),
        // The board is cleared, so there is nothing better to say than where a mine is.
        None => (tutor.simple_mine(|_| true))
            .or_else(|| tutor.counted(Some(&tally), Known::Mine, |_| true))
            .ok_or(SolveError::Impossible),
    }
}

/// Marks mines until a safe cell shows, and remembers the reason for each.
struct Tutor {
    notes: Notes,
    total: usize,
    causes: Vec<Option<Cause>>,
}

#[derive(Clone)]
struct Cause {
    numbers: Vec<usize>,
    /// The marked mines that the step needs.
    mines: Vec<usize>,
    /// The mines that lie in the cells which two numbers share.
    shared: u8,
}

impl Tutor {
    /// The shortest proof of a safe cell by one number, or else by two.
    fn simple_safe(&mut self) -> Option<Hint> {
        loop {
            let notes = &self.notes;
            let mut steps: Vec<_> = notes.active().filter_map(|n| notes.single(n)).collect();
            if steps.is_empty() {
                steps.extend(notes.active().flat_map(|number| notes.pairs(number)));
            }
            let (mut safe, mines): (Vec<_>, Vec<_>) = steps.iter().partition(|s| s.safe.len() > 0);
            if safe.is_empty() && mines.is_empty() {
                return None;
            }
            let safe = safe.drain(..).filter_map(|step| self.safe_by(step));
            if let Some(hint) = safe.min_by_key(|hint| hint.proof.len() + hint.mines.len()) {
                return Some(hint);
            }
            let causes: Vec<_> = mines.iter().map(|step| self.cause(step)).collect();
            for (step, cause) in mines.iter().zip(causes) {
                for cell in step.mines {
                    if self.causes[cell].is_none() {
                        self.notes.mark(cell, Known::Mine);
                        self.causes[cell] = Some(cause.clone());
                    }
                }
            }
        }
    }

    fn cause(&self, step: &Step) -> Cause {
        let (filled, cleared) = (step.filled, step.cleared);
        if filled == cleared {
            let is_needed = |_: &usize| step.safe.len() > 0;
            return Cause {
                numbers: vec![filled],
                mines: self.notes.mines_around(cleared).filter(is_needed).collect(),
                shared: 0,
            };
        }
        // A marked mine beside the filled number counts like any other hidden cell there.
        let is_needed = |&mine: &usize| !self.notes.size().touch(mine, filled);
        let mines: Vec<_> = self.notes.mines_around(cleared).filter(is_needed).collect();
        Cause {
            numbers: vec![filled, cleared],
            shared: self.number(cleared).saturating_sub(mines.len() as u8),
            mines,
        }
    }

    fn number(&self, cell: usize) -> u8 {
        self.notes.number(cell).unwrap_or(0)
    }

    fn safe_by(&self, step: &Step) -> Option<Hint> {
        let Cause {
            mut numbers,
            mines,
            shared,
        } = self.cause(step);
        numbers.reverse();
        let (number, other) = (self.number(step.cleared), self.number(step.filled));
        let reason = match numbers.len() {
            1 => Reason::HasAllMines { number },
            _ => Reason::OverlapSafe {
                number,
                other,
                shared,
            },
        };
        Some(self.explain(step.safe.min()?, reason, numbers, mines))
    }

    /// The wanted mine with the shortest proof among those that the simple rules marked.
    fn simple_mine(&self, is_wanted: impl Fn(usize) -> bool) -> Option<Hint> {
        let hints = self.causes.iter().zip(0..).filter_map(|(cause, cell)| {
            let Cause {
                numbers,
                mines,
                shared,
            } = cause.clone().filter(|_| is_wanted(cell))?;
            let number = self.number(numbers[0]);
            let reason = match numbers.get(1).map(|&other| self.number(other)) {
                None => Reason::OnlyCellsLeft { number },
                Some(other) => Reason::OverlapMine {
                    number,
                    other,
                    shared,
                },
            };
            Some(self.explain(cell, reason, numbers, mines))
        });
        hints.min_by_key(|hint| hint.proof.len())
    }

    /// A wanted cell that is `known` by the arrangements of several numbers, or else by the total.
    fn counted(
        &self,
        tally: Option<&Tally>,
        known: Known,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Option<Hint> {
        let notes = &self.notes;
        let is_safe = known == Known::Safe;
        let mut cells: Vec<_> = match tally {
            Some(tally) => tally.arrangements.always(known).collect(),
            None => notes.unknown().collect(),
        };
        cells.retain(|&cell| is_wanted(cell));
        let whole_chain = || {
            let &cell = cells.first().filter(|_| tally.is_some())?;
            Some((cell, proof::nearest(notes, cell, usize::MAX)))
        };
        if let Some((cell, numbers)) = proof::nearby(notes, &cells, known).or_else(whole_chain) {
            let mines = numbers
                .iter()
                .flat_map(|&n| notes.mines_around(n))
                .collect();
            let reason = if is_safe {
                Reason::ArrangementsSafe
            } else {
                Reason::ArrangementsMine
            };
            return Some(self.explain(cell, reason, numbers, mines));
        }

        let chances = &tally?.chances;
        let is_certain = |&cell: &usize| chances[cell] == f64::from(!is_safe) && is_wanted(cell);
        let cell = notes.unknown().find(is_certain)?;
        let mines: Vec<_> = (0..chances.len())
            .filter(|&c| self.causes[c].is_some())
            .collect();
        let (total, left) = (self.total, self.total - mines.len());
        let reason = match left {
            0 => Reason::AllMinesFound { total },
            _ if is_safe => Reason::MineCountSafe { total, left },
            _ => Reason::MineCountMine { total, left },
        };
        Some(self.explain(cell, reason, notes.active().collect(), mines))
    }

    /// Adds to a proof what its mines rest on in turn.
    fn explain(
        &self,
        cell: usize,
        reason: Reason,
        mut proof: Vec<usize>,
        mut unproved: Vec<usize>,
    ) -> Hint {
        let mut numbers = BTreeSet::from_iter(proof.clone());
        let mut mines = BTreeSet::new();
        while let Some(mine) = unproved.pop() {
            if let Some(cause) = &self.causes[mine]
                && mines.insert(mine)
            {
                proof.extend(cause.numbers.iter().filter(|&&n| numbers.insert(n)));
                unproved.extend(&cause.mines);
            }
        }
        let mines = mines.into_iter().collect();
        Hint {
            cell,
            proof,
            mines,
            reason,
        }
    }
}
