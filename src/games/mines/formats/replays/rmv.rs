//! RMV, of Viennasweeper, in its versions 1 and 2.

use super::recording::{Input, Mouse, Recording, USUAL_PIXELS};
use crate::games::cursor::Cursor;
use crate::games::text;

/// Version 1 measures from the corner of the window, in which the board starts here.
const CORNER_1: (i64, i64) = (12, 56);

pub fn read(file: &mut Cursor) -> Option<Recording> {
    let _signature = file.take(4)?;
    let is_first_version = file.big_endian(2)? == 1;
    // The file's size is wrong in real files of version 2.
    let _clone_and_size = file.take(if is_first_version { 4 } else { 6 })?;
    let mut length = |bytes| file.big_endian(bytes);
    let result = if is_first_version { length(2)? } else { 0 };
    let [program, player, board, flags, properties] = [(); 5].map(|()| length(2));
    let extensions = if is_first_version { 0 } else { length(2)? };
    let (events, checksum) = (length(4)?, length(2)?);

    file.take(result + program?)?;
    let mut section = |length| file.take(length).map(|bytes| Cursor { bytes, at: 0 });
    let (mut player, mut board) = (section(player?)?, section(board?)?);
    let (mut flags, properties) = (section(flags?)?, section(properties?)?.bytes);
    section(extensions)?;
    let mut events = section(events)?;
    section(checksum)?;

    let name = player.take(2).and_then(|_count| player.sized(1));
    let [_, _, _, _, cols, rows] = board.array()?.map(usize::from);
    let (cell_pixels, corner) = match is_first_version {
        true => (USUAL_PIXELS, CORNER_1),
        false => (usize::from(*properties.get(6)?), (0, 0)),
    };
    let flag = |(col, row)| Input {
        time: 0,
        mouse: Mouse::Flag,
        x: (col * cell_pixels) as i64,
        y: (row * cell_pixels) as i64,
    };
    let mut inputs = Vec::from_iter(cells(&mut flags).into_iter().flatten().map(flag));
    let is_finished = read_events(&mut events, corner, &mut inputs)?;
    Some(Recording {
        player: text::decode(name.unwrap_or_default()),
        cols,
        rows,
        mines: cells(&mut board)?,
        cell_pixels,
        has_marks: *properties.first()? != 0,
        left_chords: false,
        is_finished,
        inputs,
    })
}

/// A count, and a column and a row for each.
fn cells(section: &mut Cursor) -> Option<Vec<(usize, usize)>> {
    let count = section.big_endian(2)?;
    let cell = |_| Some(section.array::<2>()?.map(usize::from).into());
    (0..count).map(cell).collect()
}

/// Tells whether they end in a win or a loss.
fn read_events(events: &mut Cursor, corner: (i64, i64), inputs: &mut Vec<Input>) -> Option<bool> {
    loop {
        match events.big_endian(1)? {
            0 => _ = events.take(4)?,
            // Changes of the board, which we work out ourselves.
            9..=14 | 18..=27 => _ = events.take(2)?,
            15 | 16 => return Some(true),
            17 => return Some(false),
            // A short move. Every press and release has its own time and place.
            28 => _ = events.take(2)?,
            code => inputs.push(Input {
                mouse: Mouse::numbered(code)?,
                time: (events.big_endian(4)? >> 8) as i64,
                x: events.big_endian(2)? as i64 - corner.0,
                y: events.big_endian(2)? as i64 - corner.1,
            }),
        }
    }
}
