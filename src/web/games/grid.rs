//! What both puzzles share in reading a grid: its size, and the wording when it cannot be read.

use crate::games::lights::BoardCause;
use crate::web::language::Phrase;

pub const FILE_BYTES: usize = 256 * 1024;

pub fn cause(cause: BoardCause) -> Phrase {
    match cause {
        BoardCause::NoBoard => phrase!("grid-none"),
        BoardCause::Character(mark) => phrase!("grid-character", mark = mark.to_string()),
        BoardCause::RowLength { expected, found } => {
            phrase!("grid-row-length", expected = expected, found = found)
        }
        BoardCause::UnknownFormat => phrase!("format-unknown"),
        BoardCause::SecondBoard => phrase!("format-second-board"),
        BoardCause::Spacing => phrase!("grid-spacing"),
        BoardCause::TooLarge { max } => phrase!("grid-too-large", most = max),
    }
}

pub fn at(line: usize, column: usize, cause: Phrase) -> Phrase {
    phrase!(
        "board-unreadable-at",
        line = line,
        column = column,
        cause = cause
    )
}
