//! Board links: `?b=` the size, and `&m=` the mines in base 32.

use super::bits::{digit_values, pack, unpack};
use super::error::{Cause, FormatError, Place};
use super::import::{Import, checked_size, only_line};
use crate::games::grid::Line;
use crate::games::mines::layout::Layout;
use crate::games::mines::size::Size;

/// A page that opens such links.
const PLAYER: &str = "https://davidnhill.github.io/JSMinesweeper/index.html";

/// The sizes that have a code of their own, width first.
const LEVELS: [(&str, (usize, usize)); 3] = [("1", (9, 9)), ("2", (16, 16)), ("3", (30, 16))];

const BITS: usize = 5;

pub fn link(layout: &Layout) -> String {
    let Size { rows, cols } = layout.size();
    let size = match LEVELS.iter().find(|level| level.1 == (cols, rows)) {
        Some(level) => level.0.to_owned(),
        None if cols.max(rows) < 10 => format!("{cols}{rows}"),
        None => format!("{cols:02}{rows:02}"),
    };
    format!("{PLAYER}?b={size}&m={}", pack(layout, BITS))
}

pub(super) fn read(lines: &[Line]) -> Option<Result<Import, FormatError>> {
    only_line(lines, |line| match (field(line, "b="), field(line, "m=")) {
        (Some(size), Some(mines)) => Some(layout(line, size, mines).map(Import::from)),
        (Some(size), None) if line.text.contains("?b=") => {
            Some(Err(Cause::Field("m").at(Place::of(line, size))))
        }
        _ => None,
    })
}

fn field<'a>(line: Line<'a>, name: &str) -> Option<&'a str> {
    let mut parts = line
        .words()
        .flat_map(|w| w.split(['?', '&', '#', '<', '>', '(', ')', '`']));
    let value = parts.find_map(|part| part.strip_prefix(name))?;
    Some(value.trim_end_matches('.'))
}

fn layout(line: Line, code: &str, mines: &str) -> Result<Layout, FormatError> {
    let place = Place::of(line, code);
    let level = LEVELS.iter().find(|level| level.0 == code);
    let sides = level.map(|level| level.1).or_else(|| {
        let (cols, rows) = code.split_at_checked(code.len() / 2)?;
        cols.parse().ok().zip(rows.parse().ok())
    });
    let (cols, rows) = sides.ok_or(Cause::Field("b").at(place))?;
    let size = checked_size(cols, rows, place)?;
    let values = digit_values(line, mines, size, BITS)?;
    unpack(&values, size, BITS, Place::of(line, mines))
}
