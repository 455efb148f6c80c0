//! Game records: reading the formats in common use, and writing PGN.
//!
//! Each format's reader turns a file into drafts, one for each game, without judging a move.
//! Only the draft that is picked is then played through.

mod dhtmlxq;
mod draft;
mod error;
mod layout;
mod limits;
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
pub use limits::{MAX_BYTES, MAX_GAMES, MAX_NESTING, MAX_PLIES};
pub use pgn::write_pgn;
pub use record::{Listing, Record, Score};

use crate::games::text::decode;
use draft::Draft;

/// The game that was picked, and all the games of its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import {
    pub record: Record,
    pub games: Vec<Listing>,
}

/// Reads game number `pick`, from 0. The format and the encoding are told by the content.
///
/// ```
/// use qipan::games::xiangqi::records;
///
/// let import = records::read("1. 炮二平五 马８进７ *".as_bytes(), 0)?;
/// assert_eq!(import.record.moves[1].to_string(), "h9g7");
/// # Ok::<(), records::RecordError>(())
/// ```
pub fn read(bytes: &[u8], pick: usize) -> Result<Import, RecordError> {
    let drafts = drafts(bytes)?;
    let games: Vec<Listing> = drafts.iter().map(Draft::listing).collect();
    let missing = || RecordError::of_file(Cause::NoSuchGame { games: games.len() });
    let record = replay::record(drafts.into_iter().nth(pick).ok_or_else(missing)?)?;
    Ok(Import { record, games })
}

/// The games of a file, whether or not their moves can be read.
pub fn list(bytes: &[u8]) -> Vec<Listing> {
    drafts(bytes).iter().flatten().map(Draft::listing).collect()
}

fn drafts(bytes: &[u8]) -> Result<Vec<Draft>, RecordError> {
    if bytes.len() > MAX_BYTES {
        return Err(RecordError::of_file(Cause::TooLarge));
    }
    if xqf::is_xqf(bytes) {
        return Ok(vec![xqf::read(bytes)?]);
    }
    let text = decode(bytes);
    // Old programs pad their files with these.
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    if is_binary(text) {
        return Err(RecordError::of_file(Cause::UnknownFormat));
    }
    let text = text.replace(['\0', '\u{1a}'], "");
    let drafts = if dhtmlxq::is_dhtmlxq(&text) {
        dhtmlxq::read(&text)
    } else {
        let drafts = text::read(&text);
        // Markup may show a FEN and keep its moves where we do not look.
        if is_markup(&text)
            && drafts
                .iter()
                .all(|draft| draft.plies.iter().all(|ply| ply.written.is_none()))
        {
            return Err(RecordError::of_file(Cause::UnknownFormat));
        }
        drafts
    };
    if drafts.len() > MAX_GAMES {
        return Err(RecordError::of_file(Cause::TooManyGames));
    }
    if drafts.is_empty() {
        let mut lines = text.lines().zip(1..);
        return Err(match lines.find(|(line, _)| !line.trim().is_empty()) {
            Some((line, number)) => RecordError::new(Place::Line(number), line, Cause::NoGame),
            None => RecordError::of_file(Cause::NoGame),
        });
    }
    Ok(drafts)
}

/// A text may hold a stray control character, but other files are full of them.
fn is_binary(text: &str) -> bool {
    let controls = text
        .chars()
        .filter(|c| c.is_control() && !c.is_whitespace());
    controls.count() > 1 + text.chars().count() / 100
}

fn is_markup(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.trim_end().ends_with('>')
}

#[cfg(test)]
mod tests;
