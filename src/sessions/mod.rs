//! Live games: who may act on them, the order of their changes, and who must be told.

mod audience;
mod chores;
mod company;
mod computer;
mod keys;
mod lanes;
mod live;
mod log;
mod registry;
mod sequel;
mod session;
mod table;
mod upkeep;
mod uptime;
mod writer;

pub use audience::Presence;
pub use keys::{Access, Browser};
pub use live::Kind;
pub use registry::{Door, Options, Sessions};
pub use session::Session;
pub use table::{Line, Table};

use crate::games::Game;
use crate::store::StoreError;

/// A game whose jobs have a lane to run on.
pub trait Hosted: Game<Job: lanes::Work<Self::Action>> {}

impl<G: Game<Job: lanes::Work<G::Action>>> Hosted for G {}

/// What can go wrong with any game, whatever its rules.
#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("there is too much work waiting")]
    Busy,
    #[error("this client has asked for too much work")]
    TooMuchWork,
    #[error("the game's log is full")]
    Full,
    #[error("only players may do that")]
    NoSeat,
    #[error("this browser sits on the other side")]
    OtherSeat,
}

pub enum Failure<Refusal> {
    Refused(Refusal),
    Trouble(Trouble),
}

impl<Refusal, T: Into<Trouble>> From<T> for Failure<Refusal> {
    fn from(trouble: T) -> Self {
        Failure::Trouble(trouble.into())
    }
}
