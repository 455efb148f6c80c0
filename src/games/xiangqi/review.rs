//! What the engine made of each position of a game, and which moves that shows to be mistakes.

use serde::{Deserialize, Serialize};

use super::engine::{Choice, MATE, PAWN};
use super::{Move, Side};

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Assessment {
    /// Red's expected score, from 0 to 100. It is stored so because an engine's own scale may change.
    pub outlook: u8,
    pub best: Option<Move>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fault {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Assessment {
    /// With no choice, the side to move has no move and has lost.
    pub(super) fn new(turn: Side, choice: Option<Choice>) -> Assessment {
        let score = choice.as_ref().map_or(-MATE, |choice| choice.score);
        let lead = if turn == Side::Red { score } else { -score };
        let pawns = f64::from(lead) / f64::from(PAWN);
        Assessment {
            outlook: (100.0 / (1.0 + (-pawns / 3.0).exp())).round() as u8,
            best: choice.map(|choice| choice.best),
        }
    }

    /// Judges the move that `mover` played from here, by how much of the outlook it gave away.
    pub(super) fn fault(&self, mover: Side, played: Move, after: &Assessment) -> Option<Fault> {
        let lost = match mover {
            Side::Red => self.outlook.saturating_sub(after.outlook),
            Side::Black => after.outlook.saturating_sub(self.outlook),
        };
        match lost {
            _ if self.best == Some(played) => None,
            0..8 => None,
            8..14 => Some(Fault::Inaccuracy),
            14..25 => Some(Fault::Mistake),
            _ => Some(Fault::Blunder),
        }
    }
}
