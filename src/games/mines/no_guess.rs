//! Boards that logic alone clears.
//!
//! A random board is played with the two simple rules, and a mine is moved wherever the play is
//! stuck. A move between two unknown cells spoils no earlier step: a step leaves unknown only the
//! cells that its two numbers share, and a mine there adds to both. So the play can go on, and has
//! to start again only when a decided cell changes.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::layout::{Layout, mine_sites};
use super::notes::{Known, Notes};
use super::size::Size;

/// The work allowed, in cells looked at.
const BUDGET: usize = 40_000_000;

/// A small board has few layouts to try, and gets only a part of the budget.
const BUDGET_PER_CELL: usize = 200_000;

/// How many swaps in a row may bring no new step before the play starts again.
const MAX_IDLE_SWAPS: usize = 30;

/// A layout that can be cleared from `first` without a guess, or `None` if none was found within
/// the work budget. The first click is as in [`Layout::random`].
pub fn no_guess(size: Size, mines: usize, first: usize, rng: &mut dyn Rng) -> Option<Layout> {
    let mut generator = Generator {
        layout: Layout::random(size, mines, first, rng),
        sites: mine_sites(size, mines, first),
        first,
        work: 0,
        rng,
    };
    while generator.work < BUDGET.min(BUDGET_PER_CELL * size.cells()) {
        if generator.clears() {
            return Some(generator.layout);
        }
    }
    None
}

struct Generator<'a> {
    layout: Layout,
    sites: Vec<usize>,
    first: usize,
    work: usize,
    rng: &'a mut dyn Rng,
}

impl Generator<'_> {
    /// Plays from the first click and mends the layout on the way. After a failure, the layout
    /// has changed so that the next try may do better.
    fn clears(&mut self) -> bool {
        let size = self.layout.size();
        let mut notes = Notes::blank(size, self.layout.mines());
        notes.mark(self.first, Known::Safe);
        notes.show(self.first, self.layout.number(self.first));
        self.work += 8 * size.cells() + 100;
        let mut idle_swaps = 0;
        loop {
            while let Some(step) = notes.advance() {
                for cell in step.safe {
                    notes.show(cell, self.layout.number(cell));
                }
                idle_swaps = 0;
            }
            let left = notes.mines_left();
            if left == 0 || left == notes.unknown_cells() as isize {
                return true;
            }
            self.work += size.cells() + 20;
            idle_swaps += 1;
            if idle_swaps > MAX_IDLE_SWAPS || !self.swap_unknown(&mut notes) {
                self.swap_decided(&notes);
                return false;
            }
        }
    }

    /// Swaps a cell beside a number with an unknown cell of the other kind.
    fn swap_unknown(&mut self, notes: &mut Notes) -> bool {
        let (mut border, mut unknown) = (Vec::new(), Vec::new());
        for &cell in &self.sites {
            if notes.known(cell) == Known::Nothing {
                unknown.push(cell);
                if notes.numbers_around(cell).next().is_some() {
                    border.push(cell);
                }
            }
        }
        let Some(swapped) = self.swap(&border, unknown) else {
            return false;
        };
        for near in swapped
            .into_iter()
            .flat_map(|c| self.layout.size().neighbours(c))
        {
            if notes.number(near).is_some() {
                notes.show(near, self.layout.number(near));
            }
        }
        true
    }

    /// Swaps an unknown cell, or a mine that shuts it in, with any cell of the other kind.
    fn swap_decided(&mut self, notes: &Notes) {
        let is_in_the_way = |&cell: &usize| match notes.known(cell) {
            Known::Nothing => true,
            Known::Mine => notes.unknown_around(cell).len() > 0,
            Known::Safe => false,
        };
        let stuck: Vec<_> = self.sites.iter().copied().filter(is_in_the_way).collect();
        self.swap(&stuck, self.sites.clone());
    }

    fn swap(&mut self, cells: &[usize], mut partners: Vec<usize>) -> Option<[usize; 2]> {
        let &cell = cells.choose(self.rng)?;
        let was_mine = self.layout.is_mine(cell);
        partners.retain(|&partner| self.layout.is_mine(partner) != was_mine);
        let &partner = partners.choose(self.rng)?;
        self.layout.set(cell, !was_mine);
        self.layout.set(partner, was_mine);
        Some([cell, partner])
    }
}
