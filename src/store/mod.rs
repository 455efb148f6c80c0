//! The event log and the few tables beside it, on SQLite or PostgreSQL.
//!
//! The store knows no game's rules: to it, a change is a line of JSON.

mod batchers;
mod copy;
mod open;
mod postgres;
mod sqlite;
#[cfg(test)]
mod tests;

use std::time::Duration;

use async_trait::async_trait;
use tokio::sync::mpsc;

pub use copy::copy;
pub use open::{OpenError, backup, open};

/// Never used twice, even after a game has expired.
pub type GameId = i64;

/// Milliseconds: since 1970 for a time of day, or a reading of the uptime (see [`Store::beat`]).
pub type Millis = i64;

/// A longer silence between two beats is an outage, and adds nothing to the uptime.
pub const LONGEST_BEAT: Duration = Duration::from_secs(1);

/// A browser's older visits are forgotten.
const MOST_VISITS: i64 = 50;

/// The most games that one call of [`Store::expire`] deletes.
const EXPIRY_BATCH: i64 = 200;

#[derive(Debug, Clone, thiserror::Error)]
pub enum StoreError {
    #[error("another server changed the game first")]
    Conflict,
    #[error("the game has expired")]
    Gone,
    #[error("the game's log cannot be read: {0}")]
    Damaged(String),
    #[error("the database is failing: {0}")]
    Unavailable(String),
}

impl StoreError {
    fn closed() -> Self {
        Self::Unavailable("the store is closed".into())
    }

    fn no_uptime() -> Self {
        Self::Unavailable("the table uptime is empty".into())
    }

    fn busy() -> Self {
        Self::Unavailable("too many requests are waiting for it".into())
    }
}

pub type Result<T> = std::result::Result<T, StoreError>;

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
    pub best_time: Option<BestTime>,
}

/// What the sweeps need to know about a game without reading its log.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Schedule {
    pub played: bool,
    /// The uptime at which some server must look at the game.
    pub due: Option<Millis>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct BestTime {
    pub browser: String,
    pub level: String,
    pub millis: Millis,
}

/// View state or presence: kept beside a game for a while, never in its log.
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

#[async_trait]
pub trait Store: Send + Sync {
    /// Whether other servers may write too, which makes every game in memory a mere cache.
    fn is_shared(&self) -> bool;

    async fn create(&self, header: Header, first: Change, schedule: Schedule) -> Result<GameId>;

    /// Finds a game by either of its keys.
    async fn find(&self, key: &str) -> Result<Option<(GameId, Header)>>;

    async fn header(&self, game: GameId) -> Result<Header>;

    /// Reads the changes whose version is above `after`.
    async fn tail(&self, game: GameId, after: u64) -> Result<Tail>;

    /// Answers once the change is committed. A version that is taken gives `Conflict`, and
    /// then nothing is written. A best time is kept only if it beats the stored one.
    async fn append(&self, game: GameId, append: Append) -> Result<()>;

    /// Replaces the game's note of that name.
    async fn put_note(&self, game: GameId, note: Note, lifetime: Duration) -> Result<()>;

    /// Puts the game first among the browser's recent ones.
    async fn visit(&self, browser: &str, game: GameId, at: Millis) -> Result<()>;

    /// The browser's games and when it visited them, newest first.
    async fn recent(&self, browser: &str, most: usize) -> Result<Vec<(GameId, Millis)>>;

    async fn best_times(&self, browser: &str) -> Result<Vec<BestTime>>;

    /// Records that a server can take moves now, and returns the uptime: the total time, by the
    /// database's own clock, in which any server could. Game clocks run on it.
    async fn beat(&self) -> Result<Millis>;

    /// The uptime as of the last beat, for a server that cannot write.
    async fn uptime(&self) -> Result<Millis>;

    /// Takes up to `most` games that are due by `uptime`, and puts them off until `retry` so
    /// that no other server takes them meanwhile.
    async fn claim_due(&self, uptime: Millis, retry: Millis, most: usize) -> Result<Vec<GameId>>;

    /// Deletes dead notes and a bounded batch of games, with all that belongs to them: those never
    /// played and created before `unplayed`, and those last changed before `played`.
    async fn expire(&self, unplayed: Millis, played: Option<Millis>) -> Result<Vec<GameId>>;

    /// Asks for [`Notification`] of a game. One `Changed` comes as soon as the request is in force.
    fn follow(&self, _game: GameId) {}

    fn unfollow(&self, _game: GameId) {}

    /// Hands over the news, once. A store that is not shared has none.
    fn notifications(&self) -> Option<mpsc::UnboundedReceiver<Notification>> {
        None
    }

    /// Finishes the writes under way and lets go of the database.
    async fn close(&self);
}

pub(crate) fn millis(duration: Duration) -> Millis {
    duration.as_millis().try_into().unwrap_or(Millis::MAX)
}

/// A count as SQL's `LIMIT` takes it.
fn limit(most: usize) -> i64 {
    most.try_into().unwrap_or(i64::MAX)
}
