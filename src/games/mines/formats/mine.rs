//! JSMinesweeper's `.mine` positions: `WIDTHxHEIGHTxMINES`, and then the rows.

use super::char_grid::{self, CharGrid};
use super::error::{Cause, FormatError, Place};
use super::import::{Import, checked_size};
use crate::games::grid::Line;
use crate::games::mines::position::Position;
use crate::games::mines::size::Size;

/// The symbols that stand for mines when a file holds a whole layout.
const MINES: &str = "M*F?";

pub fn mine(position: &Position, flagged: &[bool]) -> String {
    let Size { rows, cols } = position.size;
    let grid = char_grid::draw(position.size, |cell| match position.open[cell] {
        Some(number) => char_grid::digit(number),
        None if flagged.get(cell) == Some(&true) => 'F',
        None => 'H',
    });
    format!("{cols}x{rows}x{}\n{grid}", position.mines)
}

pub(super) fn read(lines: &[Line]) -> Option<Result<Import, FormatError>> {
    let mut numbered = lines.iter().enumerate();
    let (index, numbers) = numbered.find_map(|(index, &line)| Some((index, header(line)?)))?;
    if let Some((_, &line)) = numbered.find(|(_, line)| header(**line).is_some()) {
        return Some(Err(Cause::SECOND_BOARD.at(Place::symbol(line, 0))));
    }
    // Below the grid, the same line is only a note of its size.
    let rows = Some(&lines[index + 1..]).filter(|rows| !rows.is_empty() || index == 0)?;
    Some(board(numbers, Place::symbol(lines[index], 0), rows))
}

fn header(line: Line) -> Option<[usize; 3]> {
    let text: String = line.words().collect();
    let numbers = text.split(['x', 'X']).map(|number| number.parse().ok());
    let numbers: [usize; 3] = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    // Hex bytes such as `0x04 0x03` are no header.
    (!text.starts_with("0x")).then_some(numbers)
}

fn board(
    [cols, rows, mines]: [usize; 3],
    place: Place,
    mut lines: &[Line],
) -> Result<Import, FormatError> {
    let size = checked_size(cols, rows, place)?;
    while let [above @ .., last] = lines
        && lines.len() > rows
        && last.is_prose(|c| "HFhf".contains(c))
    {
        lines = above;
    }
    // The format takes every other character for a hidden cell.
    let chars = CharGrid::sized(lines, |c| c != '9', size, place)?;
    // A `*` is a plain layout's mine. An `M` makes a layout only if all the mines are shown.
    let is_whole = chars.symbols.contains(&'M') && chars.cells(MINES).len() == mines;
    if is_whole || chars.symbols.contains(&'*') {
        chars.layout(MINES, Some((mines, place)))
    } else {
        chars.position((mines, place), "F")
    }
}
