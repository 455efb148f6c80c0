//! How far a game has come, in terms that hold for every kind. Lists, results and ratings follow it.

use serde::{Deserialize, Serialize};

use super::seats::Seats;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Progress {
    /// A seat is free.
    Waiting,
    /// These seats are to move. A game without seats waits for none.
    Playing(Seats),
    Ended(Outcome),
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Outcome {
    /// For the first seat, or for whoever played a game without seats. An aborted game has none.
    pub result: Option<GameResult>,
    /// What the result counts toward in its players' statistics, such as a level.
    pub category: Option<&'static str>,
    /// In milliseconds, if it counts toward the best time of its category.
    pub time: Option<i64>,
    pub no_flags: bool,
    pub is_rated: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameResult {
    Win,
    Draw,
    Loss,
}

/// An account's rating, as it is shown.
#[derive(Debug, Clone, Copy, PartialEq, Hash, Serialize, Deserialize)]
pub struct Rating {
    pub points: i64,
    pub is_provisional: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct RatingChange {
    pub to: Rating,
    pub by: i64,
}

impl Progress {
    pub fn turn(self) -> Seats {
        match self {
            Progress::Playing(seats) => seats,
            _ => Seats::NONE,
        }
    }

    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Progress::Ended(outcome) => Some(outcome),
            _ => None,
        }
    }
}

impl GameResult {
    pub const ALL: [GameResult; 3] = [GameResult::Win, GameResult::Draw, GameResult::Loss];

    pub fn name(self) -> &'static str {
        ["win", "draw", "loss"][self as usize]
    }

    pub fn for_opponent(self) -> GameResult {
        GameResult::ALL[2 - self as usize]
    }
}

impl std::fmt::Display for Rating {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let doubt = if self.is_provisional { "?" } else { "" };
        write!(f, "{}{doubt}", self.points)
    }
}
