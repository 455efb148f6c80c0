//! What can be asked of a game of Xiangqi, and why it may be refused.

use super::{Assessment, Illegal, Move, MoveError, Notation, Person, Point, Proposal, Side};
use crate::games::Millis;

#[derive(Debug, Clone)]
pub enum Action {
    /// In a lobby game, the side can be asked for.
    Join(Person, Option<Side>),
    Rename(Person),
    /// Selects a piece, or moves the selected one.
    Click(Point),
    Move(Move),
    /// Chosen before the turn came. It does nothing unless it is legal after that many plies.
    Premove(Move, usize),
    /// With the notation that the player is used to.
    Type(String, Notation),
    /// Makes the offer, or accepts the opponent's.
    Propose(Proposal),
    /// Accepts that offer, or the only one. It never makes an offer.
    Accept(Option<Proposal>),
    /// Declines that offer, or all of them.
    Decline(Option<Proposal>),
    Abort,
    Resign,
    ClaimWin,
    ClaimDraw,
    Hint,
    Review,
    Rematch,
    FlagFall,
    /// A first move is late, or the owner of an open game is gone.
    NoShow,
    /// The organiser of its tournament has given the game a result.
    CallOff,
    /// The result of a job that was started in that board version.
    JobDone(u64, SearchResult),
}

#[derive(Debug, Clone)]
pub enum SearchResult {
    Reply {
        best: Move,
        thought: Millis,
    },
    Hint(Move),
    Draw {
        by: Side,
        accepted: bool,
    },
    Review {
        assessments: Vec<Assessment>,
        more: bool,
    },
}

#[derive(Debug)]
pub enum Refusal {
    NoSeat,
    SeatsTaken,
    Waiting,
    Ended,
    NotEnded,
    Record,
    NotYourTurn,
    Illegal(Illegal),
    Typed(String, MoveError),
    NothingToTakeBack,
    NothingToAccept,
    WhichOffer,
    NothingToDecline,
    TooLateToAbort,
    NotGone,
    AccountNeeded,
    RatedTakeback,
    InTournament,
    NoHints,
    NoReview,
}
