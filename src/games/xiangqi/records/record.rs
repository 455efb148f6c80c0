//! A game as a file records it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::games::xiangqi::{Move, Position, Side};

/// One game's main line, with what is known about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// By their PGN names, such as `Red`, `Black`, `Event`, `Date`, `Site` and `Title`.
    /// The start and the result are not among them.
    pub tags: Vec<(String, String)>,
    pub start: Position,
    pub moves: Vec<Move>,
    /// By the number of plies before them: 0 is the introduction.
    #[serde(with = "as_pairs")]
    pub comments: BTreeMap<usize, String>,
    pub result: Option<Score>,
    /// How many other lines the file held.
    pub variations: usize,
}

impl Record {
    pub fn tag(&self, name: &str) -> Option<&str> {
        let tag = self
            .tags
            .iter()
            .find(|tag| tag.0.eq_ignore_ascii_case(name))?;
        Some(&tag.1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Score {
    RedWins,
    BlackWins,
    Draw,
}

impl Score {
    /// The score of a finished game; no winner is a draw.
    pub fn of(winner: Option<Side>) -> Score {
        match winner {
            Some(Side::Red) => Score::RedWins,
            Some(Side::Black) => Score::BlackWins,
            None => Score::Draw,
        }
    }
}

/// Enough of a game to pick it by. The texts are cut short, and empty where unknown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub red: String,
    pub black: String,
    /// The title, if the event is not named.
    pub event: String,
    pub date: String,
    pub result: Option<Score>,
}

/// JSON keys are strings, which serde cannot turn back into numbers inside a tagged enum.
mod as_pairs {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Deserializer, Serializer};

    type Comments = BTreeMap<usize, String>;

    pub fn serialize<S: Serializer>(comments: &Comments, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(comments)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Comments, D::Error> {
        Vec::<(usize, String)>::deserialize(from).map(Comments::from_iter)
    }
}
