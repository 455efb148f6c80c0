//! The lights, and what a press does to them.

use arrayvec::ArrayVec;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::variant::{Goal, Variant};
use crate::games::grid::{self, GridError, Line};

/// The longest side of a board that is played.
pub const MAX_SIDE: usize = 14;

/// The longest side of a board that can be held and solved.
const MAX_SOLVED_SIDE: usize = 30;

/// In the order of their digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lamp {
    #[default]
    Off,
    On,
    Half,
}

impl Lamp {
    pub const ALL: [Lamp; 3] = [Lamp::Off, Lamp::On, Lamp::Half];

    pub(super) fn of_digit(digit: char) -> Option<Lamp> {
        Lamp::ALL.get(digit.to_digit(10)? as usize).copied()
    }

    fn digit(self) -> char {
        char::from(b'0' + self as u8)
    }

    fn wanted(variant: Variant) -> Lamp {
        match variant.goal {
            Goal::Lit => Lamp::On,
            Goal::Dark => Lamp::Off,
        }
    }

    fn next(self, variant: Variant) -> Lamp {
        match self {
            Lamp::Off if variant.three_colours => Lamp::Half,
            Lamp::Off | Lamp::Half => Lamp::On,
            Lamp::On => Lamp::Off,
        }
    }

    /// How often it must still change.
    pub(super) fn steps_to_goal(self, variant: Variant) -> usize {
        let cycle = std::iter::successors(Some(self), |lamp| Some(lamp.next(variant)));
        cycle
            .take(variant.colours())
            .take_while(|&lamp| lamp != Lamp::wanted(variant))
            .count()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub struct Board {
    cols: usize,
    lamps: Vec<Lamp>,
}

impl Board {
    /// A board whose lights are all alike. Each side is clamped to 1-30.
    pub fn filled(rows: usize, cols: usize, lamp: Lamp) -> Self {
        let [rows, cols] = [rows, cols].map(|side| side.clamp(1, MAX_SOLVED_SIDE));
        let lamps = vec![lamp; rows * cols];
        Self { cols, lamps }
    }

    /// A random board that can be solved and is not solved yet.
    pub fn scramble(rows: usize, cols: usize, variant: Variant, rng: &mut dyn Rng) -> Self {
        let mut board = Self::filled(rows, cols, Lamp::wanted(variant));
        for cell in 0..board.cells() {
            for _ in 0..rng.random_range(0..variant.colours()) {
                board.press(cell, variant);
            }
        }
        if board.is_solved(variant) {
            board.press(rng.random_range(0..board.cells()), variant);
        }
        board
    }

    pub(super) fn from_rows(rows: &[Line], max_side: usize) -> Result<Self, GridError> {
        let cols = grid::width(rows, |c| Lamp::of_digit(c).is_some(), max_side)?;
        let symbols = rows.iter().flat_map(|row| row.symbols());
        let lamps = symbols.filter_map(|(_, c)| Lamp::of_digit(c)).collect();
        Ok(Self { cols, lamps })
    }

    pub(super) fn text_rows(&self) -> impl Iterator<Item = String> {
        let rows = self.lamps.chunks(self.cols);
        rows.map(|row| row.iter().map(|lamp| lamp.digit()).collect())
    }

    pub fn rows(&self) -> usize {
        self.cells() / self.cols
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn cells(&self) -> usize {
        self.lamps.len()
    }

    pub fn lamps(&self) -> &[Lamp] {
        &self.lamps
    }

    pub fn count(&self, wanted: Lamp) -> usize {
        self.lamps.iter().filter(|&&lamp| lamp == wanted).count()
    }

    pub(super) fn wrong_lamps(&self, variant: Variant) -> usize {
        self.cells() - self.count(Lamp::wanted(variant))
    }

    pub fn is_solved(&self, variant: Variant) -> bool {
        self.lamps.iter().all(|&lamp| lamp == Lamp::wanted(variant))
    }

    /// Changes a light and its neighbours. A cell off the board does nothing.
    pub fn press(&mut self, cell: usize, variant: Variant) {
        if cell < self.cells() {
            for near in self.cross(cell, variant) {
                self.lamps[near] = self.lamps[near].next(variant);
            }
        }
    }

    pub(super) fn take_back(&mut self, cell: usize, variant: Variant) {
        (1..variant.colours()).for_each(|_| self.press(cell, variant));
    }

    /// A cell and its neighbours. On a narrow board that wraps, one that is met twice counts once.
    pub(super) fn cross(&self, cell: usize, variant: Variant) -> ArrayVec<usize, 5> {
        let (row, col) = (cell / self.cols, cell % self.cols);
        let beside = |at: usize, side: usize| {
            let both = [(at + side - 1) % side, (at + 1) % side].into_iter();
            both.filter(move |near| variant.wraps || near.abs_diff(at) == 1)
        };
        let upright = beside(row, self.rows()).map(|row| row * self.cols + col);
        let level = beside(col, self.cols).map(|col| row * self.cols + col);
        let mut cross = ArrayVec::from_iter([cell]);
        for near in upright.chain(level) {
            if !cross.contains(&near) {
                cross.push(near);
            }
        }
        cross
    }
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
