//! A careful player's pencil marks, and the two rules that add to them: one number alone, and two
//! numbers that overlap.

use super::position::Position;
use super::size::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    Nothing,
    Safe,
    Mine,
}

/// Some of the cells around `centre`.
#[derive(Clone, Copy)]
pub struct Patch {
    centre: usize,
    cols: usize,
    bits: u32,
}

// A patch is three rows of three bits. The rows lie eight bits apart, so that a shift lays the
// patch of one number over that of another.
const RING: u32 = 0x07_05_07;
const LAST_BIT: u32 = 18;

impl Iterator for Patch {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let bit = (self.bits != 0).then(|| self.bits.trailing_zeros() as usize)?;
        self.bits &= self.bits - 1;
        Some(self.centre + bit / 8 * self.cols + bit % 8 - self.cols - 1)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.bits.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Patch {}

/// One use of a rule.
#[derive(Clone, Copy)]
pub struct Step {
    /// The number around which `mines` lie.
    pub filled: usize,
    /// The number around which `safe` cells lie: the same cell, if one number is enough.
    pub cleared: usize,
    pub mines: Patch,
    pub safe: Patch,
}

#[derive(Clone, Copy)]
struct Note {
    known: Known,
    number: Option<u8>,
    mines_near: u8,
    /// Whether the cell waits in `Notes::for_single` and in `Notes::for_pairs`.
    waiting: (bool, bool),
    on_board: u32,
    unknown: u32,
}

#[derive(Clone)]
pub struct Notes {
    size: Size,
    cells: Vec<Note>,
    mines_left: isize,
    unknown_cells: usize,
    /// The numbers that have changed since each rule last looked at them.
    for_single: Vec<usize>,
    for_pairs: Vec<usize>,
}

impl Notes {
    pub fn blank(size: Size, mines: usize) -> Self {
        let mut cells = Vec::with_capacity(size.cells());
        let unless = |at_edge: bool, beyond: u32| if at_edge { !beyond } else { RING };
        for row in 0..size.rows {
            let ring = RING & unless(row == 0, 0x07) & unless(row + 1 == size.rows, 0x07_00_00);
            cells.extend((0..size.cols).map(|col| {
                let ring = ring & unless(col == 0, 0x01_01_01);
                let ring = ring & unless(col + 1 == size.cols, 0x04_04_04);
                Note {
                    known: Known::Nothing,
                    number: None,
                    mines_near: 0,
                    waiting: (false, false),
                    on_board: ring,
                    unknown: ring,
                }
            }));
        }
        Self {
            size,
            cells,
            mines_left: mines.try_into().unwrap_or(isize::MAX),
            unknown_cells: size.cells(),
            for_single: Vec::new(),
            for_pairs: Vec::new(),
        }
    }

    pub fn of(position: &Position) -> Self {
        let mut notes = Self::blank(position.size, position.mines);
        let open = position.open.iter().zip(0..position.size.cells());
        let numbers = open.filter_map(|(number, cell)| Some((cell, (*number)?)));
        // With the numbers put in last, only those that touch a hidden cell have to wait.
        for (cell, _) in numbers.clone() {
            notes.mark(cell, Known::Safe);
        }
        for (cell, number) in numbers {
            notes.show(cell, number);
        }
        notes
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn known(&self, cell: usize) -> Known {
        self.cells[cell].known
    }

    pub fn number(&self, cell: usize) -> Option<u8> {
        self.cells[cell].number
    }

    /// The mines that are not marked. Below zero only in an impossible position.
    pub fn mines_left(&self) -> isize {
        self.mines_left
    }

    pub fn unknown_cells(&self) -> usize {
        self.unknown_cells
    }

    pub fn unknown(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&cell| self.known(cell) == Known::Nothing)
    }

    pub fn around(&self, cell: usize) -> Patch {
        self.patch(cell, self.cells[cell].on_board)
    }

    pub fn unknown_around(&self, cell: usize) -> Patch {
        self.patch(cell, self.cells[cell].unknown)
    }

    pub fn numbers_around(&self, cell: usize) -> impl Iterator<Item = usize> {
        let around = self.around(cell);
        around.filter(|&near| self.number(near).is_some())
    }

    pub fn mines_around(&self, cell: usize) -> impl Iterator<Item = usize> {
        let around = self.around(cell);
        around.filter(|&near| self.known(near) == Known::Mine)
    }

    /// The mines that an open cell still lacks.
    pub fn need(&self, cell: usize) -> Option<i32> {
        let note = self.cells[cell];
        Some(i32::from(note.number?) - i32::from(note.mines_near))
    }

    /// Whether the cell is a number that touches an unknown cell.
    pub fn is_active(&self, cell: usize) -> bool {
        self.cells[cell].unknown != 0 && self.cells[cell].number.is_some()
    }

    pub fn active(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&cell| self.is_active(cell))
    }

