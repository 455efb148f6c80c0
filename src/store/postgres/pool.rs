//! A few connections, and time limits on all that is done with them.

use std::error::Error as _;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use deadpool_postgres::{Manager, ManagerConfig, Object, PoolError};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::ToSql;
use tokio_postgres::{Error, Row};

use super::dial::Dialer;
use crate::store::{OpenError, Result, StoreError};

const CONNECTIONS: usize = 8;
const MOST_WAITING: usize = 8192;

/// Longer than the statement timeout, so that only a database that is silent meets it.
pub const LONGEST_WAIT: Duration = Duration::from_secs(3);

pub type Params<'a> = &'a [&'a (dyn ToSql + Sync)];

pub struct Pool {
    connections: deadpool_postgres::Pool,
    patience: Duration,
    places: Semaphore,
    /// While the database is silent, one caller at a time tries it and the rest fail at once.
    silent: AtomicBool,
    scout: Semaphore,
}

impl Pool {
    pub fn new(dialer: Dialer) -> std::result::Result<Self, OpenError> {
        let patience = dialer.patience();
        let manager =
            Manager::from_connect(dialer.config.clone(), dialer, ManagerConfig::default());
        let connections = deadpool_postgres::Pool::builder(manager).max_size(CONNECTIONS);
        Ok(Self {
            connections: connections
                .build()
                .map_err(|error| OpenError::Postgres(error.to_string()))?,
            patience,
            places: Semaphore::new(MOST_WAITING),
            silent: AtomicBool::new(false),
            scout: Semaphore::new(1),
        })
    }

    pub async fn query(&self, sql: &str, params: Params<'_>) -> Result<Vec<Row>> {
        let lease = self.lease().await?;
        let outcome = timeout(LONGEST_WAIT, query(&lease.db, sql, params)).await;
        Ok(lease.finish(outcome.ok())??)
    }

    /// Lends a connection for work that the caller limits to [`LONGEST_WAIT`].
    pub async fn lease(&self) -> Result<Lease<'_>> {
        let _place = self.places.try_acquire().map_err(|_| StoreError::busy())?;
        let silent = self.silent.load(Ordering::Relaxed);
        let scout = silent.then(|| self.scout.try_acquire()).transpose();
        let _scout = scout.map_err(|_| no_answer())?;
        let outcome = timeout(self.patience, self.connections.get()).await;
        self.silent.store(outcome.is_err(), Ordering::Relaxed);
        match outcome {
            Ok(Ok(db)) => Ok(Lease { pool: self, db }),
            Ok(Err(PoolError::Backend(error))) => Err(error.into()),
            Ok(Err(_)) => Err(StoreError::closed()),
            Err(_) => Err(no_answer()),
        }
    }

    pub fn close(&self) {
        self.connections.close();
    }
}

pub struct Lease<'a> {
    pool: &'a Pool,
    pub db: Object,
}

impl Lease<'_> {
    /// Takes the outcome of the work, which is `None` if its time ran out.
    pub fn finish<T>(
        self,
        outcome: Option<std::result::Result<T, Error>>,
    ) -> Result<std::result::Result<T, Error>> {
        let read_only = |error: &Error| error.code() == Some(&SqlState::READ_ONLY_SQL_TRANSACTION);
        // After a failover, a new connection may lead to the new primary.
        if outcome
            .as_ref()
            .is_none_or(|outcome| outcome.as_ref().is_err_and(read_only))
        {
            drop(Object::take(self.db));
            self.pool.connections.retain(|_, _| false);
            self.pool.silent.store(outcome.is_none(), Ordering::Relaxed);
        }
        outcome.ok_or_else(no_answer)
    }
}

pub async fn query(
    db: &Object,
    sql: &str,
    params: Params<'_>,
) -> std::result::Result<Vec<Row>, Error> {
    db.query(&db.prepare_cached(sql).await?, params).await
}

fn no_answer() -> StoreError {
    StoreError::Unavailable("PostgreSQL does not answer".into())
}

/// Leaves out the server's details, which can quote a game's keys.
pub fn describe(error: &Error) -> String {
    match (error.as_db_error(), error.source()) {
        (Some(refusal), _) => refusal.message().into(),
        (None, Some(cause)) => format!("{error}: {cause}"),
        (None, None) => error.to_string(),
    }
}

impl From<Error> for StoreError {
    fn from(error: Error) -> Self {
        Self::Unavailable(describe(&error))
    }
}

impl From<Error> for OpenError {
    fn from(error: Error) -> Self {
        Self::Postgres(describe(&error))
    }
}
