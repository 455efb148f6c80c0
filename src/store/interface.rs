//! What every store does.

use std::time::Duration;

use async_trait::async_trait;
use tokio::sync::mpsc;

use super::error::Result;
use super::sql::{Database, Sql};
use super::types::{Append, Change, GameId, Header, Millis, Note, Notification, Schedule, Tail};

/// A longer silence between two beats is an outage, and adds nothing to the uptime.
pub const LONGEST_BEAT: Duration = Duration::from_secs(1);

/// The most games that one call of [`Store::expire`] deletes.
pub const EXPIRY_BATCH: i64 = 200;

#[async_trait]
pub trait Store: Database {
    /// Whether other servers may write too, which makes every game in memory a mere cache.
    fn is_shared(&self) -> bool;

    /// The statements are committed with the game, and can find it by its keys.
    async fn create(
        &self,
        header: Header,
        first: Change,
        schedule: Schedule,
        statements: Vec<Sql>,
    ) -> Result<GameId>;

    /// Finds a game by either of its keys.
    async fn find(&self, key: &str) -> Result<Option<(GameId, Header)>>;

    async fn header(&self, game: GameId) -> Result<Header>;

    /// Reads the changes whose version is above `after`.
    async fn tail(&self, game: GameId, after: u64) -> Result<Tail>;

    /// Reads one change: the newest whose version is at most `up_to`.
    async fn change(&self, game: GameId, up_to: u64) -> Result<Change>;

    /// Answers once the change is committed. A version that is taken gives `Conflict`, and
    /// then nothing is written.
    async fn append(&self, game: GameId, append: Append) -> Result<()>;

    /// Replaces the game's note of that name.
    async fn put_note(&self, game: GameId, note: Note, lifetime: Duration) -> Result<()>;

    /// Records that a server can take moves now, and returns the uptime: the total time, by the
    /// database's own clock, in which any server could. Game clocks run on it.
    async fn beat(&self) -> Result<Millis>;

    /// The uptime as of the last beat, for a server that cannot write.
    async fn uptime(&self) -> Result<Millis>;

    /// Takes up to `most` games that are due by `uptime`, and puts them off until `retry` so
    /// that no other server takes them meanwhile.
    async fn claim_due(&self, uptime: Millis, retry: Millis, most: usize) -> Result<Vec<GameId>>;

    /// Lets the game expire no sooner than one that was played at that time.
    async fn keep(&self, game: GameId, at: Millis) -> Result<()>;

    /// Deletes dead notes and a bounded batch of games, with all that belongs to them: those never
    /// played and created before `unplayed`, and those last changed before `played`.
    async fn expire(&self, unplayed: Millis, played: Option<Millis>) -> Result<Vec<GameId>>;

    /// Asks for [`Notification`] of a game. One `Changed` comes as soon as the request is in force.
    fn follow(&self, _game: GameId) {}

    fn unfollow(&self, _game: GameId) {}

    /// Gives the notifications, once. A store that is not shared has none.
    fn notifications(&self) -> Option<mpsc::UnboundedReceiver<Notification>> {
        None
    }

    /// Finishes the writes under way and lets go of the database.
    async fn close(&self);
}

/// A count as SQL's `LIMIT` takes it.
pub fn limit(most: usize) -> i64 {
    most.try_into().unwrap_or(i64::MAX)
}
