//! Every way to give some numbers their mines, whatever the total on the board.
//!
//! The ways are paths through a graph with one layer for each group of cells. An edge puts so many
//! mines in its group. Paths that leave every number with the same need meet in one node, which
//! keeps the graph small though the paths are countless.

use std::ops::Range;

use super::budget::{Budget, SolveError};
use super::frontier::{self, Group};
use crate::games::mines::notes::{Known, Notes};

/// Bounds the memory, at 12 bytes an edge.
const MAX_EDGES: usize = 1_500_000;
const MAX_NODES_IN_A_LAYER: usize = 100_000;
const STEPS_PER_EDGE: usize = 12;
const STEPS_PER_NUMBER: usize = 100;

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub mines: u8,
}

pub struct Layer {
    pub group: Group,
    /// The nodes that its edges start from.
    pub nodes: Range<usize>,
    pub edges: Vec<Edge>,
}

/// Every edge lies on a path from the first node to the last.
pub struct Arrangements {
    pub layers: Vec<Layer>,
    pub nodes: usize,
}

impl Arrangements {
    pub fn new(notes: &Notes, numbers: &[usize], budget: &mut Budget) -> Result<Self, SolveError> {
        budget.spend(STEPS_PER_NUMBER * numbers.len())?;
        let mut needs = Needs::new(notes, numbers);
        let mut states = vec![0];
        let mut moves = Vec::new();
        let mut layers = Vec::new();
        let (mut first_node, mut edge_count) = (0, 0);
        for group in frontier::groups(notes, numbers) {
            let nodes = first_node..first_node + states.len();
            needs.serve(&group, states.drain(..).zip(nodes.clone()), &mut moves)?;
            budget.spend(STEPS_PER_EDGE * moves.len())?;
            moves.sort_unstable_by_key(|&(state, _)| state);
            let mut edges = Vec::with_capacity(moves.len());
            for (state, edge) in moves.drain(..) {
                if states.last() != Some(&state) {
                    states.push(state);
                }
                let to = (nodes.end + states.len() - 1) as u32;
                edges.push(Edge { to, ..edge });
            }
            edge_count += edges.len();
            if states.is_empty() {
                return Err(SolveError::Impossible);
            }
            if edge_count > MAX_EDGES || states.len() > MAX_NODES_IN_A_LAYER {
                return Err(SolveError::TooLarge);
            }
            first_node = nodes.end;
            layers.push(Layer {
                group,
                nodes,
                edges,
            });
        }
        let nodes = first_node + 1;
        Ok(Self { layers, nodes }.without_dead_ends())
    }

    fn without_dead_ends(mut self) -> Self {
        let mut alive = vec![false; self.nodes];
        alive[self.nodes - 1] = true;
        for layer in self.layers.iter_mut().rev() {
            layer.edges.retain(|edge| alive[edge.to as usize]);
            for edge in &layer.edges {
                alive[edge.from as usize] = true;
            }
        }
        self
    }

    /// The cells that are safe, or that are mines, in every arrangement.
    pub fn always(&self, known: Known) -> impl Iterator<Item = usize> {
        let is_certain = move |layer: &&Layer| {
            let mines = layer.group.cells.len() * usize::from(known == Known::Mine);
            layer.edges.iter().all(|e| usize::from(e.mines) == mines)
        };
        let layers = self.layers.iter().filter(is_certain);
        layers.flat_map(|layer| layer.group.cells.iter().copied())
    }
}

/// The needs of the half-served numbers, in four bits each.
type State = u128;

struct Need {
    mines: i32,
    /// The number's cells in the layers that are still to come.
    room: i32,
    /// Where its four bits lie in a state.
    shift: Option<u32>,
}

struct Needs {
    numbers: Vec<Need>,
    free_slots: u32,
}

impl Needs {
    fn new(notes: &Notes, numbers: &[usize]) -> Self {
        let need = |&cell: &usize| Need {
            mines: notes.need(cell).unwrap_or(0).clamp(0, 9),
            room: notes.unknown_around(cell).len() as i32,
            shift: None,
        };
        Self {
            numbers: numbers.iter().map(need).collect(),
            free_slots: u32::MAX,
        }
    }

    /// Lists, for each node, the mine counts that the group can take and the states they lead to.
    fn serve(
        &mut self,
        group: &Group,
        nodes: impl Iterator<Item = (State, usize)>,
        moves: &mut Vec<(State, Edge)>,
    ) -> Result<(), SolveError> {
        let cells = group.cells.len() as i32;
        let (mut newcomers, mut one_mine, mut freed): (State, State, u32) = (0, 0, 0);
        let mut limits = arrayvec::ArrayVec::<_, 8>::new();
        for &number in &group.numbers {
            let need = &mut self.numbers[usize::from(number)];
            let shift = match need.shift {
                Some(shift) => shift,
                None if self.free_slots == 0 => return Err(SolveError::TooLarge),
                None => {
                    let shift = 4 * self.free_slots.trailing_zeros();
                    self.free_slots &= self.free_slots - 1;
                    newcomers |= (need.mines as State) << shift;
                    *need.shift.insert(shift)
                }
            };
            need.room -= cells;
            one_mine |= 1 << shift;
            freed |= u32::from(need.room == 0) << (shift / 4);
            limits.push((shift, need.room));
        }
        self.free_slots |= freed;
        for (state, node) in nodes {
            let state = state | newcomers;
            let (mut fewest, mut most) = (0, cells);
            for &(shift, room) in &limits {
                let need = (state >> shift) as i32 & 15;
                (fewest, most) = (fewest.max(need - room), most.min(need));
            }
            moves.extend((fewest..=most).map(|mines| {
                let (from, mines) = (node as u32, mines as u8);
                let edge = Edge { from, to: 0, mines };
                (state - one_mine * State::from(mines), edge)
            }));
        }
        Ok(())
    }
}
