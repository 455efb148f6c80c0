//! What every reader returns, and the checks that they share.

use super::error::{Cause, FormatError, Place};
use crate::games::grid::Line;
use crate::games::mines::layout::Layout;
use crate::games::mines::position::Position;
use crate::games::mines::size::{MAX_SIDE, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Import {
    /// Where the mines are, with the first click if the format holds one.
    Layout {
        layout: Layout,
        first: Option<usize>,
    },
    /// What a player saw.
    Position {
        position: Position,
        flags: Vec<usize>,
    },
}

impl From<Layout> for Import {
    fn from(layout: Layout) -> Self {
        let first = None;
        Self::Layout { layout, first }
    }
}

/// Reads the one line that `read` knows. A second such line is refused rather than dropped.
pub fn only_line(
    lines: &[Line],
    read: impl Fn(Line) -> Option<Result<Import, FormatError>>,
) -> Option<Result<Import, FormatError>> {
    let mut boards = lines.iter().filter_map(|&line| Some((line, read(line)?)));
    let (_, first) = boards.next()?;
    match boards.find(|(_, other)| other.is_ok() && *other != first) {
        Some((line, _)) => Some(Err(Cause::SECOND_BOARD.at(Place::of(line, line.text)))),
        None => Some(first),
    }
}

pub fn checked_size(cols: usize, rows: usize, place: Place) -> Result<Size, FormatError> {
    if [cols, rows]
        .iter()
        .all(|side| (1..=MAX_SIDE).contains(side))
    {
        Ok(Size { rows, cols })
    } else {
        Err(Cause::Size { cols, rows }.at(place))
    }
}

pub fn add_mine(layout: &mut Layout, (col, row): (usize, usize)) -> Result<(), Cause> {
    let Size { rows, cols } = layout.size();
    if col >= cols || row >= rows {
        return Err(Cause::MineOffBoard);
    }
    if layout.is_mine(row * cols + col) {
        return Err(Cause::RepeatedMine);
    }
    layout.set(row * cols + col, true);
    Ok(())
}
