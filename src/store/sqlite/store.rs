//! Sends each operation of a store to the writer's thread or to a reading connection.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{io, thread};

use async_trait::async_trait;
use rusqlite::Connection;
use serde_json::Value;

use super::connections::Connections;
use super::file::{self, Lock, unusable};
use super::writer::Writer;
use super::{log, statements, tables};
use crate::store::error::{OpenError, Result};
use crate::store::interface::Store;
use crate::store::sql::{Database, Sql};
use crate::store::types::{Append, Change, GameId, Header, Millis, Note, Schedule, Tail};

/// A power cut loses the commits since the last checkpoint.
const CHECKPOINT_PAUSE: Duration = Duration::from_secs(1);

pub struct Sqlite {
    connections: Arc<Connections>,
    pub(super) writer: Writer,
    /// Whether the last beat was stored. If not, the time since then is an outage.
    beating: AtomicBool,
}

impl Sqlite {
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        let (real, lock) = file::prepare(path)?;
        let connections = Arc::new(Connections::to_file(real));
        start_checkpoints(&connections)
            .and_then(|()| Self::start(connections, Some(lock)))
            .map_err(|error| unusable(path, error))
    }

    pub fn in_memory() -> Result<Self, OpenError> {
        let name = Path::new(":memory:");
        let db = Connection::open_in_memory()
            .and_then(|mut db| file::migrate(&mut db, 0).map(|()| db))
            .map_err(|error| unusable(name, error))?;
        Self::start(Arc::new(Connections::in_memory(db)), None)
            .map_err(|error| unusable(name, error))
    }

    fn start(connections: Arc<Connections>, lock: Option<Lock>) -> io::Result<Self> {
        Ok(Self {
            writer: Writer::start(connections.clone(), lock)?,
            connections,
            beating: AtomicBool::new(false),
        })
    }
}

fn start_checkpoints(connections: &Arc<Connections>) -> io::Result<()> {
    let connections = Arc::downgrade(connections);
    let run = move || {
        let mut failing = false;
        loop {
            thread::sleep(CHECKPOINT_PAUSE);
            let Some(open) = connections.upgrade().filter(|all| !all.is_closed()) else {
                return;
            };
            let outcome = open.checkpoint();
            if let (Err(error), false) = (&outcome, failing) {
                tracing::warn!(%error, "cannot write the database to disk");
            }
            failing = outcome.is_err();
        }
    };
    let thread = thread::Builder::new().name("sqlite-checkpoint".into());
    thread.spawn(run).map(drop)
}

#[async_trait]
impl Database for Sqlite {
    async fn query(&self, sql: Sql) -> Result<Vec<Value>> {
        let query = move |db: &_| statements::query(db, &sql);
        self.connections.read(query).await
    }

    async fn transact(&self, all: Vec<Sql>) -> Result<()> {
        self.writer
            .write(move |db, _| statements::all_or_nothing(db, || statements::execute(db, &all)))
            .await
    }
}

#[async_trait]
impl Store for Sqlite {
    fn is_shared(&self) -> bool {
        false
    }

    async fn create(
        &self,
        header: Header,
        first: Change,
        schedule: Schedule,
        statements: Vec<Sql>,
    ) -> Result<GameId> {
        self.writer
            .write(move |db, log| log.create(db, &header, &first, schedule, &statements))
            .await
    }

    async fn find(&self, key: &str) -> Result<Option<(GameId, Header)>> {
        let key = key.to_owned();
        let query = move |db: &_| tables::find(db, &key);
        self.connections.read(query).await
    }

    async fn header(&self, game: GameId) -> Result<Header> {
        let query = move |db: &_| tables::header(db, game);
        self.connections.read(query).await
    }

    async fn tail(&self, game: GameId, after: u64) -> Result<Tail> {
        let query = move |db: &_| {
            Ok(Tail {
                changes: log::read(db, game, after)?,
                notes: tables::notes(db, game)?,
            })
        };
        self.connections.read(query).await
    }

    async fn change(&self, game: GameId, up_to: u64) -> Result<Change> {
        let query = move |db: &_| log::read_one(db, game, up_to);
        self.connections.read(query).await
    }

    async fn append(&self, game: GameId, append: Append) -> Result<()> {
        self.writer
            .write(move |db, log| tables::append(db, log, game, &append))
            .await
    }

    async fn put_note(&self, game: GameId, note: Note, lifetime: Duration) -> Result<()> {
        self.writer
            .write(move |db, _| tables::put_note(db, game, &note, lifetime))
            .await
    }

    async fn beat(&self) -> Result<Millis> {
        let running = self.beating.load(Ordering::Relaxed);
        let beat = self.writer.write(move |db, log| {
            log.settle(db)?;
            tables::beat(db, running)
        });
        let uptime = beat.await;
        self.beating.store(uptime.is_ok(), Ordering::Relaxed);
        uptime
    }

    async fn uptime(&self) -> Result<Millis> {
        self.connections.read(tables::uptime).await
    }

    async fn claim_due(&self, uptime: Millis, retry: Millis, most: usize) -> Result<Vec<GameId>> {
        self.writer
            .write(move |db, _| tables::claim_due(db, uptime, retry, most))
            .await
    }

    async fn keep(&self, game: GameId, at: Millis) -> Result<()> {
        self.writer
            .write(move |db, _| tables::keep(db, game, at))
            .await
    }

    async fn expire(&self, unplayed: Millis, played: Option<Millis>) -> Result<Vec<GameId>> {
        self.writer
            .write(move |db, log| tables::expire(db, log, unplayed, played))
            .await
    }

    async fn close(&self) {
        self.writer.close().await;
    }
}
