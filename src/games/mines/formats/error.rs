//! Why a file cannot be read, and where.

use crate::games::grid::{GridCause, GridError, Line};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause:?} at {place:?}")]
pub struct FormatError {
    pub place: Place,
    pub cause: Cause,
}

/// Lines, columns and bytes count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The file as a whole.
    File,
    Text {
        line: usize,
        column: usize,
    },
    /// A byte of a replay or of an MBF board, be that binary or hex.
    Byte(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A fault that any grid of characters can have.
    Grid(GridCause),
    /// "`x` does not belong here."
    Character(char),
    /// "The board is {cols} wide and {rows} high, but each side must be 1 to 50."
    Size { cols: usize, rows: usize },
    /// "There should be {expected} rows, but there are {found}."
    Rows { expected: usize, found: usize },
    /// "The mines should take {expected} digits, but there are {found}."
    Digits { expected: usize, found: usize },
    /// "This MBF board should be {expected} bytes long, but it is {found}."
    Bytes { expected: usize, found: usize },
    /// "A mine lies off the board."
    MineOffBoard,
    /// "This mine is listed twice."
    RepeatedMine,
    /// "The first click is not a safe cell of the board."
    FirstClick,
    /// "This game ID is a seed, and holds no mines. Copy the specific game ID after the first
    /// click."
    Seed,
    /// "`{0}` is missing, or is not a whole number."
    Field(&'static str),
    /// "A position needs its total of mines. Fill in the field, or add a line such as `mines: 10`."
    NoTotal,
    /// "This says {stated} mines, but the board has {found}."
    WrongTotal { stated: usize, found: usize },
    /// "{mines} mines do not fit in {hidden} hidden cells."
    TooManyMines { mines: usize, hidden: usize },
    /// "This {number} touches only {hidden} hidden cells."
    Number { number: u8, hidden: usize },
    /// "Every cell is a mine."
    NoSafeCell,
    /// "The file is cut off or damaged."
    ReplayDamaged,
    /// "This version of the format is not read."
    ReplayVersion,
    /// "`{key}` says {stated}, but the board has {found}."
    ReplayHeader {
        key: &'static str,
        stated: usize,
        found: usize,
    },
    /// "This line is no mouse event."
    ReplayEvent,
    /// "It has more than {most} clicks."
    ReplayClicks { most: usize },
    /// "It tells of a finished game, but its clicks neither win nor lose."
    ReplayEnd,
    /// "No cell is opened in it."
    ReplayEmpty,
}

impl Cause {
    pub(super) const UNKNOWN_FORMAT: Cause = Cause::Grid(GridCause::UnknownFormat);
    pub(super) const SECOND_BOARD: Cause = Cause::Grid(GridCause::SecondBoard);

    pub(super) fn at(self, place: Place) -> FormatError {
        FormatError { place, cause: self }
    }
}

impl Place {
    /// Where `part`, a slice of the line's text, starts.
    pub(super) fn of(line: Line, part: &str) -> Self {
        let offset = part
            .as_ptr()
            .addr()
            .saturating_sub(line.text.as_ptr().addr());
        let before = line.text.get(..offset).unwrap_or_default();
        Self::Text {
            line: line.number,
            column: before.chars().count() + 1,
        }
    }

    /// Where the line's symbol with this index stands.
    pub(super) fn symbol(line: Line, index: usize) -> Self {
        Self::Text {
            line: line.number,
            column: line.column(index),
        }
    }
}

impl From<GridError> for FormatError {
    fn from(
        GridError {
            line,
            column,
            cause,
        }: GridError,
    ) -> Self {
        match cause {
            GridCause::NoBoard => Cause::UNKNOWN_FORMAT.at(Place::File),
            _ => Cause::Grid(cause).at(Place::Text { line, column }),
        }
    }
}
