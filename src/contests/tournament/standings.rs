//! What the results add up to.

use std::cmp::Reverse;
use std::fmt;

use super::event::{Attendance, System};
use super::state::Tournament;
use crate::games::xiangqi::Side;

/// In quarters, since Sonneborn-Berger halves a half.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(pub(super) usize);

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0 as f64 / 4.0)
    }
}

/// What one entrant did in one round.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Turn {
    Absent,
    Bye(Points),
    /// It has no points while it is being played.
    Game {
        board: usize,
        opponent: usize,
        side: Side,
        points: Option<Points>,
    },
}

#[derive(Clone, Default)]
pub struct Standing {
    pub entrant: usize,
    /// From 1. Those whom nothing parts share one.
    pub place: usize,
    pub points: Points,
    pub buchholz: Points,
    pub sonneborn_berger: Points,
    pub turns: Vec<Turn>,
}

impl Standing {
    /// Each with the side that was played.
    pub(super) fn opponents(&self) -> impl Iterator<Item = (usize, Side)> {
        self.turns.iter().filter_map(|turn| match *turn {
            Turn::Game { opponent, side, .. } => Some((opponent, side)),
            _ => None,
        })
    }

    pub(super) fn first_round(&self) -> Option<usize> {
        self.turns.iter().position(|turn| *turn != Turn::Absent)
    }

    fn merit(&self) -> [Points; 3] {
        [self.points, self.buchholz, self.sonneborn_berger]
    }
}

impl Tournament {
    /// One for each entrant, in the order of entry, with no places yet.
    pub(super) fn records(&self) -> Vec<Standing> {
        let absent = |entrant| Standing {
            entrant,
            turns: vec![Turn::Absent; self.rounds.len()],
            ..Standing::default()
        };
        let mut all = Vec::from_iter((0..self.entrants.len()).map(absent));
        let for_a_bye = Points(if self.setup.system == System::RoundRobin {
            0
        } else {
            4
        });
        for (number, round) in self.rounds.iter().enumerate() {
            for &entrant in &round.byes {
                all[entrant].turns[number] = Turn::Bye(for_a_bye);
                all[entrant].points.0 += for_a_bye.0;
            }
            for ((place, board), side) in round
                .boards
                .iter()
                .enumerate()
                .flat_map(|board| Side::BOTH.map(|side| (board, side)))
            {
                let [own, opponent] = [side, !side].map(|it| board.entrants[it.index()]);
                let points = board
                    .result()
                    .map(|result| Points(2 * result.halves()[side.index()]));
                all[own].turns[number] = Turn::Game {
                    board: place,
                    opponent,
                    side,
                    points,
                };
                all[own].points.0 += points.unwrap_or_default().0;
            }
        }
        let totals = Vec::from_iter(all.iter().map(|it| it.points.0));
        for standing in &mut all {
            for turn in &standing.turns {
                if let Turn::Game {
                    opponent,
                    points: Some(points),
                    ..
                } = *turn
                {
                    standing.buchholz.0 += totals[opponent];
                    standing.sonneborn_berger.0 += totals[opponent] * points.0 / 4;
                }
            }
        }
        all
    }

    /// Best first, without those who left before they had played.
    pub fn standings(&self) -> Vec<Standing> {
        let mut standings = self.records();
        let has_left = |entrant: usize| {
            matches!(
                self.entrants[entrant].attendance,
                Attendance::Withdrawn | Attendance::Removed
            )
        };
        standings.retain(|it| it.first_round().is_some() || !has_left(it.entrant));
        standings.sort_by_key(|it| Reverse(it.merit()));
        let mut above = 0;
        for equals in standings.chunk_by_mut(|one, other| one.merit() == other.merit()) {
            equals.iter_mut().for_each(|it| it.place = above + 1);
            above += equals.len();
        }
        standings
    }
}
