//! Plain grids: a layout of `*` and `.`, or a position of digits and `.` with its total of mines.

use super::char_grid::{self, CharGrid, Total};
use super::error::{Cause, FormatError, Place};
use super::import::Import;
use crate::games::grid::{self, Line};
use crate::games::mines::layout::Layout;

const MINES: &str = "*M";

/// The symbols that only a position has: hidden cells and flags.
const COVERED: &str = "HU?F";

/// What a note may call the mines, in lower case.
const MINE_WORDS: [&str; 5] = ["mines", "mine", "bombs", "total", "雷"];

pub fn text(layout: &Layout) -> String {
    let symbol = |cell| if layout.is_mine(cell) { '*' } else { '.' };
    char_grid::draw(layout.size(), symbol)
}

fn is_cell(c: char) -> bool {
    let c = c.to_ascii_uppercase();
    matches!(c, '.' | '0'..='8') || MINES.contains(c) || COVERED.contains(c)
}

pub(super) fn read(lines: &[Line], given: Option<usize>) -> Result<Import, FormatError> {
    let mut totals = Vec::new();
    let mut lines = lines.to_vec();
    lines.retain(|&line| {
        let total = stated_total(line);
        totals.extend(total.map(|total| (total, Place::symbol(line, 0))));
        total.is_none()
    });
    // A 9 is no cell, but may be part of a bare total.
    let (mut rows, _) = grid::rows_and_notes(&lines, |c| is_cell(c) || c == '9');
    totals.extend(take_bare_numbers(&mut rows));
    if has_ruler(&rows) {
        rows.remove(0);
    }
    grid::check_one_grid(&rows, is_cell)?;
    let chars = CharGrid::new(&rows, is_cell)?;

    let covered = chars.cells(COVERED);
    if !chars.cells(MINES).is_empty() {
        return match covered.first() {
            Some(&cell) => Err(Cause::Character(chars.symbols[cell]).at(chars.place(cell))),
            None => chars.layout(MINES, agreed(&totals)?),
        };
    }
    totals.extend(given.map(|given| (given, Place::File)));
    let is_blank = chars.cells(".").len() == chars.symbols.len()
        || chars.cells("0").len() == chars.symbols.len();
    match agreed(&totals)? {
        None | Some((0, _)) if is_blank => chars.layout(MINES, None),
        Some(total) => chars.position(total, "F"),
        None => Err(Cause::NoTotal.at(Place::File)),
    }
}

/// Whether the first row only numbers the columns of a layout that has no digits of its own.
fn has_ruler(rows: &[Line]) -> bool {
    let [first, rest @ ..] = rows else {
        return false;
    };
    let ruler: String = first.words().collect();
    let symbols = || rest.iter().flat_map(|row| row.symbols()).map(|(_, c)| c);
    (ruler.starts_with("012") || ruler.starts_with("123"))
        && symbols().any(|c| c == '*')
        && symbols().all(|c| !c.is_ascii_digit())
}

/// The total, if all that were stated are the same.
fn agreed(totals: &[Total]) -> Result<Option<Total>, FormatError> {
    match totals.windows(2).find(|pair| pair[0].0 != pair[1].0) {
        Some(&[(stated, place), (found, _)]) => Err(Cause::WrongTotal { stated, found }.at(place)),
        _ => Ok(totals.first().copied()),
    }
}

/// The total in a note such as `mines: 10`, `9x9, 10 mines` or `9x9/10`.
fn stated_total(line: Line) -> Option<usize> {
    let text = line.text.trim().to_lowercase();
    if let Some((size, total)) = text.split_once(['/', ' ', ','])
        && let Some((cols, rows)) = size.split_once('x')
        && let (Ok(1..), Ok(1..), Ok(total)) =
            (cols.parse::<u8>(), rows.parse::<u8>(), total.trim().parse())
    {
        return Some(total);
    }
    // The mines that are left are not the total, and the name of the game may have a number too.
    if ["left", "remain", "剩"]
        .iter()
        .any(|word| text.contains(word))
    {
        return None;
    }
    let names = ["minesweeper", "minefield", "扫雷"];
    let text = names
        .iter()
        .fold(text, |text, name| text.replace(name, "game"));
    let (before, after) = MINE_WORDS.iter().find_map(|word| text.split_once(word))?;
    let whole = |part: Option<&str>| part?.parse().ok();
    let is_gap = |c: char| !c.is_ascii_alphanumeric() && c != '-';
    let fillers = ["", "count", "total", "is"];
    let next = whole(after.split(is_gap).find(|word| !fillers.contains(word)));
    let previous = whole(before.rsplit(is_gap).find(|word| !word.is_empty()));
    if after.trim_start().starts_with([':', '=', '"']) {
        next.or(previous)
    } else {
        next.xor(previous)
    }
}

/// Takes away a first line of `WIDTH HEIGHT [MINES]`, or a first or last line that is just the
/// total, where it cannot be a row.
fn take_bare_numbers(rows: &mut Vec<Line>) -> Option<Total> {
    let numbers = |line: Line| -> Option<Vec<usize>> {
        let plain = |word: &str| word.parse().ok().filter(|n: &usize| n.to_string() == word);
        line.words().map(plain).collect()
    };
    let shape = |line: Line| (line.width(), line.words().count());
    let &[first, second, ..] = &rows[..] else {
        return None;
    };
    let sides = [rows.len() - 1, second.width()];
    if shape(first) != shape(second)
        && let Some(&[a, b, ref total @ ..]) = numbers(first).as_deref()
        && ([a, b] == sides || [b, a] == sides)
        && total.len() <= 1
    {
        rows.remove(0);
        return Some((*total.first()?, Place::symbol(first, 0)));
    }
    let last = rows.len() - 1;
    [(0, 1), (last, last - 1)]
        .into_iter()
        .find_map(|(index, beside)| {
            let &[total] = &numbers(rows[index])?[..] else {
                return None;
            };
            let is_no_row = shape(rows[index]) != shape(rows[beside]) && rows[index].width() <= 4;
            is_no_row.then(|| (total, Place::symbol(rows.remove(index), 0)))
        })
}
