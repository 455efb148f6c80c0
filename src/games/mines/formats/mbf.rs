//! MBF: the width, the height, the mine count in two bytes, and an x and a y for each mine.

use super::error::{Cause, FormatError, Place};
use super::import::{Import, add_mine, checked_size};
use crate::games::grid::Line;
use crate::games::mines::layout::Layout;
use crate::games::mines::size::MAX_SIDE;

pub fn mbf(layout: &Layout) -> Vec<u8> {
    let size = layout.size();
    let mut bytes = vec![size.cols as u8, size.rows as u8];
    bytes.extend((layout.mines() as u16).to_be_bytes());
    for cell in (0..size.cells()).filter(|&cell| layout.is_mine(cell)) {
        bytes.extend([(cell % size.cols) as u8, (cell / size.cols) as u8]);
    }
    bytes
}

pub(super) fn read(bytes: &[u8]) -> Result<Layout, FormatError> {
    let unknown = Cause::UNKNOWN_FORMAT.at(Place::File);
    let (&[cols, rows, high, low], pairs) = bytes.split_first_chunk().ok_or(unknown)?;
    let (cols, rows) = (usize::from(cols), usize::from(rows));
    let mines = usize::from(u16::from_be_bytes([high, low]));
    let (expected, found) = (4 + 2 * mines, bytes.len());
    if found != expected {
        // MBF has no signature, so a file whose start makes no sense is of some other kind.
        let listed = &pairs.as_chunks().0[..mines.min(pairs.len() / 2)];
        let is_on_board = |&[x, y]: &[u8; 2]| usize::from(x) < cols && usize::from(y) < rows;
        let is_plausible = cols.max(rows) <= MAX_SIDE
            && (1..cols * rows).contains(&mines)
            && found <= 2 * expected
            && listed.iter().all(is_on_board);
        if !is_plausible {
            return Err(unknown);
        }
        return Err(Cause::Bytes { expected, found }.at(Place::Byte(found.min(expected) + 1)));
    }
    let mut layout = Layout::new(checked_size(cols, rows, Place::Byte(1))?, []);
    for (index, &[x, y]) in pairs.as_chunks().0.iter().enumerate() {
        let added = add_mine(&mut layout, (x.into(), y.into()));
        added.map_err(|cause| cause.at(Place::Byte(5 + 2 * index)))?;
    }
    Ok(layout)
}

/// Reads the same bytes written in hex, with any notes above and below them.
pub(super) fn read_hex(lines: &[Line]) -> Option<Result<Import, FormatError>> {
    let is_note = |line: &Line| line.is_prose(|_| false) && hex_words(*line).any(|w| !is_hex(w));
    let start = lines.iter().position(|line| !is_note(line))?;
    let end = lines.iter().rposition(|line| !is_note(line))?;
    let words = || {
        let lines = lines[start..=end].iter();
        lines.flat_map(|&line| hex_words(line).map(move |word| (line, word)))
    };
    // Other text is taken for a damaged dump only if it is set out in pairs, as no grid is.
    let pairs = words()
        .filter(|(_, word)| word.len() == 2 && is_hex(word))
        .count();
    let is_dump = hex_words(lines[start]).count() >= 4 && 2 * pairs > words().count();
    let mut bytes = Vec::new();
    for (line, word) in words() {
        let stray = word.char_indices().find(|(_, c)| !c.is_ascii_hexdigit());
        let odd = word.char_indices().last().filter(|_| word.len() % 2 == 1);
        if let Some((at, c)) = stray.or(odd) {
            return is_dump.then(|| Err(Cause::Character(c).at(Place::of(line, &word[at..]))));
        }
        let pairs = (0..word.len()).step_by(2).map(|at| &word[at..at + 2]);
        bytes.extend(pairs.filter_map(|pair| u8::from_str_radix(pair, 16).ok()));
    }
    let layout = read(&bytes);
    let is_long_line = start == end && bytes.len() > 4;
    let is_mbf = layout.is_ok() || is_dump || is_long_line;
    is_mbf.then(|| layout.map(Import::from))
}

fn hex_words(line: Line<'_>) -> impl Iterator<Item = &str> {
    let words = line.words().flat_map(|word| word.split("0x"));
    words
        .flat_map(|word| word.split("0X"))
        .filter(|word| !word.is_empty())
}

fn is_hex(word: &str) -> bool {
    word.chars().all(|c| c.is_ascii_hexdigit())
}
