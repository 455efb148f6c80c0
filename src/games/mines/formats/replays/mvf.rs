//! MVF, of Minesweeper Clone 0.97, 2006 and 2007: samples of the mouse, with their bits shuffled.

use std::ops::Range;

use super::recording::{Button, Input, Mouse, Recording, USUAL_PIXELS, pairs_from_1};
use crate::games::cursor::Cursor;
use crate::games::text;

pub const VERSION_AT: usize = 27;

pub fn is_known_version(bytes: &[u8]) -> bool {
    matches!(bytes.get(VERSION_AT), Some(b'5'..=b'7'))
}

pub fn read(file: &mut Cursor) -> Option<Recording> {
    let is_097 = file.bytes.get(VERSION_AT) == Some(&b'5');
    let _header_date_and_score = file.take(if is_097 { 96 } else { 83 })?;
    let [marks, cols, rows] = file.array()?.map(usize::from);
    let mines = file.big_endian(2)?;
    let mines = pairs_from_1(file.take(2 * mines)?).collect();
    let player = text::decode(file.sized(1)?);
    let sample_bytes = if is_097 { 5 } else { 6 };
    let order = bit_order(file.big_endian(2)?, sample_bytes);
    let (mut inputs, mut were_down) = (Vec::new(), [false; 3]);
    for _ in 0..file.big_endian(3)? {
        let sample = file.take(sample_bytes)?;
        let number = |bits: Range<usize>| {
            let bits = order[bits].iter().map(|at| sample[at / 8] >> (at % 8) & 1);
            bits.rfold(0, |number, bit| 2 * number + i64::from(bit))
        };
        let (y, x, time) = match is_097 {
            true => (
                number(3..12),
                number(12..21),
                10 * number(21..28) + 1000 * number(28..38),
            ),
            false => (number(3..14) - 32, number(14..25) - 32, number(25..47)),
        };
        let are_down = [2, 0, 1].map(|bit| number(bit..bit + 1) == 1);
        inputs.extend(changes(were_down, are_down).map(|mouse| Input { time, mouse, x, y }));
        were_down = are_down;
    }
    Some(Recording {
        player,
        cols,
        rows,
        mines,
        cell_pixels: USUAL_PIXELS,
        has_marks: marks != 0,
        inputs,
        ..Recording::default()
    })
}

/// The presses between two states of the buttons, and then the releases.
fn changes(before: [bool; 3], after: [bool; 3]) -> impl Iterator<Item = Mouse> {
    let changed = [Button::Left, Button::Right, Button::Middle].into_iter();
    let changed = changed.filter(move |&button| before[button as usize] != after[button as usize]);
    let presses = changed.clone().filter(move |&it| after[it as usize]);
    let releases = changed.filter(move |&it| before[it as usize]);
    (presses.map(Mouse::Press)).chain(releases.map(Mouse::Release))
}

/// Where each bit of a sample is stored. The key gives a digit for each place, by which they are sorted.
fn bit_order(key: usize, sample_bytes: usize) -> Vec<usize> {
    let (a, b) = ((key as f64).sqrt(), (key as f64 + 1000.0).sqrt());
    let (c, d) = ((a + 1000.0).sqrt(), (b + 1000.0).sqrt());
    let values = [
        (c + 1000.0).cos(),
        b.sqrt().sin(),
        c.cos(),
        (a.sqrt() + 1000.0).sin(),
        d.cos(),
        d.sin(),
    ];
    let digits = values.map(|value| format!("{:08}", (value.abs() * 1e8).round() as u32));
    let digits = digits.concat().into_bytes();
    let mut order = Vec::from_iter(0..8 * sample_bytes);
    order.sort_by_key(|&place| digits[place]);
    order
}
