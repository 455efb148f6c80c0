//! The games that anyone may join or watch. A game's own changes keep its row up to date.

use std::sync::Arc;

use serde::Deserialize;

use crate::games::Seats;
use crate::sessions::PlayerId;
use crate::store::{GameId, Header, Result, Sql, Store};

/// For each player.
pub const MOST_OPEN_GAMES: usize = 10;
const MOST_MATCHES: usize = 20;

/// What somebody is looking for.
pub struct Seek {
    pub owner: PlayerId,
    /// What a match must agree on.
    pub terms: String,
    /// How the owner is shown.
    pub shown: String,
    /// Those that the owner would take.
    pub seats: Seats,
}

#[derive(Deserialize)]
pub struct LobbyGame {
    pub id: GameId,
    pub play_key: String,
    pub watch_key: String,
    pub owner: PlayerId,
    pub terms: String,
    pub shown: String,
    seats: i64,
}

impl LobbyGame {
    /// Those that an opponent may ask for.
    pub fn free_seats(&self) -> Seats {
        Seats::from_bits(self.seats)
    }
}

macro_rules! games_where {
    ($rest:literal) => {
        concat!("SELECT id, play_key, watch_key, owner, terms, shown, seats FROM lobby JOIN games ON id = game WHERE ", $rest)
    };
}

pub struct Lobby {
    store: Arc<dyn Store>,
}

impl Lobby {
    pub fn new(store: Arc<dyn Store>) -> Lobby {
        Lobby { store }
    }

    /// Newest first.
    pub async fn open_games(&self, most: usize) -> Result<Vec<LobbyGame>> {
        sql!(games_where!("seats > 0 ORDER BY game DESC LIMIT $1"), most)
            .all(&*self.store)
            .await
    }

    pub async fn running_games(&self, most: usize) -> Result<Vec<LobbyGame>> {
        sql!(games_where!("seats = 0 ORDER BY game DESC LIMIT $1"), most)
            .all(&*self.store)
            .await
    }

    pub async fn open_games_of(&self, owner: &PlayerId) -> Result<Vec<LobbyGame>> {
        sql!(games_where!("owner = $1 AND seats > 0"), owner)
            .all(&*self.store)
            .await
    }

    pub async fn find(&self, game: GameId) -> Result<Option<LobbyGame>> {
        sql!(games_where!("game = $1"), game)
            .one(&*self.store)
            .await
    }

    /// Those who have waited longest come first.
    pub async fn matches(&self, seek: &Seek) -> Result<Vec<LobbyGame>> {
        let query = games_where!(
            "terms = $1 AND seats > 0 AND (seats & $2) > 0 AND owner <> $3 AND NOT EXISTS (
                 SELECT 1 FROM blocks WHERE (player = $3 AND blocked = owner) OR (player = owner AND blocked = $3))
             ORDER BY game LIMIT $4"
        );
        sql!(
            query,
            seek.terms,
            seek.seats.bits(),
            seek.owner,
            MOST_MATCHES
        )
        .all(&*self.store)
        .await
    }

    /// To be read before looking for a match.
    pub async fn version(&self) -> Result<i64> {
        let query = sql!("SELECT version FROM lobby_version");
        let (version,) = query.one(&*self.store).await?.unwrap_or_default();
        Ok(version)
    }

    /// The statements that list a new game. They conflict if any other was listed since that
    /// version, so that two seekers who arrive together cannot both miss each other.
    pub fn list(seek: &Seek, game: &Header, version: i64) -> Vec<Sql> {
        vec![
            sql!(
                "UPDATE lobby_version SET version = $1 + 1 WHERE version = $1",
                version
            )
            .or_conflict(),
            sql!(
                "INSERT INTO lobby SELECT id, $2, $3, $4, $5 FROM games WHERE play_key = $1",
                game.play_key,
                seek.owner,
                seek.terms,
                seek.shown,
                seek.seats.swapped().bits()
            ),
        ]
    }
}
