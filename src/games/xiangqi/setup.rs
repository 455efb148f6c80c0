//! How a game of Xiangqi starts.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::engine::Level;
use super::records::{Listing, Record};
use super::{Point, Position, Side, TimeControl};
use crate::games::{Membership, Millis, Rating};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    pub rank: String,
    /// Every account has one, and no guest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<Rating>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    Person(Person),
    Computer(Level),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Setup {
    Play {
        start: Box<Position>,
        /// Red and Black. An empty seat is open to whoever has the play link.
        players: [Option<Player>; 2],
        time: Option<TimeControl>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        rated: bool,
        /// Whether it was opened in the lobby, for anyone to join.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        lobby: bool,
        /// The uptime by which Red must move, in a game that starts with both seats taken.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        first_move_due: Option<Millis>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        tournament: Option<Box<InTournament>>,
    },
    Import {
        record: Arc<Record>,
        file: Option<Arc<WholeFile>>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        collection: Option<Membership>,
    },
}

/// The tournament that a game was paired in.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct InTournament {
    pub name: String,
    pub play_key: String,
    pub watch_key: String,
    /// From 1.
    pub round: usize,
    /// How long each side has for its first move.
    pub first_move: Millis,
}

/// A file of several games, as the first release kept it in each record that was picked from it.
#[derive(Debug, Serialize, Deserialize)]
pub struct WholeFile {
    /// Its bytes as they came, in Base64.
    pub file: String,
    pub games: Vec<Listing>,
    pub picked: usize,
}

/// The usual odds: each by its name, with the points of the pieces that Red plays without.
pub const HANDICAPS: [(&str, &str); 6] = [
    ("horse", "b0"),
    ("two-horses", "b0 h0"),
    ("two-cannons", "b2 h2"),
    ("rook", "a0"),
    ("rook-and-horse", "a0 b0"),
    ("nine-pieces", "a3 c3 e3 g3 i3 c0 d0 f0 g0"),
];

pub fn handicap(name: &str) -> Option<Position> {
    let (_, missing) = HANDICAPS.iter().find(|(known, _)| *known == name)?;
    let start = Position::start();
    let pieces = Point::all()
        .filter(|point| !missing.contains(&point.to_string()))
        .filter_map(|point| Some((point, start.piece_at(point)?)));
    Position::from_pieces(pieces, Side::Red).ok()
}

/// Whether this is the opening position with some of one side's pieces taken off.
pub(super) fn is_handicap(position: &Position) -> bool {
    let start = Position::start();
    let is_in_place = |point| {
        position
            .piece_at(point)
            .is_none_or(|piece| start.piece_at(point) == Some(piece))
    };
    let [red, black] = Side::BOTH.map(|side| position.side(side) == start.side(side));
    red != black && Point::all().all(is_in_place)
}
