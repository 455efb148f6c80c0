//! What the players of a game write to each other.

use std::collections::{HashMap, VecDeque};

use serde::{Deserialize, Serialize};

use crate::games::Seats;

const LINES_SHOWN: usize = 50;
/// For each seat, so that one player cannot silence the other.
pub(super) const MOST_LINES: usize = 1_000;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Line {
    pub name: String,
    pub seats: Seats,
    pub text: String,
}

#[derive(Default)]
pub struct Chat {
    pub shown: VecDeque<Line>,
    counts: HashMap<Seats, usize>,
}

impl Chat {
    pub(super) fn add(&mut self, line: Line) {
        *self.counts.entry(line.seats).or_default() += 1;
        if self.shown.len() == LINES_SHOWN {
            self.shown.pop_front();
        }
        self.shown.push_back(line);
    }

    /// Those that are no longer shown count too.
    pub fn lines_said(&self) -> usize {
        self.counts.values().sum()
    }

    pub(super) fn is_full_for(&self, seats: Seats) -> bool {
        self.counts.get(&seats) >= Some(&MOST_LINES)
    }
}
