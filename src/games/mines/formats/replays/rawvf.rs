//! RAWVF, the text into which all the other formats are converted.

use super::recording::{Button, Input, Mouse, Recording, USUAL_PIXELS};
use crate::games::grid::{self, Line};
use crate::games::mines::formats::error::{Cause, FormatError, Place};
use crate::games::mines::size::MAX_SIDE;

const MOST_SECONDS: f64 = 1e6;

/// `None` for a file in some other format.
pub fn read(bytes: &[u8]) -> Option<Result<Recording, FormatError>> {
    let text = crate::games::text::decode(bytes);
    let lines = text.lines().zip(1..);
    let lines = lines.map(|(text, number)| Line { number, text });
    let lines = Vec::from_iter(lines.filter(|line| !line.text.trim().is_empty()));
    let find = |key| lines.iter().position(|&line| value(line, key).is_some());
    match (find("Board"), find("Events")) {
        (Some(board), Some(events)) if board < events => Some(recording(
            &lines[..board],
            &lines[board + 1..events],
            &lines[events + 1..],
        )),
        _ => find("RawVF_Version").map(|_| Err(Cause::ReplayDamaged.at(Place::File))),
    }
}

/// What follows `Key:`.
fn value<'a>(line: Line<'a>, key: &str) -> Option<&'a str> {
    let (found, value) = line.text.split_once(':')?;
    found.trim().eq_ignore_ascii_case(key).then(|| value.trim())
}

fn recording(header: &[Line], board: &[Line], events: &[Line]) -> Result<Recording, FormatError> {
    let field = |key| header.iter().find_map(|&line| value(line, key));
    let is_on = |key| field(key).is_some_and(|value| value.eq_ignore_ascii_case("on"));
    let number = |key| {
        let number = field(key).map(str::parse::<usize>).transpose();
        number.map_err(|_| Cause::Field(key).at(Place::File))
    };
    let (cols, rows) = (
        grid::width(board, |c| c == '*' || c == '0', MAX_SIDE)?,
        board.len(),
    );
    let symbols = board.iter().flat_map(|row| row.symbols()).enumerate();
    let mines = symbols.filter(|(_, (_, symbol))| *symbol == '*');
    let mines = Vec::from_iter(mines.map(|(cell, _)| (cell % cols, cell / cols)));
    for (key, found) in [("Width", cols), ("Height", rows), ("Mines", mines.len())] {
        if let Some(stated) = number(key)?.filter(|&stated| stated != found) {
            return Err(Cause::ReplayHeader { key, stated, found }.at(Place::File));
        }
    }
    let inputs = events.iter().filter_map(|&line| {
        let damaged = Cause::ReplayEvent.at(Place::of(line, line.text));
        is_mouse_event(line.text).then(|| input(line.text).ok_or(damaged))
    });
    Ok(Recording {
        player: field("Player").unwrap_or_default().into(),
        cols,
        rows,
        mines,
        cell_pixels: number("SquareSize")?.unwrap_or(USUAL_PIXELS),
        has_marks: is_on("Marks") || is_on("QuestionMarks"),
        left_chords: is_on("SuperClick"),
        is_finished: field("Time").or(field("Status")).is_some(),
        inputs: inputs.collect::<Result<_, _>>()?,
    })
}

/// The other lines tell what became of the board, such as `number1 3 4` or `0.00 start`.
fn is_mouse_event(line: &str) -> bool {
    let starts_with_time = (line.trim_start()).starts_with(|c: char| c.is_numeric() || c == '-');
    let kind = line.split_whitespace().nth(1);
    starts_with_time && kind.is_none_or(|kind| kind.len() <= 2 || line.contains('('))
}

/// Reads `1.500 lr 3 1 (32 0)`. Programs count the cell from 0 or from 1, so only the pixels are used.
fn input(line: &str) -> Option<Input> {
    let (start, rest) = line.split_once('(')?;
    let mut words = start.split_whitespace();
    let seconds: f64 = words.next()?.replace(',', ".").parse().ok()?;
    let mouse = match words.next()?.to_ascii_lowercase().as_str() {
        "mv" => Mouse::Move,
        "lc" => Mouse::Press(Button::Left),
        "lr" => Mouse::Release(Button::Left),
        "rc" => Mouse::Press(Button::Right),
        "rr" => Mouse::Release(Button::Right),
        "mc" => Mouse::Press(Button::Middle),
        "mr" => Mouse::Release(Button::Middle),
        "sc" => Mouse::ShiftPress,
        _ => return None,
    };
    let (x, y) = (rest.split_once(')')?.0.trim()).split_once(char::is_whitespace)?;
    Some(Input {
        time: (seconds.abs() <= MOST_SECONDS).then(|| (seconds * 1000.0).round() as i64)?,
        mouse,
        x: x.parse().ok()?,
        y: y.trim().parse().ok()?,
    })
}
