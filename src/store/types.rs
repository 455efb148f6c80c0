//! What goes into a store, and what comes out.

use std::time::{Duration, SystemTime};

use super::sql::Sql;

/// Never used twice, even after a game has expired.
pub type GameId = i64;

/// Milliseconds: since 1970 for a time of day, or a reading of the uptime (see `Store::beat`).
pub type Millis = i64;

#[derive(Debug, Clone, PartialEq)]
pub struct Header {
    pub kind: String,
    pub play_key: String,
    pub watch_key: String,
}

/// One row of a game's log. The first has version 1.
#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    pub version: u64,
    pub at: Millis,
    pub body: String,
}

/// A change, and what is committed together with it.
#[derive(Debug, Clone)]
pub struct Append {
    pub change: Change,
    /// Absent for most moves, which then cost one row and no more.
    pub schedule: Option<Schedule>,
    /// The seats that the game now waits for, as in `player_games.seats`. Unlike `statements`,
    /// it leaves a move in its group.
    pub turn: Option<i64>,
    pub statements: Vec<Sql>,
}

/// What the sweeper needs to know about a game without reading its log.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Schedule {
    pub played: bool,
    /// The uptime at which some server must look at the game.
    pub due: Option<Millis>,
}

/// UI state, presence or a summary: kept beside a game for a while, never in its log.
#[derive(Debug, Clone, PartialEq)]
pub struct Note {
    pub name: String,
    pub body: String,
}

/// The end of a game's log in order, and all its live notes.
#[derive(Debug, Default, PartialEq)]
pub struct Tail {
    pub changes: Vec<Change>,
    pub notes: Vec<Note>,
}

/// What other servers did to the games that this one follows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Notification {
    /// The game may have a new change or note.
    Changed(GameId),
    /// The connection was lost, so any followed game may have changed.
    Missed,
}

pub(crate) fn millis(duration: Duration) -> Millis {
    duration.as_millis().try_into().unwrap_or(Millis::MAX)
}

/// The time of day.
pub(crate) fn now() -> Millis {
    millis(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default())
}
