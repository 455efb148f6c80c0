//! What a game's log holds. These names are stored.

use serde::{Deserialize, Serialize};

use super::{Assessment, Clocks, Move, Person, Ruling, Score, Side};
use crate::games::{Millis, RatingChange};

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// That side's seat is taken, or given another name.
    Joined(Side, Person),
    /// Whoever waits takes the other colour.
    Swapped,
    /// Unless the side to move has moved by this uptime, the game is aborted or forfeited.
    FirstMoveDue(Millis),
    Moved(Move),
    TookBack {
        plies: usize,
    },
    Clocks(Clocks),
    Offered(Offer),
    /// That side turns down all that is offered to it.
    Declined(Side),
    /// This offer is turned down, and any other stands.
    DeclinedOne(Offer),
    Ended(Ending),
    Rated([RatingChange; 2]),
    ReviewAsked,
    /// The engine's word on the next few positions.
    Reviewed(Vec<Assessment>),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub by: Side,
    pub of: Proposal,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proposal {
    Draw,
    Takeback,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Ruled(Ruling),
    Resignation {
        winner: Side,
    },
    /// With no winner if the other side has nothing to mate with.
    Timeout {
        winner: Option<Side>,
    },
    /// Claimed when the opponent was gone. With no winner if a draw was claimed.
    Abandonment {
        winner: Option<Side>,
    },
    /// In a tournament, the other side made no first move.
    Forfeit {
        winner: Side,
    },
    Agreement,
    Aborted,
}

impl Ending {
    /// An aborted game has no score.
    pub fn score(&self) -> Option<Score> {
        Some(Score::of(match self {
            Ending::Ruled(ruling) => ruling.winner(),
            Ending::Resignation { winner } | Ending::Forfeit { winner } => Some(*winner),
            Ending::Timeout { winner } | Ending::Abandonment { winner } => *winner,
            Ending::Agreement => None,
            Ending::Aborted => return None,
        }))
    }
}
