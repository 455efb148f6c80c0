//! A hint, and why it holds.

use serde::{Deserialize, Serialize};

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
    /// {number}. With its `number - shared` marked mines, that is all the {number} can have, so
    /// its other cells are safe."
    OverlapSafe { number: u8, other: u8, shared: u8 },
    /// "With its `other - shared` marked mines, the {other} allows at most {shared} mines in the
    /// cells that it shares with the {number}. So the {number} needs a mine in each of its other cells."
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
    /// "No cell is certain, and no later number can tell this cell from another. Its {risk} risk
    /// cannot be avoided, so take it now."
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
