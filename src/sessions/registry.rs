//! The games in memory: finding them by key, and bringing them back from the log.

use std::sync::Arc;
use std::time::{Duration, Instant};

use dashmap::{DashMap, DashSet};
use futures_util::future::{self, BoxFuture, FutureExt};

use super::any_session::AnySession;
use super::collections::Collections;
use super::error::SessionError;
use super::keys::{self, Access};
use super::roster::Roster;
use super::session::Session;
use super::shared::Shared;
use super::state::GameState;
use crate::games::{Game, Seats};
use crate::jobs::{Pools, Priority};
use crate::limits::Client;
use crate::store::{GameId, Header, Store, StoreError, Tail};

pub struct Options<S: ?Sized> {
    pub loaders: Vec<Loader<S>>,
    pub roster: Arc<dyn Roster>,
    /// What a list of games shows of one, to the holder of those seats.
    pub summarize: fn(&S, Seats) -> serde_json::Value,
    /// How long a game stays in memory with nobody looking.
    pub idle: Duration,
    pub keep_unplayed: Duration,
    pub keep_played: Option<Duration>,
}

/// Makes a session into the trait object that the registry holds.
pub trait FromSession<G: Game> {
    fn from_session(session: Arc<Session<G>>) -> Arc<Self>;
}

/// How to bring one kind of game back from its log.
pub struct Loader<S: ?Sized> {
    kind: &'static str,
    load: fn(Arc<Shared>, GameId, Header, Tail) -> Loaded<S>,
}

impl<S: ?Sized> Loader<S> {
    pub fn of<G: Game>() -> Self
    where
        S: FromSession<G>,
    {
        Loader {
            kind: G::KIND,
            load: |shared, id, header, tail| {
                let session = Session::new(shared, id, header, GameState::fold(&tail.changes)?);
                session.read_notes(&tail.notes);
                Ok(S::from_session(session))
            },
        }
    }
}

type Loaded<S> = Result<Arc<S>, StoreError>;
type Loading<S> = future::Shared<BoxFuture<'static, Loaded<S>>>;

/// `S` is a trait object, so the caller can add to what a session of any kind does.
/// No guard of any of the maps may live across an `await`.
pub struct Sessions<S: ?Sized> {
    pub collections: Arc<Collections>,
    pub(super) shared: Arc<Shared>,
    pub(super) options: Options<S>,
    pub(super) games: DashMap<GameId, Arc<S>>,
    pub(super) keys: DashMap<String, GameId>,
    loading: DashMap<GameId, Loading<S>>,
    pub(super) damaged: DashSet<GameId>,
}

impl<S: ?Sized + AnySession> Sessions<S> {
    pub async fn new(
        store: Arc<dyn Store>,
        pools: Pools,
        options: Options<S>,
    ) -> Result<Arc<Self>, StoreError> {
        let shared = Arc::new(Shared::new(store, options.roster.clone(), pools).await?);
        Ok(Arc::new(Sessions {
            collections: Collections::new(shared.clone()),
            shared,
            options,
            games: DashMap::new(),
            keys: DashMap::new(),
            loading: DashMap::new(),
            damaged: DashSet::new(),
        }))
    }

    /// Finds a game by either of its keys, and tells which that was.
    pub async fn open(self: &Arc<Self>, key: &str) -> Result<Option<(Arc<S>, Access)>, StoreError> {
        let known = self.keys.get(key).map(|id| *id);
        let session = match known.and_then(|id| self.in_memory(id)) {
            Some(session) => session,
            None if !keys::is_key(key) => return Ok(None),
            None => match self.shared.store.find(key).await? {
                Some((id, header)) => self.load_once(id, header).await?,
                None => return Ok(None),
            },
        };
        let access = match session.header().play_key == key {
            true => Access::Play,
            false => Access::Watch,
        };
        Ok(Some((session, access)))
    }

    /// The same for a game of one kind.
    pub async fn open_as<G: Game>(
        self: &Arc<Self>,
        key: &str,
    ) -> Result<Option<(Arc<Session<G>>, Access)>, StoreError> {
        let opened = self.open(key).await?;
        Ok(
            opened
                .and_then(|(session, access)| Some((session.into_any().downcast().ok()?, access))),
        )
    }

