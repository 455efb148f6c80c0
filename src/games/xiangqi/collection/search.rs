//! The games of a list that match, and what was played next in them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::board::Board;
use super::entry::Entry;
use super::text::push_plain;
use crate::games::xiangqi::{Move, Position, Score};

pub struct Search {
    /// Each word must be in a player's name, the event or the opening.
    pub text: String,
    pub position: Option<Position>,
    pub only_broken: bool,
}

/// A game by its place in the list, and the ply at which it first reaches the position.
#[derive(Clone, Copy)]
pub struct Hit {
    pub game: usize,
    pub ply: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// Those with no result too.
    pub games: usize,
    pub red_wins: usize,
    pub draws: usize,
    pub black_wins: usize,
}

pub struct Found {
    pub hits: Vec<Hit>,
    /// The most played first. A game that repeats the position counts once.
    pub next_moves: Vec<(Move, Tally)>,
}

impl Search {
    pub fn run(&self, list: &[Entry]) -> Found {
        let wanted = self.position.as_ref().map(Board::of);
        let mut matches_text = self.text_matcher();
        let (mut hits, mut tallies) = (Vec::new(), BTreeMap::<Move, Tally>::new());
        for (game, entry) in list.iter().enumerate() {
            let reached = match (&wanted, &entry.fault) {
                (_, None) if self.only_broken => None,
                (None, _) => Some((0, None)),
                (Some(wanted), None) => entry.start().reaches(wanted, entry.moves()),
                (Some(_), Some(_)) => None,
            };
            let Some((ply, next)) = reached.filter(|_| matches_text(entry)) else {
                continue;
            };
            hits.push(Hit { game, ply });
            if let Some(next) = next {
                tallies.entry(next).or_default().add(entry.result);
            }
        }
        let mut next_moves = Vec::from_iter(tallies);
        next_moves.sort_by_key(|(_, tally)| Reverse(tally.games));
        Found { hits, next_moves }
    }

    fn text_matcher(&self) -> impl FnMut(&Entry) -> bool {
        let mut plain = String::new();
        push_plain(&mut plain, &self.text);
        let words = Vec::from_iter(plain.split_whitespace().map(String::from));
        move |entry| {
            if words.is_empty() {
                return true;
            }
            plain.clear();
            for text in [&entry.red, &entry.black, &entry.event, &entry.opening] {
                push_plain(&mut plain, text);
                plain.push(' ');
            }
            words.iter().all(|word| plain.contains(word))
        }
    }
}

impl Tally {
    fn add(&mut self, result: Option<Score>) {
        self.games += 1;
        match result {
            Some(Score::RedWins) => self.red_wins += 1,
            Some(Score::Draw) => self.draws += 1,
            Some(Score::BlackWins) => self.black_wins += 1,
            None => {}
        }
    }
}
