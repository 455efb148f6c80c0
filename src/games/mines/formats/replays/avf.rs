//! AVF, of Minesweeper Arbiter.

use super::recording::{Button, Input, Mouse, Recording, USUAL_PIXELS, pairs_from_1};
use crate::games::cursor::Cursor;
use crate::games::text;

const PROGRAM: &[u8] = b"\rMinesweeper Arbiter";

/// It has no signature, but a level and then a text such as `[2|31.12.2017…]`.
pub fn is_avf(bytes: &[u8]) -> bool {
    matches!(bytes.get(5), Some(3..=6)) && find_summary(bytes).is_some()
}

fn find_summary(bytes: &[u8]) -> Option<usize> {
    (bytes.windows(3)).position(|start| matches!(start, [b'[', b'0'..=b'3', b'|']))
}

pub fn read(file: &mut Cursor) -> Option<Recording> {
    file.take(5)?;
    let (cols, rows, mines) = match file.big_endian(1)? {
        3 => (8, 8, 10),
        4 => (16, 16, 40),
        5 => (30, 16, 99),
        _ => (
            file.big_endian(1)? + 1,
            file.big_endian(1)? + 1,
            file.big_endian(2)?,
        ),
    };
    let mines = pairs_from_1(file.take(2 * mines)?);
    let filler = file.take(find_summary(file.rest())?)?;
    file.until(b']')?;
    // The first event is in the first second, which is written as 1.
    file.take((file.rest().windows(3)).position(|event| matches!(event, [_, 0 | 1, 1]))?)?;
    let inputs = inputs(file)?;
    let end = (file.rest().windows(PROGRAM.len())).rposition(|line| line == PROGRAM)?;
    let player = file.take(end)?.rsplit(|&byte| byte == b'\r').next()?;
    Some(Recording {
        player: text::decode(player),
        cols,
        rows,
        mines: mines.map(|(row, col)| (col, row)).collect(),
        cell_pixels: USUAL_PIXELS,
        has_marks: matches!(filler, [.., 17, _]),
        left_chords: false,
        is_finished: true,
        inputs,
    })
}

fn inputs(file: &mut Cursor) -> Option<Vec<Input>> {
    let mut inputs = Vec::new();
    loop {
        let [
            kind,
            x_high,
            second_low,
            x_low,
            hundredths,
            y_high,
            second_high,
            y_low,
        ] = file.array()?;
        let number = |high, low| i64::from(u16::from_be_bytes([high, low]));
        let second = number(second_high, second_low);
        if second == 0 {
            return Some(inputs);
        }
        let mouse = match kind {
            3 => Mouse::Press(Button::Left),
            5 | 21 => Mouse::Release(Button::Left),
            9 => Mouse::Press(Button::Right),
            17 | 145 => Mouse::Release(Button::Right),
            33 => Mouse::Press(Button::Middle),
            65 | 193 => Mouse::Release(Button::Middle),
            11 => Mouse::ShiftPress,
            _ => Mouse::Move,
        };
        inputs.push(Input {
            time: 1000 * (second - 1) + 10 * i64::from(hundredths),
            mouse,
            x: number(x_high, x_low),
            y: number(y_high, y_low),
        });
    }
}