    /// Whether every number, taken alone, can still get its mines.
    pub fn numbers_fit(&self) -> bool {
        (0..self.cells.len()).all(|cell| {
            let room = 0..=self.unknown_around(cell).len() as i32;
            self.need(cell).is_none_or(|need| room.contains(&need))
        })
    }

    fn patch(&self, centre: usize, bits: u32) -> Patch {
        let cols = self.size.cols;
        Patch { centre, cols, bits }
    }

    /// Marks an unknown cell as safe or as a mine.
    pub fn mark(&mut self, cell: usize, known: Known) {
        let is_mine = known == Known::Mine;
        self.cells[cell].known = known;
        self.unknown_cells -= 1;
        self.mines_left -= isize::from(is_mine);
        let mut bits = self.cells[cell].on_board;
        for near in self.around(cell) {
            self.cells[near].unknown &= !(1 << (LAST_BIT - bits.trailing_zeros()));
            self.cells[near].mines_near += u8::from(is_mine);
            self.look_again(near);
            bits &= bits - 1;
        }
    }

    /// Writes the number into a cell that is marked safe.
    pub fn show(&mut self, cell: usize, number: u8) {
        self.cells[cell].number = Some(number);
        self.look_again(cell);
    }

    fn look_again(&mut self, cell: usize) {
        if self.is_active(cell) {
            let waiting = std::mem::replace(&mut self.cells[cell].waiting, (true, true));
            if !waiting.0 {
                self.for_single.push(cell);
            }
            if !waiting.1 {
                self.for_pairs.push(cell);
            }
        }
    }

    /// A number that has all its mines, or only as many unknown cells as it lacks mines.
    pub fn single(&self, cell: usize) -> Option<Step> {
        let unknown = self.cells[cell].unknown;
        let (mines, safe) = match self.need(cell).filter(|_| unknown != 0)? {
            0 => (0, unknown),
            need if need == unknown.count_ones() as i32 => (unknown, 0),
            _ => return None,
        };
        Some(self.step((cell, mines), (cell, safe)))
    }

    /// The steps that an active number makes together with one other.
    pub fn pairs(&self, cell: usize) -> impl Iterator<Item = Step> {
        let Size { rows, cols } = self.size;
        let (row, col) = (cell / cols, cell % cols);
        let within_two = |at: usize, end: usize| at.saturating_sub(2)..end.min(at + 3);
        within_two(row, rows).flat_map(move |r| {
            within_two(col, cols).filter_map(move |c| {
                let shift = (r + 2 - row) * 8 + (c + 2 - col);
                self.pair(cell, r * cols + c, shift as u32)
            })
        })
    }

    /// If one number lacks as many more mines than the other as it has cells of its own, those
    /// cells are all mines, and the other's own cells are all safe.
    fn pair(&self, a: usize, b: usize, shift: u32) -> Option<Step> {
        let excess = self.need(a)? - self.need(b)?;
        let near_a = u64::from(self.cells[a].unknown) << LAST_BIT;
        let near_b = u64::from(self.cells[b].unknown) << shift;
        if near_a & near_b == 0 || near_a == near_b {
            return None;
        }
        let own_a = (a, ((near_a & !near_b) >> LAST_BIT) as u32);
        let own_b = (b, ((near_b & !near_a) >> shift) as u32);
        if excess == own_a.1.count_ones() as i32 {
            Some(self.step(own_a, own_b))
        } else if -excess == own_b.1.count_ones() as i32 {
            Some(self.step(own_b, own_a))
        } else {
            None
        }
    }

    fn step(&self, (filled, mines): (usize, u32), (cleared, safe): (usize, u32)) -> Step {
        Step {
            filled,
            cleared,
            mines: self.patch(filled, mines),
            safe: self.patch(cleared, safe),
        }
    }

    /// Makes the marks of one more step, if either rule gives one.
    pub fn advance(&mut self) -> Option<Step> {
        let step = self.next_step()?;
        for cell in step.mines {
            self.mark(cell, Known::Mine);
        }
        for cell in step.safe {
            self.mark(cell, Known::Safe);
        }
        Some(step)
    }

    fn next_step(&mut self) -> Option<Step> {
        while let Some(cell) = self.for_single.pop() {
            self.cells[cell].waiting.0 = false;
            if let Some(step) = self.single(cell) {
                return Some(step);
            }
        }
        // A number goes on waiting until it has no partner left.
        while let Some(&cell) = self.for_pairs.last() {
            if self.is_active(cell)
                && let Some(step) = self.pairs(cell).next()
            {
                return Some(step);
            }
            self.cells[cell].waiting.1 = false;
            self.for_pairs.pop();
        }
        None
    }

    /// The notes with every mark that the two rules give.
    pub fn settled(mut self) -> Self {
        while self.advance().is_some() {}
        self
    }
}
