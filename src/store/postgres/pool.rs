//! A few connections, and time limits on all that is done with them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use deadpool::Runtime;
use deadpool::managed::{self, Metrics, Object, PoolError, RecycleError, RecycleResult};
use deadpool_postgres::ClientWrapper;
use tokio::sync::Mutex;
use tokio::time::timeout;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::ToSql;
use tokio_postgres::{Error, Row};

use super::connect::Connector;
use super::error::ConnectError;
use crate::store::error::{OpenError, Result, StoreError};

const CONNECTIONS: usize = 8;

/// Longer than the statement timeout, so that only a database that is silent meets it.
pub const LONGEST_WAIT: Duration = Duration::from_secs(3);

pub type Params<'a> = &'a [&'a (dyn ToSql + Sync)];

impl managed::Manager for Connector {
    type Type = ClientWrapper;
    type Error = ConnectError;

    async fn create(&self) -> Result<ClientWrapper, ConnectError> {
        Ok(self.connect().await?.0)
    }

    async fn recycle(&self, db: &mut ClientWrapper, _: &Metrics) -> RecycleResult<ConnectError> {
        match db.is_closed() {
            true => Err(RecycleError::message("closed")),
            false => Ok(()),
        }
    }
}

pub struct Pool {
    connections: managed::Pool<Connector>,
    /// While the database is silent, the holder of `probe` tries it and the rest fail at once.
    silent: AtomicBool,
    probe: Mutex<()>,
    last_answer: parking_lot::Mutex<Instant>,
}

impl Pool {
    pub fn new(connector: Connector) -> Result<Self, OpenError> {
        let connections = managed::Pool::builder(connector)
            .max_size(CONNECTIONS)
            .wait_timeout(Some(LONGEST_WAIT))
            .runtime(Runtime::Tokio1)
            .build();
        Ok(Self {
            connections: connections.map_err(|error| OpenError::Postgres(error.to_string()))?,
            silent: AtomicBool::new(false),
            probe: Mutex::new(()),
            last_answer: Instant::now().into(),
        })
    }

    pub async fn query(&self, sql: &str, params: Params<'_>) -> Result<Vec<Row>> {
        let query =
            async |db: &mut ClientWrapper| db.query(&db.prepare_cached(sql).await?, params).await;
        Ok(self.run(query).await??)
    }

    /// The outer error means that the work got no connection, or no answer in time.
    pub async fn run<T>(
        &self,
        work: impl AsyncFnOnce(&mut ClientWrapper) -> Result<T, Error>,
    ) -> Result<Result<T, Error>> {
        let mut db = self.get().await?;
        let asked = Instant::now();
        let outcome = timeout(LONGEST_WAIT, work(&mut db)).await;
        if outcome.is_ok() {
            *self.last_answer.lock() = Instant::now();
        }
        self.set_silent(outcome.is_err(), asked);
        // After a failover, a new connection may lead to the new primary.
        let must_reconnect = match &outcome {
            Ok(Ok(_)) => false,
            Ok(Err(error)) => error.code() == Some(&SqlState::READ_ONLY_SQL_TRANSACTION),
            Err(_) => true,
        };
        if must_reconnect {
            drop(Object::take(db));
            self.connections.retain(|_, _| false);
        }
        outcome.map_err(|_| no_answer())
    }

    async fn get(&self) -> Result<Object<Connector>> {
        let silent = self.silent.load(Ordering::Relaxed);
        let probe = silent.then(|| self.probe.try_lock()).transpose();
        let _probe = probe.map_err(|_| no_answer())?;
        let asked = Instant::now();
        let (silent, outcome) = match self.connections.get().await {
            Ok(db) => (false, Ok(db)),
            Err(PoolError::Backend(error)) => {
                let text = format!("no connection {error}");
                (error.has_timed_out(), Err(StoreError::Unavailable(text)))
            }
            Err(PoolError::Timeout(_)) => (true, Err(no_answer())),
            Err(_) => (false, Err(StoreError::closed())),
        };
        self.set_silent(silent, asked);
        outcome
    }

    /// A request from during an outage can time out after it, when others have been answered.
    fn set_silent(&self, timed_out: bool, asked: Instant) {
        let last_answer = self.last_answer.lock();
        self.silent
            .store(timed_out && *last_answer < asked, Ordering::Relaxed);
    }

    pub fn close(&self) {
        self.connections.close();
    }
}

fn no_answer() -> StoreError {
    StoreError::Unavailable("PostgreSQL does not answer".into())
}
