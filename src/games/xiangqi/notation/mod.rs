//! Moves as players write them.
//!
//! Text is first scanned into a description of a move, which is then matched against a position.

mod absolute;
mod characters;
mod error;
mod relative;
mod scan;
mod vietnamese;
mod write;
mod written;

pub(super) use absolute::Dialect;
pub(super) use characters::fold;
pub use error::MoveError;
pub(super) use scan::{is_damaged_move, scan};
pub use write::{Notation, write};
pub(super) use written::{Written, likely_dialects};

use super::{Illegal, Move, Position};

/// Reads one move in Chinese, WXF, Vietnamese or ICCS notation.
pub fn read(position: &Position, text: &str) -> Result<Move, MoveError> {
    read_as(position, text, Notation::Wxf)
}

/// The same from someone who is used to that notation, which settles a move such as `P2.1`.
pub fn read_as(position: &Position, text: &str, usual: Notation) -> Result<Move, MoveError> {
    let [first, second] = match usual {
        Notation::Vietnamese => [Dialect::VIETNAMESE, Dialect::ICCS],
        _ => [Dialect::ICCS, Dialect::VIETNAMESE],
    };
    let text: String = text.split_whitespace().collect();
    let written = match scan(&text) {
        Some((written, "")) => written,
        _ => return Err(MoveError::Unreadable),
    };
    let moves = match written.legal_moves(position, first) {
        // What no piece could mean in one of WXF and Vietnamese may be the other.
        Err(error @ (MoveError::NoSuchMove | MoveError::Illegal(Illegal::WrongShape(_)))) => {
            written.legal_moves(position, second).or(Err(error))
        }
        moves => moves,
    }?;
    match moves[..] {
        [mv] => Ok(mv),
        _ => Err(MoveError::Ambiguous(moves)),
    }
}

#[cfg(test)]
mod tests;
