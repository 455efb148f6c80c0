//! Where the mines are.

use rand::Rng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::size::{MAX_SIDE, Size};
use crate::games::grid::{self, GridError};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub struct Layout {
    size: Size,
    mined: Vec<bool>,
    numbers: Vec<u8>,
}

impl Layout {
    /// A layout with a mine in each of these cells of the board.
    pub fn new(size: Size, mines: impl IntoIterator<Item = usize>) -> Self {
        let mut layout = Self {
            size,
            mined: vec![false; size.cells()],
            numbers: vec![0; size.cells()],
        };
        for cell in mines {
            layout.set(cell, true);
        }
        layout
    }

    /// A random layout on which `first` is safe, and is a zero if the mines leave room for that.
    /// At most all the other cells get a mine.
    pub fn random(size: Size, mines: usize, first: usize, rng: &mut dyn Rng) -> Self {
        let mut sites = mine_sites(size, mines, first);
        let (chosen, _) = sites.partial_shuffle(rng, mines);
        Self::new(size, chosen.iter().copied())
    }

    pub(super) fn set(&mut self, cell: usize, mine: bool) {
        if std::mem::replace(&mut self.mined[cell], mine) != mine {
            for near in self.size.neighbours(cell) {
                self.numbers[near] = self.numbers[near] + u8::from(mine) - u8::from(!mine);
            }
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// How many mines there are.
    pub fn mines(&self) -> usize {
        self.mined.iter().filter(|&&mine| mine).count()
    }

    pub fn is_mine(&self, cell: usize) -> bool {
        self.mined[cell]
    }

    /// How many mines touch the cell.
    pub fn number(&self, cell: usize) -> u8 {
        self.numbers[cell]
    }

    /// The cells that a click on a safe cell opens, that cell first. Zeros open their neighbours.
    pub fn flood(&self, cell: usize, is_open: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut reached = vec![false; self.size.cells()];
        self.spread(cell, |cell| {
            !is_open(cell) && !std::mem::replace(&mut reached[cell], true)
        })
    }

    /// Floods from `start` through the cells that `open` reports as newly opened.
    fn spread(&self, start: usize, mut open: impl FnMut(usize) -> bool) -> Vec<usize> {
        let mut opened = Vec::from_iter(open(start).then_some(start));
        let mut next = 0;
        while let Some(&cell) = opened.get(next) {
            if self.is_zero(cell) {
                opened.extend(self.size.neighbours(cell).filter(|&near| open(near)));
            }
            next += 1;
        }
        opened
    }

    fn is_zero(&self, cell: usize) -> bool {
        !self.mined[cell] && self.numbers[cell] == 0
    }

    /// The 3BV: the fewest clicks that clear the board without chording.
    pub fn bbbv(&self) -> usize {
        let mut done = self.mined.clone();
        let mut openings = 0;
        for cell in 0..self.size.cells() {
            if self.is_zero(cell) && !done[cell] {
                self.spread(cell, |cell| !std::mem::replace(&mut done[cell], true));
                openings += 1;
            }
        }
        openings + done.iter().filter(|&&done| !done).count()
    }
}

/// The cells that may get a mine when the game starts with a click on `first`.
pub(super) fn mine_sites(size: Size, mines: usize, first: usize) -> Vec<usize> {
    let cells = 0..size.cells();
    let away: Vec<_> = cells.clone().filter(|&c| !size.touch(c, first)).collect();
    if mines <= away.len() {
        away
    } else {
        cells.filter(|&cell| cell != first).collect()
    }
}

impl From<Layout> for Vec<String> {
    fn from(layout: Layout) -> Self {
        let symbol = |&mine: &bool| if mine { '*' } else { '.' };
        let rows = layout.mined.chunks(layout.size.cols);
        rows.map(|row| row.iter().map(symbol).collect()).collect()
    }
}

impl TryFrom<Vec<String>> for Layout {
    type Error = GridError;

    fn try_from(rows: Vec<String>) -> Result<Self, GridError> {
        let text = rows.join("\n");
        let lines = grid::lines(&text);
        let size = Size {
            rows: lines.len(),
            cols: grid::width(&lines, |c| c == '*' || c == '.', MAX_SIDE)?,
        };
        let symbols = lines.iter().flat_map(|line| line.symbols()).enumerate();
        let mines = symbols.filter_map(|(cell, (_, c))| (c == '*').then_some(cell));
        Ok(Self::new(size, mines))
    }
}
