//! Counts the layouts that fit a position, and those among them with a mine in each cell.

use std::ops::Range;

use super::arrangements::{Arrangements, Edge, Layer};
use super::budget::{Budget, SolveError};
use super::count::Count;
use crate::games::mines::notes::{Known, Notes};

/// Bounds the memory, at 16 bytes a count.
const MAX_COUNTS: usize = 3_000_000;

pub struct Tally {
    /// The chance of a mine in each cell, and 0 in an open one.
    pub chances: Vec<f64>,
    pub layouts: Count,
    pub arrangements: Arrangements,
    /// The unknown cells that touch no number.
    pub floating: Vec<usize>,
    /// The ways to finish a layout from each node.
    ways: Table,
}

impl Tally {
    pub fn new(notes: &Notes, budget: &mut Budget) -> Result<Self, SolveError> {
        let cells = notes.size().cells();
        budget.spend(2 * cells)?;
        let left = usize::try_from(notes.mines_left()).map_err(|_| SolveError::Impossible)?;
        if left > notes.unknown_cells() || !notes.numbers_fit() {
            return Err(SolveError::Impossible);
        }
        let arrangements = Arrangements::new(notes, &Vec::from_iter(notes.active()), budget)?;
        let mut is_floating: Vec<_> = (0..cells)
            .map(|c| notes.known(c) == Known::Nothing)
            .collect();
        for &cell in arrangements.layers.iter().flat_map(|l| &l.group.cells) {
            is_floating[cell] = false;
        }
        let is_mine = |cell| f64::from(notes.known(cell) == Known::Mine);
        let mut tally = Self {
            chances: (0..cells).map(is_mine).collect(),
            layouts: Count::ZERO,
            floating: (0..cells).filter(|&cell| is_floating[cell]).collect(),
            ways: Table::ways_to_reach(&arrangements, left, budget)?,
            arrangements,
        };
        tally.finish_floating(left);
        if tally.layouts.is_zero() {
            return Err(SolveError::Impossible);
        }
        for layer in tally.arrangements.layers.iter().rev() {
            let chance = tally.ways.turn_back(layer);
            for &cell in &layer.group.cells {
                tally.chances[cell] = chance;
            }
        }
        Ok(tally)
    }

    /// Puts the mines that each arrangement leaves over into the floating cells.
    fn finish_floating(&mut self, left: usize) {
        let last = self.arrangements.nodes - 1;
        let binomials = Count::binomials(self.floating.len(), left);
        let mut odds = Odds::NONE;
        for used in self.ways.spans[last].clone() {
            let reached = self.ways.index(last, used);
            let finish = binomials.get(left - used).copied().unwrap_or(Count::ZERO);
            let layouts = std::mem::replace(&mut self.ways.counts[reached], finish) * finish;
            self.layouts += layouts;
            odds.add(layouts, left - used, self.floating.len());
        }
        for &cell in &self.floating {
            self.chances[cell] = odds.chance();
        }
    }

    /// Whether some layout passes through this node with so many mines used before it.
    pub fn can_finish(&self, node: usize, used: usize) -> bool {
        let ways = &self.ways;
        ways.spans[node].contains(&used) && !ways.counts[ways.index(node, used)].is_zero()
    }
}

/// Mines and safe cells in a group, summed over layouts. With both at hand, a chance that is
/// merely tiny is never taken for a certainty.
struct Odds {
    mined: Count,
    safe: Count,
}

impl Odds {
    const NONE: Self = Self {
        mined: Count::ZERO,
        safe: Count::ZERO,
    };

    fn add(&mut self, layouts: Count, mines: usize, cells: usize) {
        self.mined += layouts * mines as f64;
        self.safe += layouts * cells.saturating_sub(mines) as f64;
    }

    fn chance(&self) -> f64 {
        if self.mined.is_zero() || self.safe.is_zero() {
            return f64::from(self.safe.is_zero());
        }
        let mut all = self.mined;
        all += self.safe;
        let chance = self.mined.over(all);
        chance.clamp(f64::MIN_POSITIVE, 1.0_f64.next_down())
    }
}

