//! MINESWEEPER-BOARD v0.1: `key: value` lines, then a `[real]` layout, a `[view]`, or both.

use super::char_grid::{self, CharGrid, Total};
use super::error::{Cause, FormatError, Place};
use super::import::{Import, checked_size};
use crate::games::grid::Line;
use crate::games::mines::layout::Layout;
use crate::games::mines::size::Size;

const SIGNATURE: &str = "MINESWEEPER-BOARD";

pub fn board(layout: &Layout) -> String {
    let (Size { rows, cols }, mines) = (layout.size(), layout.mines());
    let grid = char_grid::draw(layout.size(), |cell| {
        if layout.is_mine(cell) {
            '*'
        } else {
            char_grid::digit(layout.number(cell))
        }
    });
    format!(
        "# {SIGNATURE} v0.1\n# Render: ascii\n\n\
         rows: {rows}\ncolumns: {cols}\nmines: {mines}\ngame_mode: classic\n\n\
         [real]\n{grid}"
    )
}

pub(super) fn read(lines: &[Line]) -> Option<Result<Import, FormatError>> {
    let is_sign = |line: &Line| line.text.contains(SIGNATURE) || heading(line).is_some();
    lines.iter().any(is_sign).then(|| import(lines))
}

fn import(lines: &[Line]) -> Result<Import, FormatError> {
    let (rows, place) = number(lines, "rows")?;
    let size = checked_size(number(lines, "columns")?.0, rows, place)?;
    let total = number(lines, "mines")?;
    if let Some((place, rows)) = section(lines, "real", size)? {
        let is_cell = |c| matches!(c, '*' | '.' | '0'..='8');
        return CharGrid::sized(&rows, is_cell, size, place)?.layout("*", Some(total));
    }
    let view = section(lines, "view", size)?;
    let (place, rows) = view.ok_or(Cause::Field("[real]").at(Place::File))?;
    CharGrid::sized(&rows, is_view_cell, size, place)?.position(total, "F#")
}

fn is_view_cell(c: char) -> bool {
    matches!(
        c.to_ascii_uppercase(),
        '0'..='8' | 'U' | 'F' | '?' | 'X' | '@' | '#'
    )
}

fn heading(line: &Line) -> Option<&'static str> {
    let word = line.words().next().filter(|_| line.text.contains('['))?;
    let mut names = ["real", "view"].into_iter();
    names.find(|name| word.eq_ignore_ascii_case(name) && line.width() == name.len())
}

fn number(lines: &[Line], key: &'static str) -> Result<Total, FormatError> {
    let trimmed = |text: &str| {
        Line { number: 0, text }
            .words()
            .collect::<Vec<_>>()
            .join(" ")
    };
    let mut entries = lines
        .iter()
        .filter_map(|&line| Some((line, line.text.split_once(':')?)));
    let entry = entries.find(|(_, (name, _))| trimmed(name).eq_ignore_ascii_case(key));
    let (line, (_, value)) = entry.ok_or(Cause::Field(key).at(Place::File))?;
    let place = Place::of(line, value.trim_start());
    let number = trimmed(value)
        .parse()
        .map_err(|_| Cause::Field(key).at(place))?;
    Ok((number, place))
}

/// The place of a section's heading, and its rows.
fn section<'a>(
    lines: &[Line<'a>],
    name: &str,
    size: Size,
) -> Result<Option<(Place, Vec<Line<'a>>)>, FormatError> {
    let mut starts = (0..lines.len()).filter(|&index| heading(&lines[index]) == Some(name));
    let Some(start) = starts.next() else {
        return Ok(None);
    };
    if let Some(second) = starts.next() {
        return Err(Cause::SECOND_BOARD.at(Place::symbol(lines[second], 0)));
    }
    // In a view, `#` also stands for a wrong flag.
    let is_row = |line: &Line| {
        let fits = line.width() == size.cols && line.symbols().all(|(_, c)| is_view_cell(c));
        (name == "view" && fits) || !line.text.trim_start().starts_with('#')
    };
    let body = lines[start + 1..].iter().copied();
    let mut rows: Vec<_> = body
        .take_while(|l| heading(l).is_none())
        .filter(is_row)
        .collect();
    while rows.len() > size.rows && rows.pop_if(|last| last.is_prose(is_view_cell)).is_some() {}
    Ok(Some((Place::symbol(lines[start], 0), rows)))
}
