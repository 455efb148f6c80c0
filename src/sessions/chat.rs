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
    /// Whether the name is an account's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_account: bool,
}

#[derive(Default)]
pub struct Chat {
    pub(super) shown: VecDeque<Line>,
    /// These seats are shown only their own lines.
    pub muted: Seats,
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

    pub(super) fn swap_seats(&mut self) {
        self.shown
            .iter_mut()
            .for_each(|line| line.seats = line.seats.swapped());
        self.counts = self
            .counts
            .drain()
            .map(|(seats, count)| (seats.swapped(), count))
            .collect();
        self.muted = self.muted.swapped();
    }

    pub fn shown_to(&self, reader: Seats) -> impl Iterator<Item = &Line> {
        self.shown
            .iter()
            .filter(move |line| self.reaches(line.seats, reader))
    }

    /// Those that are no longer shown count too.
    pub fn lines_said_to(&self, reader: Seats) -> usize {
        let heard = self
            .counts
            .iter()
            .filter(|(seats, _)| self.reaches(**seats, reader));
        heard.map(|(_, count)| count).sum()
    }

    fn reaches(&self, speaker: Seats, reader: Seats) -> bool {
        speaker == reader || !self.muted.overlaps(reader)
    }

    pub(super) fn is_full_for(&self, seats: Seats) -> bool {
        self.counts.get(&seats) >= Some(&MOST_LINES)
    }
}