/// A count for each node and each number of mines that can be used before it.
struct Table {
    spans: Vec<Range<usize>>,
    starts: Vec<usize>,
    counts: Vec<Count>,
}

impl Table {
    fn ways_to_reach(
        graph: &Arrangements,
        left: usize,
        budget: &mut Budget,
    ) -> Result<Self, SolveError> {
        let mut spans = vec![0..0; graph.nodes];
        spans[0] = 0..1;
        for edge in graph.layers.iter().flat_map(|layer| &layer.edges) {
            let (from, mines) = (&spans[edge.from as usize], usize::from(edge.mines));
            budget.spend(2 * from.len())?;
            let reach = from.start + mines..(from.end + mines).min(left + 1);
            let to = &mut spans[edge.to as usize];
            if Range::is_empty(to) {
                *to = if reach.is_empty() { 0..0 } else { reach };
            } else if !reach.is_empty() {
                *to = to.start.min(reach.start)..to.end.max(reach.end);
            }
        }
        let mut starts = vec![0];
        for (node, span) in spans.iter().enumerate() {
            starts.push(starts[node] + span.len());
        }
        if starts[graph.nodes] > MAX_COUNTS {
            return Err(SolveError::TooLarge);
        }
        let counts = vec![Count::ZERO; starts[graph.nodes]];
        let mut table = Self {
            spans,
            starts,
            counts,
        };
        table.counts[0] = Count::ONE;
        for layer in &graph.layers {
            for edge in &layer.edges {
                let choices = choices(layer, edge);
                for (from, to) in table.along(edge) {
                    let ways = table.counts[from] * choices;
                    table.counts[to] += ways;
                }
            }
        }
        Ok(table)
    }

    fn index(&self, node: usize, used: usize) -> usize {
        self.starts[node] + used - self.spans[node].start
    }

    /// The indexes of the counts that an edge joins.
    fn along(&self, edge: &Edge) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (from, to) = (edge.from as usize, edge.to as usize);
        let arrives = self.spans[from].start + usize::from(edge.mines);
        let first = self.starts[to] + arrives.saturating_sub(self.spans[to].start);
        (self.starts[from]..self.starts[from + 1]).zip(first..self.starts[to + 1])
    }

    /// Replaces the ways to reach a layer's nodes by the ways to finish from them, and gives the
    /// chance of a mine in its group. The later layers are turned already.
    fn turn_back(&mut self, layer: &Layer) -> f64 {
        let place = self.starts[layer.nodes.start]..self.starts[layer.nodes.end];
        let mut finishes = vec![Count::ZERO; place.len()];
        let mut odds = Odds::NONE;
        for edge in &layer.edges {
            let choices = choices(layer, edge);
            let mut layouts = Count::ZERO;
            for (from, to) in self.along(edge) {
                let ways = self.counts[to] * choices;
                finishes[from - place.start] += ways;
                layouts += self.counts[from] * ways;
            }
            odds.add(layouts, edge.mines.into(), layer.group.cells.len());
        }
        self.counts[place].copy_from_slice(&finishes);
        odds.chance()
    }
}

/// The ways to place an edge's mines in its group.
fn choices(layer: &Layer, edge: &Edge) -> f64 {
    let cells = layer.group.cells.len() as u32;
    f64::from((0..u32::from(edge.mines)).fold(1, |ways, i| ways * (cells - i) / (i + 1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_layout_in_countless_is_not_taken_for_none() {
        let countless = Count::binomials(2500, 1250)[1250];
        for usual in [0, 1] {
            let mut odds = Odds::NONE;
            odds.add(countless, usual, 1);
            assert_eq!(odds.chance(), usual as f64);
            odds.add(Count::ONE, 1 - usual, 1);
            assert!(0.0 < odds.chance() && odds.chance() < 1.0);
        }
    }
}
