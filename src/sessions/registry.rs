//! The games in play: making them, finding them by key, and bringing them back from the log.

use std::any::Any;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use dashmap::DashMap;

use super::chores::LEASE;
use super::keys::{self, Access, Browser};
use super::lanes::Lanes;
use super::live::{Kind, Live};
use super::log::{self, Entry};
use super::table::Table;
use super::uptime::Uptime;
use super::{Hosted, Session, Trouble};
use crate::games::{Millis, Seats};
use crate::store::{BestTime, Change, GameId, Header, Schedule, Store, StoreError};

pub struct Options {
    pub kinds: Vec<Kind>,
    pub engine: Option<PathBuf>,
    /// How long a game stays in memory with nobody looking.
    pub idle: Duration,
    pub keep_unplayed: Duration,
    pub keep_played: Option<Duration>,
}

/// What all sessions share.
pub(super) struct House {
    pub store: Arc<dyn Store>,
    pub uptime: Uptime,
    pub lanes: Lanes,
    /// Tells this server's notes from those of others.
    pub name: String,
    pub changes: AtomicU64,
    /// Set when a followed game may be behind the store.
    pub behind: AtomicBool,
}

impl House {
    pub fn missed_news(&self) {
        self.behind.store(true, Relaxed);
    }
}

pub struct Sessions {
    pub(super) house: Arc<House>,
    pub(super) options: Options,
    /// No guard of either map may live across an `await`.
    pub(super) games: DashMap<GameId, Arc<dyn Live>>,
    pub(super) keys: DashMap<String, GameId>,
}

/// A game, and the rights of the key that opened it.
pub struct Door {
    pub game: Arc<dyn Live>,
    pub access: Access,
}

impl Door {
    pub fn session<G: Hosted>(&self) -> Option<Arc<Session<G>>> {
        let any: Arc<dyn Any + Send + Sync> = self.game.clone();
        any.downcast().ok()
    }
}

impl Sessions {
    /// Also starts the upkeep, on the caller's runtime.
    pub async fn start(
        store: Arc<dyn Store>,
        options: Options,
    ) -> Result<Arc<Sessions>, StoreError> {
        let house = House {
            uptime: Uptime::start(&*store).await?,
            store,
            lanes: Lanes::start(options.engine.clone())
                .map_err(|error| StoreError::Unavailable(error.to_string()))?,
            name: format!("{:x}", rand::random::<u64>()),
            changes: AtomicU64::new(0),
            behind: AtomicBool::new(false),
        };
        let sessions = Arc::new(Sessions {
            house: Arc::new(house),
            options,
            games: DashMap::new(),
            keys: DashMap::new(),
        });
        sessions.start_upkeep();
        Ok(sessions)
    }

    /// Hides any word that is shaped like a play or seat key.
    pub fn mask(text: &str) -> String {
        keys::mask(text, [])
    }

    pub async fn open(&self, key: &str) -> Result<Option<Door>, StoreError> {
        let known = self.keys.get(key).map(|id| *id);
        let game = match known.and_then(|id| self.in_memory(id)) {
            Some(game) => game,
            None if !keys::is_key(key) => return Ok(None),
            None => match self.house.store.find(key).await? {
                Some((id, header)) => self.load(id, header).await?,
                None => return Ok(None),
            },
        };
        let access = if game.header().play_key == key {
            Access::Play
        } else {
            Access::Watch
        };
        Ok(Some(Door { game, access }))
    }

    pub(super) fn in_memory(&self, id: GameId) -> Option<Arc<dyn Live>> {
        let game = self.games.get(&id)?.clone();
        game.touch();
        Some(game)
    }

    pub(super) async fn open_id(&self, id: GameId) -> Result<Arc<dyn Live>, StoreError> {
        match self.in_memory(id) {
            Some(game) => Ok(game),
            None => self.load(id, self.house.store.header(id).await?).await,
        }
    }

