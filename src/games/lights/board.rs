//! The lights, and their form as text.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::games::grid::{self, GridError, Line};

/// The longest side of a board that is played.
pub const MAX_SIDE: usize = 14;

/// The longest side of a board that can be held and solved.
const MAX_SOLVED_SIDE: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub struct Board {
    cols: usize,
    /// One word for each row, with a set bit for each lit light, from the lowest bit.
    pub(super) lights: Vec<u32>,
}

impl Board {
    /// A board with every light off. Each side is clamped to 1-30.
    pub fn dark(rows: usize, cols: usize) -> Self {
        Self {
            cols: cols.clamp(1, MAX_SOLVED_SIDE),
            lights: vec![0; rows.clamp(1, MAX_SOLVED_SIDE)],
        }
    }

    /// A random board that can be solved and is not solved yet.
    pub fn scramble(rows: usize, cols: usize, rng: &mut dyn Rng) -> Self {
        let mut board = Self::dark(rows, cols);
        board.lights = vec![board.full_row(); board.rows()];
        for cell in 0..board.cells() {
            if rng.random() {
                board.press(cell);
            }
        }
        if board.is_solved() {
            board.press(rng.random_range(0..board.cells()));
        }
        board
    }

    /// Reads lines of `0` and `1`, where `1` is lit.
    pub fn read(bytes: &[u8]) -> Result<Self, GridError> {
        let text = grid::decode(bytes).ok_or(GridError::UNKNOWN_FORMAT)?;
        let (rows, _) = grid::rows_and_notes(&grid::lines(&text), is_light);
        grid::check_one_grid(&rows, is_light)?;
        Self::from_rows(&rows, MAX_SIDE)
    }

    fn from_rows(rows: &[Line], max_side: usize) -> Result<Self, GridError> {
        let cols = grid::width(rows, is_light, max_side)?;
        let word = |row: &Line| {
            let symbols = row.symbols().enumerate();
            symbols.fold(0, |word, (col, (_, c))| word | u32::from(c == '1') << col)
        };
        let lights = rows.iter().map(word).collect();
        Ok(Self { cols, lights })
    }

    /// The form that [`Board::read`] reads.
    pub fn text(&self) -> String {
        self.text_rows().map(|row| row + "\n").collect()
    }

    fn text_rows(&self) -> impl Iterator<Item = String> {
        self.lights.iter().map(|word| {
            let digit = |col: usize| if word >> col & 1 == 1 { '1' } else { '0' };
            (0..self.cols).map(digit).collect()
        })
    }

    pub fn rows(&self) -> usize {
        self.lights.len()
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn cells(&self) -> usize {
        self.rows() * self.cols
    }

    pub fn is_lit(&self, cell: usize) -> bool {
        let row = self.lights.get(cell / self.cols);
        row.is_some_and(|word| word >> (cell % self.cols) & 1 == 1)
    }

    /// How many lights are lit.
    pub fn lit(&self) -> usize {
        let counts = self.lights.iter().map(|word| word.count_ones() as usize);
        counts.sum()
    }

    pub fn is_solved(&self) -> bool {
        self.lit() == self.cells()
    }

    /// Toggles a light and its four neighbours. A cell off the board does nothing.
    pub fn press(&mut self, cell: usize) {
        if cell >= self.cells() {
            return;
        }
        let (row, bit) = (cell / self.cols, 1 << (cell % self.cols));
        self.lights[row] ^= self.toggled_in_row(bit);
        if row > 0 {
            self.lights[row - 1] ^= bit;
        }
        if let Some(below) = self.lights.get_mut(row + 1) {
            *below ^= bit;
        }
    }

    pub(super) fn full_row(&self) -> u32 {
        (1 << self.cols) - 1
    }

    /// The lights that these presses toggle in their own row.
    pub(super) fn toggled_in_row(&self, presses: u32) -> u32 {
        (presses ^ presses << 1 ^ presses >> 1) & self.full_row()
    }
}

fn is_light(c: char) -> bool {
    c == '0' || c == '1'
}

impl From<Board> for Vec<String> {
    fn from(board: Board) -> Self {
        board.text_rows().collect()
    }
}

impl TryFrom<Vec<String>> for Board {
    type Error = GridError;

    fn try_from(rows: Vec<String>) -> Result<Self, GridError> {
        Self::from_rows(&grid::lines(&rows.join("\n")), MAX_SOLVED_SIDE)
    }
}
