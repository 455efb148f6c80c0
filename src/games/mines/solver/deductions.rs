//! Finds certain cells, by the simplest reasoning that works, and gathers their proofs.

use std::collections::BTreeSet;

use super::proof;
use super::reason::{Hint, Reason};
use super::tally::Tally;
use crate::games::mines::notes::{Known, Notes, Step};

/// Marks mines until a safe cell shows, and remembers the reason for each.
pub struct Deductions {
    pub notes: Notes,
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

impl Deductions {
    pub fn new(notes: Notes, total: usize) -> Self {
        let causes = vec![None; notes.size().cells()];
        Self {
            notes,
            total,
            causes,
        }
    }

    /// The shortest proof of a safe cell by one number, or else by two.
    pub fn simple_safe(&mut self) -> Option<Hint> {
        loop {
            let notes = &self.notes;
            let mut steps: Vec<_> = notes.active().filter_map(|n| notes.single(n)).collect();
            if steps.is_empty() {
                steps.extend(notes.active().flat_map(|number| notes.pairs(number)));
            }
            let (safe, mines): (Vec<_>, Vec<_>) = steps.iter().partition(|s| s.safe.len() > 0);
            if safe.is_empty() && mines.is_empty() {
                return None;
            }
            let safe = safe.into_iter().filter_map(|step| self.safe_by(step));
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
    pub fn simple_mine(&self, is_wanted: impl Fn(usize) -> bool) -> Option<Hint> {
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
    pub fn counted(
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
    pub fn explain(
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
