//! What a game must ask about its players. `players` answers.

use async_trait::async_trait;

use super::player::PlayerId;
use crate::games::{GameResult, Millis, RatingChange};
use crate::store::{GameId, Result, Sql};

#[async_trait]
pub trait Roster: Send + Sync {
    /// Whether either has blocked the other.
    async fn is_blocked(&self, one: &PlayerId, other: &PlayerId) -> Result<bool>;

    /// Empty until the player has an account whose password was changed.
    async fn link_secret(&self, player: &PlayerId) -> Result<String>;

    /// The new ratings after the first player's result, and the statements that store them. Those
    /// conflict if another game has changed either rating meanwhile.
    async fn rate(
        &self,
        game: GameId,
        players: [PlayerId; 2],
        result: GameResult,
        at: Millis,
    ) -> Result<([RatingChange; 2], Vec<Sql>)>;
}
