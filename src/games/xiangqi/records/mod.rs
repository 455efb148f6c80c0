//! Game records: reading the formats in common use, and writing PGN.
//!
//! Each format's reader turns a file into drafts, one for each game, without judging a move.
//! A draft is played through only when its record is asked for.

mod binary;
mod ccbridge;
mod comment;
mod dhtmlxq;
mod draft;
mod error;
mod games;
mod layout;
mod limits;
mod pfc;
mod pgn;
mod record;
mod replay;
mod start;
mod tags;
mod text;
mod tokens;
mod variation;
mod xqf;

pub use error::{Cause, Place, RecordError};
pub use games::{Game, Games, games};
pub use limits::{MAX_BYTES, MAX_GAME_BYTES, MAX_GAMES, MAX_MOVES, MAX_NESTING};
pub use pgn::write_pgn;
pub use record::{Cut, Listing, Record, Score};

/// Reads a file's first game. The format and the encoding are told by the content.
///
/// ```
/// use qipan::games::xiangqi::records;
///
/// let record = records::read("1. 炮二平五 马８进７ (1... 炮８平５) *".as_bytes())?;
/// assert_eq!(record.tree.moves(), 3);
/// # Ok::<(), records::RecordError>(())
/// ```
pub fn read(bytes: &[u8]) -> Result<Record, RecordError> {
    let first = games(bytes)?.next();
    (first.ok_or(RecordError::of_file(Cause::NoGame))??).into_record()
}

#[cfg(test)]
mod tests;
