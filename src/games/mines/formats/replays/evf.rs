//! EVF, of Metasweeper, in its versions 3 and 4.

use super::recording::{Button, Input, Mouse, Recording};
use crate::games::cursor::Cursor;

const WON: u8 = 0x80;
const TRANSCODED: u8 = 0x08;

/// It has no signature, so its header must make sense.
pub fn is_evf(bytes: &[u8]) -> bool {
    let Some(&[3 | 4, flags, _, rows, cols, high, low, 5..=255, 0]) = bytes.first_chunk() else {
        return false;
    };
    let cells = u16::from(rows) * u16::from(cols);
    flags & 0x07 == 0 && (1..cells).contains(&u16::from_be_bytes([high, low]))
}

pub fn read(file: &mut Cursor) -> Option<Recording> {
    // Real files do not keep to the bit for question marks, so the settings are passed over.
    let [version, flags, _, rows, cols, _, _, cell_pixels, _, _, _, _] = file.array()?;
    let [rows, cols, cell_pixels] = [rows, cols, cell_pixels].map(usize::from);
    let player = match version {
        3 => player_3(file)?,
        _ => player_4(file, flags)?,
    };
    let bits = file.take((rows * cols).div_ceil(8))?;
    let mines = (0..rows * cols).filter(|cell| bits[cell / 8] << (cell % 8) & 0x80 != 0);
    Some(Recording {
        player: String::from_utf8_lossy(player).into(),
        cols,
        rows,
        mines: mines.map(|cell| (cell % cols, cell / cols)).collect(),
        cell_pixels,
        is_finished: flags & WON != 0,
        inputs: match version {
            3 => inputs_3(file)?,
            _ => inputs_4(file)?,
        },
        ..Recording::default()
    })
}

fn skip_texts(file: &mut Cursor, count: usize) -> Option<()> {
    (0..count).try_for_each(|_| file.until(0).map(drop))
}

fn player_3<'a>(file: &mut Cursor<'a>) -> Option<&'a [u8]> {
    let _time = file.take(3)?;
    let (_program, player) = (file.until(0)?, file.until(0)?);
    skip_texts(file, 6)?;
    Some(player)
}

fn player_4<'a>(file: &mut Cursor<'a>, flags: u8) -> Option<&'a [u8]> {
    let _time_country_and_dates = file.take(22)?;
    skip_texts(file, if flags & TRANSCODED == 0 { 1 } else { 3 })?;
    let player = file.until(0)?;
    skip_texts(file, 2)?;
    let _device = file.sized(2)?;
    Some(player)
}

fn mouse(kind: usize) -> Option<Mouse> {
    match kind {
        8 => Some(Mouse::Flag),
        9 => Some(Mouse::PressOther),
        10 => Some(Mouse::Change(Button::Left)),
        11 => Some(Mouse::Change(Button::Right)),
        12 => Some(Mouse::Change(Button::Middle)),
        _ => Mouse::numbered(kind),
    }
}

fn inputs_3(file: &mut Cursor) -> Option<Vec<Input>> {
    let mut inputs = Vec::new();
    loop {
        match file.big_endian(1)? {
            0 => return file.take(32).map(|_checksum| inputs),
            255 => return Some(inputs),
            kind => inputs.push(Input {
                mouse: mouse(kind)?,
                time: file.big_endian(3)? as i64,
                x: file.big_endian(2)? as i64,
                y: file.big_endian(2)? as i64,
            }),
        }
    }
}

/// Times and places are differences from those before.
fn inputs_4(file: &mut Cursor) -> Option<Vec<Input>> {
    let metrics = file.big_endian(2)?;
    skip_texts(file, metrics)?;
    let (mut inputs, mut time, mut x, mut y) = (Vec::new(), 0, 0, 0);
    loop {
        let kind = file.big_endian(1)?;
        if kind == 0 {
            return file.sized(2).map(|_checksum| inputs);
        }
        time += file.big_endian(if kind == 255 { 2 } else { 1 })? as i64;
        // Besides the mouse there are pauses, states of the game and the board, and metrics.
        match kind {
            81..=99 | 255 => {}
            100..=121 => _ = file.take(2)?,
            200 => _ = file.take(10)?,
            201 => _ = (file.take(2)?, file.until(0)?),
            _ => {
                let mouse = mouse(kind)?;
                x += i64::from(i16::from_be_bytes(file.array()?));
                y += i64::from(i16::from_be_bytes(file.array()?));
                inputs.push(Input { time, mouse, x, y });
            }
        }
    }
}