    /// Whether the key is that of a game in memory in which nobody has a seat.
    pub fn has_no_seats(&self, key: &str) -> bool {
        let id = self.keys.get(key).map(|id| *id);
        id.and_then(|id| self.games.get(&id))
            .is_some_and(|it| !it.has_seats())
    }

    /// A game to read once, which is not kept in memory for that.
    pub async fn peek(&self, id: GameId) -> Result<Arc<S>, StoreError> {
        self.fold(id, self.shared.store.header(id).await?).await
    }

    /// The same for a game of one kind, by either of its keys.
    pub async fn peek_as<G: Game>(&self, key: &str) -> Result<Option<Arc<Session<G>>>, StoreError> {
        let Some((id, header)) = self.shared.store.find(key).await? else {
            return Ok(None);
        };
        Ok(self.fold(id, header).await?.into_any().downcast().ok())
    }

    pub(super) async fn open_id(self: &Arc<Self>, id: GameId) -> Result<Arc<S>, StoreError> {
        match self.in_memory(id) {
            Some(session) => Ok(session),
            None => {
                self.load_once(id, self.shared.store.header(id).await?)
                    .await
            }
        }
    }

    pub(super) fn in_memory(&self, id: GameId) -> Option<Arc<S>> {
        let session = self.games.get(&id)?.clone();
        session.activity().lock().last_used = Instant::now();
        Some(session)
    }

    /// All who ask for a game meanwhile wait for the same task.
    pub(super) fn load_once(self: &Arc<Self>, id: GameId, header: Header) -> Loading<S> {
        let start = || {
            let sessions = self.clone();
            let task = tokio::spawn(async move {
                let loaded = sessions.load(id, header).await;
                sessions.loading.remove(&id);
                if let Err(error @ StoreError::Damaged(_)) = &loaded
                    && sessions.damaged.insert(id)
                {
                    tracing::error!(game = id, %error, "a game is damaged");
                }
                loaded
            });
            task.map(|loaded| loaded.unwrap_or_else(|_| Err(not_loaded())))
                .boxed()
                .shared()
        };
        self.loading.entry(id).or_insert_with(start).clone()
    }

    async fn load(&self, id: GameId, header: Header) -> Result<Arc<S>, StoreError> {
        if let Some(session) = self.in_memory(id) {
            return Ok(session);
        }
        let session = self.insert(self.fold(id, header).await?);
        self.damaged.remove(&id);
        // With no other server to be doing it, a background job need not wait for its lease.
        if !self.shared.store.is_shared() {
            session.clone().resume_background_job();
        }
        Ok(session)
    }

    async fn fold(&self, id: GameId, header: Header) -> Result<Arc<S>, StoreError> {
        let Loader { load, .. } = *(self.options.loaders.iter())
            .find(|loader| loader.kind == header.kind)
            .ok_or_else(|| StoreError::Damaged("its kind is unknown".into()))?;
        let (shared, tail) = (self.shared.clone(), self.shared.store.tail(id, 0).await?);
        let folded = tokio::task::spawn_blocking(move || load(shared, id, header, tail));
        folded.await.map_err(|_| not_loaded())?
    }

    pub(super) fn insert(&self, session: Arc<S>) -> Arc<S> {
        let (id, header) = (session.id(), session.header().clone());
        let session = self.games.entry(id).or_insert(session).clone();
        self.keys.insert(header.play_key, id);
        self.keys.insert(header.watch_key, id);
        session
    }

    /// Runs work that belongs to no game yet, such as reading a file, off the web workers.
    pub async fn compute<T: Send + 'static>(
        &self,
        client: Client,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, SessionError> {
        Ok(self
            .shared
            .pools
            .solvers
            .run(client, Priority::Hint, |(), _| work())
            .await?)
    }
}

fn not_loaded() -> StoreError {
    StoreError::Damaged("loading it failed".into())
}
