//! The unknown cells that touch a number, in groups, and in an order that makes counting cheap.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use crate::games::mines::notes::Notes;

/// Unknown cells that touch the same numbers, so that only their sum of mines matters.
#[derive(Clone)]
pub struct Group {
    pub cells: ArrayVec<usize, 8>,
    /// Indexes into the list of numbers that the groups were made from.
    pub numbers: ArrayVec<u16, 8>,
}

/// The groups around these numbers, ordered so that few numbers are half served at any time.
pub fn groups(notes: &Notes, numbers: &[usize]) -> Vec<Group> {
    let groups = unordered(notes, numbers);
    let mut walk = Walk {
        groups: &groups,
        pending: vec![ArrayVec::new(); numbers.len()],
    };
    for (index, group) in groups.iter().enumerate() {
        for &number in &group.numbers {
            walk.pending[usize::from(number)].push(index);
        }
    }
    let mut chains = Vec::new();
    for number in 0..numbers.len() {
        if !walk.pending[number].is_empty() {
            chains.push(walk.chain_from(walk.farthest_from(number)));
        }
    }
    // The range of mines so far widens with every chain, so the costliest goes first.
    chains.sort_by_key(|chain| Reverse(chain.len()));
    let order = chains.into_iter().flatten();
    order.map(|index| groups[index].clone()).collect()
}

fn unordered(notes: &Notes, numbers: &[usize]) -> Vec<Group> {
    let mut touches = Vec::new();
    for (&number, index) in numbers.iter().zip(0..) {
        touches.extend(notes.unknown_around(number).map(|cell| (cell, index)));
    }
    touches.sort_unstable();
    let mut cells: Vec<(ArrayVec<u16, 8>, usize)> = touches
        .chunk_by(|a, b| a.0 == b.0)
        .map(|same| (same.iter().map(|touch| touch.1).collect(), same[0].0))
        .collect();
    cells.sort_unstable();
    let group = |alike: &[(ArrayVec<u16, 8>, usize)]| Group {
        cells: alike.iter().map(|cell| cell.1).collect(),
        numbers: alike[0].0.clone(),
    };
    cells.chunk_by(|a, b| a.0 == b.0).map(group).collect()
}

struct Walk<'a> {
    groups: &'a [Group],
    /// For each number, its groups that have no place in the order yet.
    pending: Vec<ArrayVec<usize, 8>>,
}

impl Walk<'_> {
    fn numbers(&self, group: usize) -> impl Iterator<Item = usize> + use<'_> {
        self.groups[group].numbers.iter().map(|&n| usize::from(n))
    }

    /// An end of the chain of numbers that `start` belongs to.
    fn farthest_from(&self, start: usize) -> usize {
        let mut seen = vec![false; self.pending.len()];
        seen[start] = true;
        let mut queue = vec![start];
        let mut next = 0;
        while let Some(&number) = queue.get(next) {
            let linked = self.pending[number].iter().flat_map(|&g| self.numbers(g));
            queue.extend(linked.filter(|&other| !std::mem::replace(&mut seen[other], true)));
            next += 1;
        }
        queue[next - 1]
    }

    /// Takes the groups linked to `start`, each time one that finishes most and starts fewest
    /// numbers. Ties go to the number that has waited longest.
    fn chain_from(&mut self, start: usize) -> Vec<usize> {
        let mut chain = Vec::new();
        let mut started = vec![false; self.pending.len()];
        started[start] = true;
        let mut waiting = vec![start];
        loop {
            let growth = |&group: &usize| -> i32 {
                let change =
                    |n: usize| i32::from(!started[n]) - i32::from(self.pending[n].len() == 1);
                self.numbers(group).map(change).sum()
            };
            let choices = waiting.iter().flat_map(|&number| &self.pending[number]);
            let Some(group) = choices.copied().min_by_key(growth) else {
                return chain;
            };
            chain.push(group);
            for number in self.groups[group].numbers.iter().map(|&n| usize::from(n)) {
                self.pending[number].retain(|other| *other != group);
                if !std::mem::replace(&mut started[number], true) {
                    waiting.push(number);
                }
            }
            waiting.retain(|&number| !self.pending[number].is_empty());
        }
    }
}
