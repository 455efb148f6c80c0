//! A player's list of games. Each query walks one index, and stops at the end of its page.

use std::sync::Arc;

use serde::Deserialize;

use super::any_session::AnySession;
use super::keys;
use super::player::PlayerId;
use super::player_games::mark_filled;
use super::registry::Sessions;
use crate::games::{GameResult, Millis, Seats};
use crate::store::{GameId, Result, Sql, StoreError};

/// Bounds the first request of a player who has many games of format 1.
const FILLED_AT_ONCE: usize = 200;

#[derive(Default, Clone, Copy)]
pub struct Filter<'a> {
    pub kind: Option<&'a str>,
    pub result: Option<GameResult>,
    pub hidden: bool,
}

#[derive(Deserialize)]
pub struct PlayerGame {
    pub id: GameId,
    pub kind: String,
    pub play_key: String,
    pub watch_key: String,
    pub at: Millis,
    seats: i64,
    your_turn: i64,
    pub result: Option<GameResult>,
}

impl PlayerGame {
    pub fn seats(&self) -> Seats {
        Seats::from_bits(self.seats)
    }

    pub fn is_your_turn(&self) -> bool {
        self.your_turn != 0
    }
}

/// The query for a page of `PlayerGame`: `$1` is the player, and `$2` and `$3` bound the page.
macro_rules! page {
    ($condition:literal, $order:literal) => {
        concat!(
            "SELECT id, games.kind, play_key, watch_key, at, seats, your_turn, nullif(result, '')
             FROM (SELECT * FROM player_games WHERE player = $1 AND ",
            $condition,
            " ORDER BY ",
            $order,
            " LIMIT $2 OFFSET $3) AS page
             JOIN games ON id = game ORDER BY ",
            $order
        )
    };
}

impl Filter<'_> {
    pub fn query(self, player: &PlayerId, skip: usize, most: usize) -> Sql {
        let hidden = self.hidden;
        match (self.kind, self.result) {
            (None, None) => sql!(
                page!("is_hidden = $4", "your_turn DESC, at DESC, game DESC"),
                player,
                most,
                skip,
                hidden
            ),
            (Some(kind), None) => sql!(
                page!(
                    "is_hidden = $4 AND kind = $5",
                    "your_turn DESC, at DESC, game DESC"
                ),
                player,
                most,
                skip,
                hidden,
                kind
            ),
            (None, Some(result)) => sql!(
                page!(
                    "is_hidden = $4 AND result = $5 AND result <> ''",
                    "at DESC, game DESC"
                ),
                player,
                most,
                skip,
                hidden,
                result
            ),
            (Some(kind), Some(result)) => sql!(
                page!(
                    "is_hidden = $4 AND kind = $5 AND result = $6 AND result <> ''",
                    "at DESC, game DESC"
                ),
                player,
                most,
                skip,
                hidden,
                kind,
                result
            ),
        }
    }
}

impl<S: ?Sized + AnySession> Sessions<S> {
    /// Those that wait for the player come first, and then the newest.
    pub async fn games_of(
        self: &Arc<Self>,
        player: &PlayerId,
        filter: Filter<'_>,
        skip: usize,
        most: usize,
    ) -> Result<Vec<PlayerGame>> {
        self.store_activity(|activity| activity.has_unstored_visit(player))
            .await;
        self.fill_old_games(player).await?;
        filter
            .query(player, skip, most)
            .all(&*self.shared.store)
            .await
    }

    /// The rated games and those from the lobby, newest first.
    pub async fn public_games_of(
        &self,
        player: &PlayerId,
        skip: usize,
        most: usize,
    ) -> Result<Vec<PlayerGame>> {
        let query = sql!(
            page!("is_public = 1 AND seats > 0", "at DESC, game DESC"),
            player,
            most,
            skip
        );
        query.all(&*self.shared.store).await
    }

    /// Hidden or not, oldest first.
    pub async fn ids_of_games(&self, player: &PlayerId, kind: &str) -> Result<Vec<GameId>> {
        let query = sql!(
            "SELECT game FROM player_games WHERE player = $1 AND kind = $2 ORDER BY game",
            player,
            kind
        );
        let rows: Vec<(GameId,)> = query.all(&*self.shared.store).await?;
        Ok(rows.into_iter().map(|(id,)| id).collect())
    }

    /// How many games wait for the player's move, up to `most`, without the one of that play key.
    pub async fn count_waiting(
        &self,
        player: &PlayerId,
        except: &str,
        most: usize,
    ) -> Result<usize> {
        let query = sql!(
            "SELECT count(*) FROM (
                 SELECT 1 FROM player_games WHERE player = $1 AND is_hidden = 0 AND your_turn = 1
                 AND game NOT IN (SELECT id FROM games WHERE play_key = $2) LIMIT $3
             ) AS waiting",
            player,
            key_or_nothing(except),
            most,
        );
        let (count,) = query.one(&*self.shared.store).await?.unwrap_or_default();
        Ok(count)
    }

    /// Gives `Gone` unless the game is in the player's list.
    pub async fn hide(&self, player: &PlayerId, key: &str, hidden: bool) -> Result<()> {
        let hide = sql!(
            "UPDATE player_games SET is_hidden = $3
             WHERE player = $1 AND game = (SELECT id FROM games WHERE play_key = $2)",
            player,
            key_or_nothing(key),
            hidden,
        );
        match hide.or_conflict().run(&*self.shared.store).await {
            Err(StoreError::Conflict) => Err(StoreError::Gone),
            hidden => hidden,
        }
    }

    /// Reads the player's games of format 1, whose rows say little until then.
    pub async fn fill_old_games(self: &Arc<Self>, player: &PlayerId) -> Result<()> {
        let query = sql!(
            "SELECT game FROM player_games WHERE player = $1 AND is_filled = 0 ORDER BY at DESC LIMIT $2",
            player,
            FILLED_AT_ONCE,
        );
        for (id,) in query.all::<(GameId,)>(&*self.shared.store).await? {
            // The list can be shown without it, as when the disk is full.
            if let Err(error) = self.fill(player, id).await {
                tracing::debug!(%error, "a list was not brought up to date");
                break;
            }
        }
        Ok(())
    }

    /// Sets the game's rows by its log.
    pub async fn fill(self: &Arc<Self>, player: &PlayerId, id: GameId) -> Result<()> {
        match self.open_id(id).await {
            Ok(session) => session.fill_rows(player).await,
            Err(StoreError::Damaged(_) | StoreError::Gone) => {
                mark_filled(player, id).run(&*self.shared.store).await
            }
            Err(error) => Err(error),
        }
    }
}

/// PostgreSQL refuses some text outright.
fn key_or_nothing(text: &str) -> &str {
    if keys::is_key(text) { text } else { "" }
}
