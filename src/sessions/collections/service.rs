//! Storing a collection, listing its games, and reading them back.

use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use cpu_time::ThreadTime;
use dashmap::DashMap;
use futures_util::future::{self, BoxFuture, FutureExt};
use parking_lot::Mutex;
use sha2::{Digest, Sha256};

use super::cache::Cache;
use super::part::{self, Part};
use crate::games::ListEntry;
use crate::jobs::Priority;
use crate::limits::{Client, RateLimit};
use crate::sessions::append::LEASE;
use crate::sessions::error::SessionError;
use crate::sessions::log;
use crate::sessions::shared::Shared;
use crate::store::{Append, Change, GameId, Header, Schedule, StoreError};

const KIND: &str = "collection";

pub enum Listed<Entry> {
    /// This many games have been read so far.
    Partly(usize),
    Wholly(Arc<Vec<Entry>>),
}

/// The number of games in each part. The log holds this, then the parts, then each part's list.
struct Contents(Vec<usize>);

impl Contents {
    fn version_of_part(part: usize) -> u64 {
        part as u64 + 2
    }

    fn version_of_list(&self, part: usize) -> u64 {
        Contents::version_of_part(self.0.len() + part)
    }

    /// How many parts are listed in a log that has come so far.
    fn listed(&self, version: u64) -> usize {
        (version + 1).saturating_sub(self.version_of_list(0)) as usize
    }
}

type Listing = future::Shared<BoxFuture<'static, Result<(), SessionError>>>;

pub struct Collections {
    shared: Arc<Shared>,
    listing: DashMap<GameId, Listing>,
    cache: Mutex<Cache>,
    /// One list is loaded at a time, which bounds the memory that is not yet in the cache.
    loading: tokio::sync::Mutex<()>,
}

impl Collections {
    pub(in crate::sessions) fn new(shared: Arc<Shared>) -> Arc<Self> {
        Arc::new(Collections {
            shared,
            listing: DashMap::new(),
            cache: Mutex::default(),
            loading: Default::default(),
        })
    }

    /// Stores the parts of a file, unless the same are stored already.
    pub async fn store(&self, parts: Vec<Part>, client: &Client) -> Result<GameId, SessionError> {
        let (store, key) = (&self.shared.store, key_of(&parts));
        let found = store.find(&key).await?.map(|(id, _)| id);
        let stored = match found {
            Some(id) => store.change(id, u64::MAX).await?.version as usize - 1,
            None => 0,
        };
        let bytes = parts.iter().skip(stored).map(|part| part.body.len()).sum();
        client.spend(RateLimit::StoredBytes, bytes)?;
        let id = match found {
            Some(id) => id,
            None => self.create(key, &parts).await?,
        };
        for (number, part) in parts.into_iter().enumerate().skip(stored) {
            (self.append(id, Contents::version_of_part(number), part.body)).await?;
        }
        Ok(id)
    }

    async fn create(&self, key: String, parts: &[Part]) -> Result<GameId, StoreError> {
        let store = &self.shared.store;
        let header = Header {
            kind: KIND.into(),
            play_key: key.clone(),
            watch_key: key.clone(),
        };
        let contents = Vec::from_iter(parts.iter().map(|part| part.games));
        let first = self.change(1, log::write_body(contents)?);
        match store
            .create(header, first, Schedule::default(), Vec::new())
            .await
        {
            // The same file may have come twice at once.
            Err(error) => store.find(&key).await?.map(|(id, _)| id).ok_or(error),
            created => created,
        }
    }

    fn change(&self, version: u64, body: String) -> Change {
        let at = self.shared.uptime.now().wall;
        Change { version, at, body }
    }

    /// Whoever took the version first has stored the same.
    async fn append(&self, id: GameId, version: u64, body: String) -> Result<(), StoreError> {
        let append = Append {
            change: self.change(version, body),
            schedule: None,
            turn: None,
            statements: Vec::new(),
        };
        match self.shared.store.append(id, append).await {
            Err(StoreError::Conflict) => Ok(()),
            appended => appended,
        }
    }

    async fn contents(&self, id: GameId) -> Result<Contents, StoreError> {
        let first = self.shared.store.change(id, 1).await?;
        Ok(Contents(log::read_body(&first.body)?.entries))
    }

