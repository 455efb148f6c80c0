//! Answers what a game asks about its players, from the tables.

use std::sync::Arc;

use async_trait::async_trait;

use super::{blocks, ratings};
use crate::games::{GameResult, Millis, RatingChange};
use crate::sessions::{PlayerId, Roster};
use crate::store::{GameId, Result, Sql, Store};

pub struct StoredRoster(pub Arc<dyn Store>);

#[async_trait]
impl Roster for StoredRoster {
    async fn is_blocked(&self, one: &PlayerId, other: &PlayerId) -> Result<bool> {
        blocks::is_blocked(&*self.0, one, other).await
    }

    async fn link_secret(&self, player: &PlayerId) -> Result<String> {
        let query = sql!("SELECT link_secret FROM aliases WHERE id = $1", player);
        let (secret,) = query.one(&*self.0).await?.unwrap_or_default();
        Ok(secret)
    }

    async fn rate(
        &self,
        game: GameId,
        players: [PlayerId; 2],
        result: GameResult,
        at: Millis,
    ) -> Result<([RatingChange; 2], Vec<Sql>)> {
        ratings::rate(&*self.0, game, players, result, at).await
    }
}
