//! Perfect play, once so few layouts fit that all of them can be listed.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::budget::{Budget, SolveError};
use super::count::Count;
use super::tally::Tally;
use crate::games::mines::notes::Notes;

const MAX_LAYOUTS: f64 = 2000.0;
const BUDGET: usize = 20_000_000;

/// The mines of a layout, as one bit for each unknown cell.
type Mines = u128;

/// What a cell shows, in place of a number, when it holds a mine.
const MINE: u8 = 9;

/// The guess that wins in the most layouts, if the search is small enough.
pub fn best(notes: &Notes, tally: &Tally) -> Option<usize> {
    let cells: Vec<_> = notes.unknown().collect();
    if cells.len() > Mines::BITS as usize || tally.layouts.over(Count::ONE) > MAX_LAYOUTS {
        return None;
    }
    let bit = |cell: usize| cells.binary_search(&cell).map_or(0, |index| 1 << index);
    let layouts = list_layouts(tally, notes.mines_left().unsigned_abs(), bit);
    let shown_by = |&cell: &usize| {
        let (own, around) = (
            bit(cell),
            notes.unknown_around(cell).map(bit).sum::<Mines>(),
        );
        let shown = |mines: &Mines| match mines & own {
            0 => (mines & around).count_ones() as u8,
            _ => MINE,
        };
        layouts.iter().map(shown).collect()
    };
    let mut search = Search {
        shown: cells.iter().map(shown_by).collect(),
        solved: HashMap::new(),
        budget: Budget(BUDGET),
    };
    let all_layouts = Vec::from_iter(0..layouts.len() as u16);
    let all_cells = Vec::from_iter(0..cells.len());
    let (_, index) = search.best(&all_layouts, &all_cells).ok()?;
    Some(cells[index?])
}

fn list_layouts(tally: &Tally, left: usize, bit: impl Fn(usize) -> Mines) -> Vec<Mines> {
    let bits = |cells: &[usize]| Vec::from_iter(cells.iter().map(|&cell| bit(cell)));
    let used = |mines: Mines| mines.count_ones() as usize;
    let mut paths: Vec<(u32, Mines)> = vec![(0, 0)];
    for layer in &tally.arrangements.layers {
        let group = bits(&layer.group.cells);
        for (node, mines) in std::mem::take(&mut paths) {
            for edge in layer.edges.iter().filter(|edge| edge.from == node) {
                let more = usize::from(edge.mines);
                if tally.can_finish(edge.to as usize, used(mines) + more) {
                    choose(&group, more, mines, &mut |all| paths.push((edge.to, all)));
                }
            }
        }
    }
    let floating = bits(&tally.floating);
    let mut layouts = Vec::new();
    for (_, mines) in paths {
        choose(&floating, left - used(mines), mines, &mut |all| {
            layouts.push(all)
        });
    }
    layouts
}

/// Visits `chosen` joined with every choice of `count` of the `bits`.
fn choose(bits: &[Mines], count: usize, chosen: Mines, visit: &mut dyn FnMut(Mines)) {
    if count == 0 {
        return visit(chosen);
    }
    for last in count - 1..bits.len() {
        choose(&bits[..last], count - 1, chosen | bits[last], visit);
    }
}

struct Search {
    /// What each cell shows in each layout, not counting the mines that are marked.
    shown: Vec<Vec<u8>>,
    solved: HashMap<Vec<u16>, usize>,
    budget: Budget,
}

impl Search {
    /// In how many of these layouts perfect play wins.
    fn wins(&mut self, layouts: &[u16], cells: &[usize]) -> Result<usize, SolveError> {
        if layouts.len() == 1 {
            return Ok(1);
        }
        if let Some(&wins) = self.solved.get(layouts) {
            return Ok(wins);
        }
        let (wins, _) = self.best(layouts, cells)?;
        self.solved.insert(layouts.to_vec(), wins);
        Ok(wins)
    }

    /// The most wins, and the cell to open for them. There is none if no cell can tell anything:
    /// then any play wins in just one layout.
    fn best(
        &mut self,
        layouts: &[u16],
        cells: &[usize],
    ) -> Result<(usize, Option<usize>), SolveError> {
        self.budget.spend(100 + layouts.len() * cells.len())?;
        let mut telling = Vec::new();
        for &cell in cells {
            let (mut numbers, mut safe) = (0_u16, 0);
            for &layout in layouts {
                let shown = self.shown[cell][usize::from(layout)];
                numbers |= 1 << shown;
                safe += usize::from(shown != MINE);
            }
            if (numbers & !(1 << MINE)).count_ones() > 1 {
                telling.push((safe, cell));
            }
        }
        telling.sort_by_key(|&(safe, _)| Reverse(safe));
        let cells: Vec<_> = telling.iter().map(|&(_, cell)| cell).collect();
        let mut best = (1, None);
        for (safe, cell) in telling {
            if safe <= best.0 {
                break;
            }
            let mut hope = safe;
            for part in self.split(layouts, cell)? {
                if hope > best.0 && !part.is_empty() {
                    hope -= part.len() - self.wins(&part, &cells)?;
                }
            }
            if hope > best.0 {
                best = (hope, Some(cell));
            }
            // To open a safe cell is never a mistake.
            if safe == layouts.len() {
                break;
            }
        }
        Ok(best)
    }

    /// The layouts in which a cell is safe, by the number that it shows.
    fn split(
        &mut self,
        layouts: &[u16],
        cell: usize,
    ) -> Result<[Vec<u16>; MINE as usize], SolveError> {
        self.budget.spend(50 + 4 * layouts.len())?;
        let mut parts: [Vec<u16>; MINE as usize] = Default::default();
        for &layout in layouts {
            if let Some(part) = parts.get_mut(usize::from(self.shown[cell][usize::from(layout)])) {
                part.push(layout);
            }
        }
        Ok(parts)
    }
}
