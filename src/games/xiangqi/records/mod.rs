//! Game records: reading the formats in common use, and writing PGN.
//!
//! Each format's reader turns a file into drafts, one for each game, without judging a move.
//! Only the draft that is picked is then played through.

mod dhtmlxq;
mod draft;
mod error;
mod layout;
mod pgn;
mod replay;
mod start;
mod tags;
mod text;
mod tokens;
mod variation;
mod xqf;

use std::collections::BTreeMap;

pub use error::{Cause, Place, RecordError};
pub use pgn::write_pgn;
use serde::{Deserialize, Serialize};

use super::{Move, Position, Side};
use draft::Draft;

/// The largest file that is read.
pub const MAX_BYTES: usize = 1 << 20;
/// How deep variations in parentheses may nest.
pub const MAX_NESTING: usize = 64;
/// The longest main line.
pub const MAX_PLIES: usize = 2000;
/// The most games in one file.
pub const MAX_GAMES: usize = 10_000;

/// One game's main line, with what is known about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// By their PGN names, such as `Red`, `Black`, `Event`, `Date`, `Site` and `Title`.
    /// The start and the result are not among them.
    pub tags: Vec<(String, String)>,
    pub start: Position,
    pub moves: Vec<Move>,
    /// By the number of plies before them: 0 is the introduction.
    #[serde(with = "as_pairs")]
    pub comments: BTreeMap<usize, String>,
    pub result: Option<Score>,
    /// How many other lines the file held.
    pub variations: usize,
}

impl Record {
    pub fn tag(&self, name: &str) -> Option<&str> {
        tags::find(&self.tags, name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Score {
    RedWins,
    BlackWins,
    Draw,
}

impl Score {
    /// The score of a finished game; no winner is a draw.
    pub fn of(winner: Option<Side>) -> Score {
        match winner {
            Some(Side::Red) => Score::RedWins,
            Some(Side::Black) => Score::BlackWins,
            None => Score::Draw,
        }
    }
}

/// The game that was picked, and all the games of its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import {
    pub record: Record,
    pub games: Vec<Listing>,
}

/// Enough of a game to pick it by. The texts are cut short, and empty where unknown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub red: String,
    pub black: String,
    /// The title, if the event is not named.
    pub event: String,
    pub date: String,
    pub result: Option<Score>,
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
    let record = drafts.into_iter().nth(pick).ok_or_else(missing)?.finish()?;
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
    // Old programs pad their files with these.
    let text = crate::games::text::decode(bytes).replace(['\0', '\u{1a}'], "");
    let drafts = if dhtmlxq::is_dhtmlxq(&text) {
        dhtmlxq::read(&text)
    } else {
        text::read(&text)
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

/// JSON keys are strings, which serde cannot turn back into numbers inside a tagged enum.
mod as_pairs {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Deserializer, Serializer};

    type Comments = BTreeMap<usize, String>;

    pub fn serialize<S: Serializer>(comments: &Comments, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(comments)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Comments, D::Error> {
        Vec::<(usize, String)>::deserialize(from).map(Comments::from_iter)
    }
}

#[cfg(test)]
mod tests;
