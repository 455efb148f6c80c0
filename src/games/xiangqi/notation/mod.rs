//! Moves as players write them.
//!
//! Text is first scanned into a description of a move, which is then matched against a position.

mod absolute;
mod relative;
mod scan;
mod write;

pub(super) use absolute::Dialect;
pub(super) use scan::{fold, is_damaged_move, scan};
pub use write::write;

use super::{Illegal, Move, Position};
use absolute::Absolute;
use relative::Relative;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Notation {
    /// `炮二平五`
    Chinese,
    /// `C2=5`
    Wxf,
    /// `h2e2`
    Iccs,
}

impl Notation {
    pub const ALL: [Notation; 3] = [Notation::Chinese, Notation::Wxf, Notation::Iccs];
}

/// Why text does not name one legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub enum MoveError {
    /// It is no move in any notation.
    Unreadable,
    Illegal(Illegal),
    /// No such piece stands there, or it would leave the board.
    NoSuchMove,
    /// It fits each of these legal moves.
    Ambiguous(Vec<Move>),
}

/// Reads one move in Chinese, WXF or ICCS notation.
pub fn read(position: &Position, text: &str) -> Result<Move, MoveError> {
    let text: String = text.split_whitespace().collect();
    let written = match scan(&text) {
        Some((written, "")) => written,
        _ => return Err(MoveError::Unreadable),
    };
    let moves = written.legal_moves(position, Dialect::ICCS)?;
    match moves[..] {
        [mv] => Ok(mv),
        _ => Err(MoveError::Ambiguous(moves)),
    }
}

/// What a move's text says, before any position is looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Written {
    Relative(Relative),
    Absolute(Absolute),
    /// From a format that stores points rather than text.
    Exact(Move),
}

impl Written {
    /// The legal moves that fit: at least one.
    pub(super) fn legal_moves(
        self,
        position: &Position,
        dialect: Dialect,
    ) -> Result<Vec<Move>, MoveError> {
        let mut moves = match self {
            Written::Relative(relative) => relative.candidates(position),
            Written::Absolute(absolute) => absolute.candidates(position, dialect)?,
            Written::Exact(mv) => vec![mv],
        };
        let mut reasons = Vec::new();
        moves.retain(|&mv| position.judge(mv).map_err(|why| reasons.push(why)).is_ok());
        if !moves.is_empty() {
            return Ok(moves);
        }
        // Of several pieces, the player meant the one that could move that way at all.
        let reason = reasons.into_iter().min_by_key(|reason| match reason {
            Illegal::StillInCheck | Illegal::IntoCheck | Illegal::GeneralsWouldFace => 0,
            Illegal::WrongShape(_) | Illegal::PawnSidewaysBeforeRiver => 2,
            _ => 1,
        });
        Err(reason.map_or(MoveError::NoSuchMove, MoveError::Illegal))
    }

    /// Whether this can only be chess-style algebraic notation.
    pub(super) fn is_algebraic(self) -> bool {
        matches!(self, Written::Absolute(absolute) if !absolute.is_iccs())
    }
}

#[cfg(test)]
mod tests;
