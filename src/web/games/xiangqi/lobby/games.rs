//! What the lobby lists. All of a web worker's streams share one reading of it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Mutex;

use crate::games::Seats;
use crate::games::xiangqi::{Person, Side};
use crate::players::{Lobby, LobbyGame};
use crate::sessions::PlayerId;
use crate::store::StoreError;
use crate::web::games::xiangqi::forms::Terms;
use crate::web::site::Site;

pub const REFRESH_EVERY: Duration = Duration::from_millis(500);
const MOST_OPEN: usize = 200;
const MOST_RUNNING: usize = 20;

#[derive(Default)]
pub struct Newest(Mutex<Option<Arc<Games>>>);

pub struct Games {
    pub open: Vec<WaitingGame>,
    pub running: Vec<RunningGame>,
    read_at: Instant,
}

pub struct WaitingGame {
    pub watch_key: String,
    pub owner: PlayerId,
    pub person: Person,
    pub terms: Terms,
    /// The side that is left, unless the owner would take either.
    pub side: Option<Side>,
}

pub struct RunningGame {
    pub watch_key: String,
    pub terms: Terms,
    pub summary: serde_json::Value,
}

impl WaitingGame {
    fn of(game: LobbyGame) -> Option<WaitingGame> {
        Some(WaitingGame {
            side: Side::BOTH
                .into_iter()
                .find(|side| game.free_seats() == Seats::only(side.index())),
            person: serde_json::from_str(&game.shown).ok()?,
            terms: serde_json::from_str(&game.terms).ok()?,
            watch_key: game.watch_key,
            owner: game.owner,
        })
    }
}

impl Games {
    pub async fn load(site: &Site, lobby: &Lobby) -> Result<Games, StoreError> {
        let read_at = Instant::now();
        // Oldest first, so that a new one moves no button under a finger.
        let open = lobby.open_games(MOST_OPEN).await?.into_iter().rev();
        let mut running = Vec::new();
        for LobbyGame {
            id,
            watch_key,
            terms,
            ..
        } in lobby.running_games(MOST_RUNNING).await?
        {
            // One damaged game must not close the lobby.
            if let (Ok(summary), Ok(terms)) = (
                site.sessions.summary(id, Seats::NONE).await,
                serde_json::from_str(&terms),
            ) {
                running.push(RunningGame {
                    watch_key,
                    terms,
                    summary,
                });
            }
        }
        Ok(Games {
            open: open.filter_map(WaitingGame::of).collect(),
            running,
            read_at,
        })
    }
}

impl Newest {
    /// Gives nothing while the store fails, or if there is nothing newer than `known`.
    pub async fn after(&self, known: &Games, site: &Site, lobby: &Lobby) -> Option<Arc<Games>> {
        let mut newest = self.0.lock().await;
        if newest
            .as_ref()
            .is_none_or(|it| it.read_at.elapsed() >= REFRESH_EVERY)
        {
            *newest = Games::load(site, lobby).await.ok().map(Arc::new);
        }
        newest.clone().filter(|it| it.read_at > known.read_at)
    }
}
