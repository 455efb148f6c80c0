//! The game IDs of Simon Tatham's Mines: `WIDTHxHEIGHT:X,Y,` and the mines in hex.

use sha1::{Digest, Sha1};

use super::bits::{digit_values, pack, unpack};
use super::error::{Cause, FormatError, Place};
use super::import::{Import, checked_size, only_line};
use crate::games::grid::Line;
use crate::games::mines::layout::Layout;
use crate::games::mines::size::Size;

const BITS: usize = 4;

pub fn tatham(layout: &Layout, first: Option<usize>) -> String {
    let Size { rows, cols } = layout.size();
    let click = first.map(|cell| format!("{},{},", cell % cols, cell / cols));
    let click = click.unwrap_or_default();
    format!("{cols}x{rows}:{click}u{}", pack(layout, BITS))
}

pub(super) fn read(lines: &[Line]) -> Option<Result<Import, FormatError>> {
    only_line(lines, |line| {
        // An ID may end a link, where its punctuation is often escaped.
        let escapes = [
            ("%3A", ":"),
            ("%3a", ":"),
            ("%2C", ","),
            ("%2c", ","),
            ("%23", "#"),
        ];
        let text = (escapes.iter()).fold(line.text.to_owned(), |text, (a, b)| text.replace(a, b));
        let text = &text;
        find_id(Line { text, ..line })
    })
}

fn find_id(line: Line) -> Option<Result<Import, FormatError>> {
    let mut start = 0;
    let (params, (cols, rows), rest) =
        line.text.match_indices([':', '#']).find_map(|(at, _)| {
            let before = &line.text[std::mem::replace(&mut start, at + 1)..at];
            let params = before.rsplit(|c: char| !c.is_ascii_alphanumeric()).next()?;
            Some((params, sides(params)?, &line.text[at..]))
        })?;
    let place = Place::of(line, params);
    let description = rest[1..].trim_matches(|c: char| !c.is_alphanumeric());
    let is_state = description.starts_with('r') && description.contains(',');
    if rest.starts_with('#') || is_state {
        return Some(Err(Cause::Seed.at(place)));
    }
    // A title such as `9x9: my best` or `9x9: 10 mines` is no ID.
    let is_id = description
        .split(',')
        .all(|part| !part.trim().contains(' '))
        && description.contains(['u', 'm', 'U', 'M', ','])
        && description.contains(|c: char| c.is_ascii_hexdigit());
    is_id.then(|| game(line, checked_size(cols, rows, place)?, description))
}

/// The width and height in parameters such as `9x9` or `30x16n99a`.
fn sides(params: &str) -> Option<(usize, usize)> {
    let (cols, rest) = params.split_once(['x', 'X'])?;
    let rows = rest.split(['n', 'a']).next()?;
    cols.parse().ok().zip(rows.parse().ok())
}

fn game(line: Line, size: Size, description: &str) -> Result<Import, FormatError> {
    let (click, mines) = match description.rsplit_once(',') {
        Some((click, mines)) => (Some(click), mines.trim_start()),
        None => (None, description),
    };
    let place = Place::of(line, mines);
    let hex = mines.strip_prefix(['u', 'm', 'U', 'M']);
    let hex = hex.ok_or(Cause::Character(mines.chars().next().unwrap_or(',')).at(place))?;
    let digits = digit_values(line, hex, size, BITS)?;
    let byte = |pair: &[u8]| pair[0] << BITS | pair.get(1).unwrap_or(&0);
    let mut bytes: Vec<_> = digits.chunks(2).map(byte).collect();
    if mines.starts_with(['m', 'M']) {
        unmask(&mut bytes, size.cells());
    }
    let layout = unpack(&bytes, size, 8, place)?;
    let bad_click = Cause::FirstClick.at(Place::of(line, description));
    let first = click.map(|click| safe_cell(&layout, click).ok_or(bad_click));
    let first = first.transpose()?;
    Ok(Import::Layout { layout, first })
}

fn safe_cell(layout: &Layout, click: &str) -> Option<usize> {
    let Size { rows, cols } = layout.size();
    let (x, y) = click.split_once(',')?;
    let below = |text: &str, end: usize| text.trim().parse().ok().filter(|&n: &usize| n < end);
    Some(below(y, rows)? * cols + below(x, cols)?).filter(|&cell| !layout.is_mine(cell))
}

/// Each half of the bytes is masked with a hash of the other, so that the ID spoils nothing.
fn unmask(bytes: &mut [u8], cells: usize) {
    let spare_bits = 8 * bytes.len() - cells;
    let (front, back) = bytes.split_at_mut(bytes.len() / 2);
    mask(back, front);
    if let Some(last) = back.last_mut() {
        *last &= 0xff << spare_bits;
    }
    mask(front, back);
}

fn mask(bytes: &mut [u8], seed: &[u8]) {
    let block = |n: u32| {
        Sha1::new()
            .chain_update(seed)
            .chain_update(n.to_string())
            .finalize()
    };
    for (byte, key) in bytes.iter_mut().zip((0..).flat_map(block)) {
        *byte ^= key;
    }
}