    /// Calls `read` with the source of game `number`, from 0, in a pool.
    pub async fn read_game<T: Send + 'static>(
        &self,
        id: GameId,
        mut number: usize,
        client: Client,
        read: impl FnOnce(&[u8]) -> T + Send + 'static,
    ) -> Result<T, SessionError> {
        let mut part = 0;
        for games in self.contents(id).await?.0 {
            let Some(rest) = number.checked_sub(games) else {
                break;
            };
            (part, number) = (part + 1, rest);
        }
        let read = move |games: Vec<Vec<u8>>| match games.get(number) {
            Some(game) => Ok(read(game)),
            None => Err(StoreError::Damaged("a game is missing".into())),
        };
        self.with_part(id, part, client, read).await
    }

    async fn with_part<T: Send + 'static>(
        &self,
        id: GameId,
        part: usize,
        client: Client,
        work: impl FnOnce(Vec<Vec<u8>>) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, SessionError> {
        let Shared { store, pools, .. } = &*self.shared;
        let body = store
            .change(id, Contents::version_of_part(part))
            .await?
            .body;
        let done = (pools.solvers).run(client, Priority::Hint, move |(), _| {
            work(part::unpack(&body)?)
        });
        Ok(done.await??)
    }

    /// Reads the games that are not listed yet. That goes on whether or not anyone waits for it.
    pub fn start_listing<Entry: ListEntry>(
        self: &Arc<Self>,
        id: GameId,
        client: Client,
    ) -> Listing {
        let start = || {
            let this = self.clone();
            let task = tokio::spawn(async move {
                let listed = this.list_parts::<Entry>(id, client).await;
                this.listing.remove(&id);
                listed
            });
            task.map(|listed| listed.unwrap_or(Err(SessionError::Panicked)))
                .boxed()
                .shared()
        };
        self.listing.entry(id).or_insert_with(start).clone()
    }

    async fn list_parts<Entry: ListEntry>(
        &self,
        id: GameId,
        client: Client,
    ) -> Result<(), SessionError> {
        let contents = self.contents(id).await?;
        let newest = self.shared.store.change(id, u64::MAX).await?.version;
        for part in contents.listed(newest)..contents.0.len() {
            let list = |games: Vec<Vec<u8>>| {
                let entries = Vec::from_iter(games.iter().map(|game| Entry::of(game)));
                log::write_body(entries)
            };
            let body = self.with_part(id, part, client.unlimited(), list).await?;
            client.charge(RateLimit::StoredBytes, body.len());
            (self.append(id, contents.version_of_list(part), body)).await?;
        }
        Ok(())
    }

    /// If the server that was listing the games has stopped, this one goes on with it.
    pub async fn list<Entry: ListEntry>(
        self: &Arc<Self>,
        id: GameId,
        client: &Client,
    ) -> Result<Listed<Entry>, SessionError> {
        if let Some(list) = self.cache.lock().get(id) {
            return Ok(Listed::Wholly(list));
        }
        let Shared { store, uptime, .. } = &*self.shared;
        let contents = self.contents(id).await?;
        let newest = store.change(id, u64::MAX).await?;
        let listed = contents.listed(newest.version);
        if listed < contents.0.len() {
            if !store.is_shared() || uptime.now().wall - newest.at > LEASE {
                drop(self.start_listing::<Entry>(id, client.clone()));
            }
            return Ok(Listed::Partly(contents.0[..listed].iter().sum()));
        }
        client.spend(RateLimit::CpuMillis, 0)?;
        let loaded = tokio::spawn(self.clone().load(id, contents, client.clone())).await;
        Ok(Listed::Wholly(loaded.map_err(|_| SessionError::Panicked)??))
    }

    async fn load<Entry: ListEntry>(
        self: Arc<Self>,
        id: GameId,
        contents: Contents,
        client: Client,
    ) -> Result<Arc<Vec<Entry>>, SessionError> {
        let _alone = self.loading.lock().await;
        if let Some(list) = self.cache.lock().get(id) {
            return Ok(list);
        }
        let before = contents.version_of_list(0) - 1;
        let changes = self.shared.store.tail(id, before).await?.changes;
        let bytes = changes.iter().map(|change| change.body.len()).sum();
        if !self.cache.lock().make_room(bytes) {
            return Err(SessionError::Busy);
        }
        // Not in a pool, where everyone's load would wait behind this client's other jobs.
        let parsed = tokio::task::spawn_blocking(move || {
            let cpu = ThreadTime::now();
            let mut list = Vec::with_capacity(contents.0.iter().sum());
            for change in changes {
                list.extend(log::read_body::<Vec<Entry>>(&change.body)?.entries);
            }
            client.charge(RateLimit::CpuMillis, cpu.elapsed().as_millis() as usize);
            Ok::<_, StoreError>(Arc::new(list))
        });
        let list = parsed.await.map_err(|_| SessionError::Panicked)??;
        self.cache.lock().insert(id, list.clone(), bytes);
        Ok(list)
    }

    pub(in crate::sessions) fn evict(&self, idle: Duration) {
        self.cache.lock().evict(idle);
    }
}

/// It is longer than a game's keys, so no address leads to it.
fn key_of(parts: &[Part]) -> String {
    let digests = Vec::from_iter(parts.iter().flat_map(|part| part.digest));
    BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(digests))
}
