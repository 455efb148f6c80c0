//! The files and strings in which other Minesweeper programs exchange boards.

mod board;
mod error;
mod link;
mod mbf;
mod mine;
mod plain;
mod sheet;
mod tatham;

pub use board::board;
pub use error::{Cause, FormatError, Place};
pub use link::link;
pub use mbf::mbf;
pub use mine::mine;
pub use plain::text;
pub use tatham::tatham;

use super::{Layout, MAX_SIDE, Position, Size};
use crate::games::grid::{self, GridCause, Line};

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

/// Reads a board in any of the formats, which it tells from the content. `mines` is the total for
/// a plain grid that holds a position; every other form has its own.
pub fn read(bytes: &[u8], mines: Option<usize>) -> Result<Import, FormatError> {
    let import = match (mbf::read(bytes), grid::decode(bytes)) {
        (Ok(layout), _) => layout.into(),
        (Err(_), Some(text)) => read_text(&grid::lines(&text), mines)?,
        (Err(error), None) => return Err(error),
    };
    match &import {
        Import::Layout { layout, .. } if layout.mines() == layout.size().cells() => {
            Err(Cause::NoSafeCell.at(Place::File))
        }
        _ => Ok(import),
    }
}

fn read_text(lines: &[Line], mines: Option<usize>) -> Result<Import, FormatError> {
    if lines.is_empty() {
        return Err(Cause::Grid(GridCause::NoBoard).at(Place::File));
    }
    // Each reader answers `None` to a text that is not in its format.
    let readers = [
        board::read,
        link::read,
        tatham::read,
        mine::read,
        mbf::read_hex,
    ];
    let import = readers.iter().find_map(|read| read(lines));
    import.unwrap_or_else(|| plain::read(lines, mines))
}

/// Reads the one line that `read` knows. A second such line is refused rather than dropped.
fn only_line(
    lines: &[Line],
    read: impl Fn(Line) -> Option<Result<Import, FormatError>>,
) -> Option<Result<Import, FormatError>> {
    let mut boards = lines.iter().filter_map(|&line| Some((line, read(line)?)));
    let (_, first) = boards.next()?;
    match boards.find(|(_, other)| other.is_ok() && *other != first) {
        Some((line, _)) => Some(Err(Cause::SecondBoard.at(Place::of(line, line.text)))),
        None => Some(first),
    }
}

fn checked_size(cols: usize, rows: usize, place: Place) -> Result<Size, FormatError> {
    if [cols, rows]
        .iter()
        .all(|side| (1..=MAX_SIDE).contains(side))
    {
        Ok(Size { rows, cols })
    } else {
        Err(Cause::Size { cols, rows }.at(place))
    }
}

/// One bit for each cell, in digits of `width` bits with the first cell highest.
fn pack(layout: &Layout, width: usize) -> String {
    let cells = layout.size().cells();
    let digit = |first: usize| {
        let bits = (first..first + width).map(|cell| cell < cells && layout.is_mine(cell));
        let value = bits.fold(0, |value, bit| 2 * value + u32::from(bit));
        char::from_digit(value, 1 << width)
    };
    (0..cells).step_by(width).filter_map(digit).collect()
}

/// The values of `digits`, which is a part of `line` and holds one bit for each cell.
fn digit_values(
    line: Line,
    digits: &str,
    size: Size,
    width: usize,
) -> Result<Vec<u8>, FormatError> {
    let value = |(at, c): (usize, char)| match c.to_digit(1 << width) {
        Some(value) => Ok(value as u8),
        None => Err(Cause::Character(c).at(Place::of(line, &digits[at..]))),
    };
    let values: Vec<_> = digits.char_indices().map(value).collect::<Result<_, _>>()?;
    let (expected, found) = (size.cells().div_ceil(width), values.len());
    if found != expected {
        return Err(Cause::Digits { expected, found }.at(Place::of(line, digits)));
    }
    Ok(values)
}

/// The reverse of [`pack`], for digit values of `width` bits.
fn unpack(values: &[u8], size: Size, width: usize, place: Place) -> Result<Layout, FormatError> {
    let is_set = |&bit: &usize| values[bit / width] >> (width - 1 - bit % width) & 1 == 1;
    if (size.cells()..values.len() * width).any(|bit| is_set(&bit)) {
        return Err(Cause::MineOffBoard.at(place));
    }
    Ok(Layout::new(size, (0..size.cells()).filter(is_set)))
}

#[cfg(test)]
mod tests;
