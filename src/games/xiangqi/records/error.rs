//! Why a record is refused.

use crate::games::xiangqi::{FenError, MoveError};

/// Room for a whole FEN.
const LONGEST_EXCERPT: usize = 100;

/// It displays as a code for logs; a page words it for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause:?} at {place:?}: {text}")]
pub struct RecordError {
    pub place: Place,
    /// The text at fault, cut short. Empty if there is none.
    pub text: String,
    pub cause: Cause,
}

/// Lines count from 1 and bytes from 0. A move is a turn of each side, as records number them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Line(usize),
    Move(usize),
    MoveOnLine { number: usize, line: usize },
    Byte(usize),
    File,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Past [`MAX_BYTES`](super::MAX_BYTES).
    TooLarge,
    /// Past [`MAX_GAME_BYTES`](super::MAX_GAME_BYTES).
    GameTooLarge,
    /// Past [`MAX_NESTING`](super::MAX_NESTING).
    TooDeep,
    /// Past [`MAX_MOVES`](super::MAX_MOVES).
    TooLong,
    /// Past [`MAX_GAMES`](super::MAX_GAMES).
    TooManyGames,
    /// A binary or XML file of some other program.
    UnknownFormat,
    /// Nothing in the file is a game or a position.
    NoGame,
    /// The pick is past the last of this many games.
    NoSuchGame {
        games: usize,
    },
    /// A comment, variation or field is never closed.
    Unclosed,
    /// The file is cut off, or its data is not what its format says.
    Damaged,
    Position(FenError),
    Move(MoveError),
}

impl RecordError {
    pub(super) fn new(place: Place, text: &str, cause: Cause) -> RecordError {
        let text = excerpt(text);
        RecordError { place, text, cause }
    }

    pub(super) fn of_file(cause: Cause) -> RecordError {
        RecordError::new(Place::File, "", cause)
    }
}

/// The start of a text, fit to show on one line.
pub(super) fn excerpt(text: &str) -> String {
    let text = text.trim();
    if text.len() <= LONGEST_EXCERPT && !text.contains(char::is_control) {
        return text.to_owned();
    }
    let mut chars = text.chars();
    let visible = |c: char| if c.is_control() { ' ' } else { c };
    let mut start: String = chars.by_ref().take(LONGEST_EXCERPT).map(visible).collect();
    start.extend(chars.next().map(|_| '…'));
    start
}
