//! What a game's log holds. These names are stored.

use serde::{Deserialize, Serialize};

use super::{Assessment, Clocks, Move, Person, Ruling, Side};

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Joined(Side, Person),
    Moved(Move),
    TookBack {
        plies: usize,
    },
    Clocks(Clocks),
    Offered(Offer),
    /// That side turns down all that is offered to it.
    Declined(Side),
    Ended(Ending),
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
    Resignation { winner: Side },
    Timeout { winner: Side },
    Agreement,
}

impl Ending {
    pub fn winner(&self) -> Option<Side> {
        match self {
            Ending::Ruled(ruling) => ruling.winner(),
            Ending::Resignation { winner } | Ending::Timeout { winner } => Some(*winner),
            Ending::Agreement => None,
        }
    }
}