    async fn load(&self, id: GameId, header: Header) -> Result<Arc<dyn Live>, StoreError> {
        let kind = (self
            .options
            .kinds
            .iter()
            .find(|kind| kind.name == header.kind))
        .ok_or_else(|| StoreError::Damaged("its kind is unknown".into()))?;
        let tail = self.house.store.tail(id, 0).await;
        let loaded = tail.and_then(|tail| (kind.load)(self.house.clone(), id, header, tail));
        if let Err(error @ StoreError::Damaged(_)) = &loaded {
            tracing::error!(game = id, %error, "a game is damaged");
        }
        let loaded = loaded?;
        // Of two requests that load one game together, both get the session that came first.
        let game = self.games.entry(id).or_insert(loaded).clone();
        self.index(id, game.header());
        // With no other server to be doing them, chores need not wait for their lease.
        if !self.house.store.is_shared() {
            game.clone().resume_chores();
        }
        Ok(game)
    }

    fn index(&self, id: GameId, header: &Header) {
        self.keys.insert(header.play_key.clone(), id);
        self.keys.insert(header.watch_key.clone(), id);
    }

    /// Starts a game with its creator in these seats, and returns its keys.
    pub async fn create<G: Hosted>(
        &self,
        setup: G::Setup,
        creator: Option<Browser>,
        seats: Seats,
    ) -> Result<Header, StoreError> {
        let players = Vec::from_iter(creator.clone().map(|browser| (browser, seats)));
        let session = self.make::<G>(setup, &players).await?;
        session.open_to(&creator).await;
        Ok(session.header.clone())
    }

    pub(super) async fn make<G: Hosted>(
        &self,
        setup: G::Setup,
        players: &[(Browser, Seats)],
    ) -> Result<Arc<Session<G>>, StoreError> {
        let now = self.house.uptime.now();
        let header = Header {
            kind: G::KIND.into(),
            play_key: keys::new(keys::PLAY),
            watch_key: keys::new(keys::WATCH),
        };
        let mut table = Table::new(G::start(setup.clone()), now.wall);
        let mut entries = vec![Entry::Started(setup)];
        let mut seat_keys = HashMap::new();
        for (browser, seats) in players.iter().filter(|(_, seats)| *seats != Seats::NONE) {
            let key = seat_keys
                .entry(seats)
                .or_insert_with(|| keys::new(keys::SEAT));
            entries.push(Entry::Seated {
                browser: browser.clone(),
                seats: *seats,
                key: key.clone(),
            });
        }
        let first = Change {
            version: 1,
            at: now.wall,
            body: log::write::<G>(&entries)?,
        };
        let bytes = first.body.len();
        let schedule = Schedule {
            played: table.played,
            due: table.game.background_job().map(|_| now.uptime + LEASE),
        };
        let id = self
            .house
            .store
            .create(header.clone(), first, schedule)
            .await?;
        table.apply(entries, now.wall, bytes);
        let session = Session::new(self.house.clone(), id, header.clone(), table);
        self.games.insert(id, session.clone());
        self.index(id, &header);
        Ok(session)
    }

    /// Runs work that belongs to no game yet, such as reading a file, off the web workers.
    pub async fn compute<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Trouble> {
        let ticket = self.house.lanes.puzzles.queue(|(), _| Some(work()));
        ticket
            .ok_or(Trouble::Busy)?
            .await
            .ok()
            .flatten()
            .ok_or(Trouble::Busy)
    }

    /// A game that cannot be opened is left out.
    pub async fn recent(
        &self,
        browser: &Browser,
        most: usize,
    ) -> Result<Vec<(Door, Millis)>, StoreError> {
        let mut doors = Vec::new();
        for (id, at) in self.house.store.recent(&browser.0, most).await? {
            if let Ok(game) = self.open_id(id).await {
                game.follow().await;
                let access = Access::Play;
                doors.push((Door { game, access }, at));
            }
        }
        Ok(doors)
    }

    pub async fn best_times(&self, browser: &Browser) -> Result<Vec<BestTime>, StoreError> {
        self.house.store.best_times(&browser.0).await
    }
}
