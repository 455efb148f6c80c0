//! What the log of a game of Minesweeper holds.

use serde::{Deserialize, Serialize};

use super::layout::Layout;
use crate::games::Millis;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Dealt(Layout),
    Opened {
        click: usize,
        cells: Vec<usize>,
        /// Shows whether the time of day was set back. Absent in older logs.
        uptime: Option<Millis>,
    },
    Flagged {
        cell: usize,
        on: bool,
    },
    Won,
    Lost {
        hit: usize,
        luck: Luck,
    },
    Undone,
    Assisted,
    /// The contest has ended.
    Released,
}

/// Whether a loss could have been avoided.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Luck {
    /// No cell could be proved safe.
    Bad,
    /// This one could.
    Missed(usize),
    Unknown,
}
