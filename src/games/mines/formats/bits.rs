//! Layouts as one bit for each cell, written in digits.

use super::error::{Cause, FormatError, Place};
use crate::games::grid::Line;
use crate::games::mines::layout::Layout;
use crate::games::mines::size::Size;

/// One bit for each cell, in digits of `width` bits with the first cell highest.
pub fn pack(layout: &Layout, width: usize) -> String {
    let cells = layout.size().cells();
    let digit = |first: usize| {
        let bits = (first..first + width).map(|cell| cell < cells && layout.is_mine(cell));
        let value = bits.fold(0, |value, bit| 2 * value + u32::from(bit));
        char::from_digit(value, 1 << width)
    };
    (0..cells).step_by(width).filter_map(digit).collect()
}

/// The values of `digits`, which is a part of `line` and holds one bit for each cell.
pub fn digit_values(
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
pub fn unpack(
    values: &[u8],
    size: Size,
    width: usize,
    place: Place,
) -> Result<Layout, FormatError> {
    let is_set = |&bit: &usize| values[bit / width] >> (width - 1 - bit % width) & 1 == 1;
    if (size.cells()..values.len() * width).any(|bit| is_set(&bit)) {
        return Err(Cause::MineOffBoard.at(place));
    }
    Ok(Layout::new(size, (0..size.cells()).filter(is_set)))
}
