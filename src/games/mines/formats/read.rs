//! Tells a file's format from its content.

use super::error::{Cause, FormatError, Place};
use super::import::Import;
use super::{board, link, mbf, mine, plain, tatham};
use crate::games::grid::{self, GridCause, Line};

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
