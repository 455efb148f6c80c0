//! What every format holds: a layout, and timed events of the mouse. Nothing in it is checked yet.

use crate::games::Millis;

/// A cell's side in the programs that do not state it.
pub const USUAL_PIXELS: usize = 16;

#[derive(Default)]
pub struct Recording {
    pub player: String,
    pub cols: usize,
    pub rows: usize,
    /// The column and the row of each, from 0.
    pub mines: Vec<(usize, usize)>,
    pub cell_pixels: usize,
    /// Whether a right click turns a flag into a question mark.
    pub has_marks: bool,
    /// Whether a left click on a number is a chord.
    pub left_chords: bool,
    /// Whether the file says that the game was won or lost.
    pub is_finished: bool,
    pub inputs: Vec<Input>,
}

pub struct Input {
    pub time: Millis,
    pub mouse: Mouse,
    /// In pixels from the board's top left corner.
    pub x: i64,
    pub y: i64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mouse {
    Move,
    Press(Button),
    Release(Button),
    /// A press if the button is up, and otherwise a release.
    Change(Button),
    /// Of whichever of left and right is still up.
    PressOther,
    /// Of the left button, which then chords.
    ShiftPress,
    /// A flag that was set before the recording began.
    Flag,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Button {
    Left,
    Right,
    Middle,
}

impl Mouse {
    /// The codes 1 to 7, on which EVF and RMV agree.
    pub fn numbered(code: usize) -> Option<Mouse> {
        Some(match code {
            1 => Mouse::Move,
            2 => Mouse::Press(Button::Left),
            3 => Mouse::Release(Button::Left),
            4 => Mouse::Press(Button::Right),
            5 => Mouse::Release(Button::Right),
            6 => Mouse::Press(Button::Middle),
            7 => Mouse::Release(Button::Middle),
            _ => return None,
        })
    }
}

impl Recording {
    /// The cell under the mouse, if it is on the board.
    pub fn cell(&self, input: &Input) -> Option<usize> {
        let index = |pixel: i64, side: usize| {
            let index = usize::try_from(pixel).ok()?.checked_div(self.cell_pixels)?;
            (index < side).then_some(index)
        };
        Some(index(input.y, self.rows)? * self.cols + index(input.x, self.cols)?)
    }
}

/// Pairs of bytes that count from 1. A 0 lands off the board.
pub fn pairs_from_1(bytes: &[u8]) -> impl Iterator<Item = (usize, usize)> {
    let pairs = bytes.as_chunks::<2>().0.iter();
    pairs.map(|pair| pair.map(|byte| usize::from(byte.wrapping_sub(1))).into())
}
