//! Moves as players write them.
//!
//! Text is first scanned into a description of a move, which is then matched against a position.

mod absolute;
mod error;
mod relative;
mod scan;
mod write;
mod written;

pub(super) use absolute::Dialect;
pub use error::MoveError;
pub(super) use scan::{fold, is_damaged_move, scan};
pub use write::{Notation, write};
pub(super) use written::{Written, likely_dialects};

use super::{Move, Position};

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

#[cfg(test)]
mod tests;
