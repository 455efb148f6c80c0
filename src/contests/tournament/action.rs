//! What can be asked of a tournament, and why it may be refused.

use super::event::{Attendance, BoardResult, Pairings};
use crate::sessions::Player;

#[derive(Clone)]
pub enum Action {
    /// Enters the player under that name, or brings them back.
    Join(Player, String),
    Withdraw(Player),
    /// By the key in an entrant's seat link.
    TakeSeat(Player, String),
    Organise(Order),
    Played {
        play_key: String,
        result: BoardResult,
        forfeit: bool,
    },
    PauseOver,
    /// What the pairing job made of that round, at that version. It gives nothing if it found no pairing.
    Paired {
        round: usize,
        version: u64,
        pairings: Option<Pairings>,
    },
}

/// What only the organiser may do.
#[derive(Clone)]
pub enum Order {
    Start,
    Finish,
    Notice(String),
    /// Somebody who has no device.
    Enter(String),
    Attendance(usize, Attendance),
    NewSeatLink(usize),
    Result {
        round: usize,
        board: usize,
        result: BoardResult,
    },
}

#[derive(Debug, PartialEq)]
pub enum Refusal {
    NotOrganiser,
    NotEntered,
    Removed,
    NoName,
    NameTaken,
    Full {
        most: usize,
    },
    AccountNeeded,
    /// A rated event has no seat links, and nobody without a device.
    Rated,
    NoSuchEntrant,
    NoSuchBoard,
    NoSuchSeat,
    AlreadyEntered,
    TooFewPlayers,
    RoundIsRunning,
    Finished,
}
