//! Commits a group of appends in one statement.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use deadpool_postgres::ClientWrapper;
use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio_postgres::{Error, Row};

use super::listener::Listener;
use super::pool::{self, Pool};
use crate::store::error::{Result, StoreError};
use crate::store::types::{Append, GameId, Millis, millis};

/// An append that the database begins later than this is dropped: its sender may have given up.
const LATEST_START: Duration = Duration::from_secs(2);

pub struct Waiting {
    pub game: GameId,
    pub append: Append,
    pub reply: oneshot::Sender<Result<()>>,
}

pub struct Appender {
    pub pool: Pool,
    pub listener: Arc<Listener>,
    /// A recent reading of the database's clock, and when it arrived.
    pub clock: Mutex<(Millis, Instant)>,
}

impl Appender {
    pub async fn commit(&self, group: Vec<Waiting>) {
        let mut groups = vec![group];
        while let Some(group) = groups.pop() {
            // A statement takes one change for each game.
            let mut seen = HashSet::new();
            let (mut group, later): (Vec<_>, Vec<_>) =
                group.into_iter().partition(|one| seen.insert(one.game));
            if !later.is_empty() {
                groups.push(later);
            }
            match self.send(&group).await {
                Ok(Err(error)) if group.len() > 1 && is_about_a_value(&error) => {
                    groups.extend([group.split_off(group.len() / 2), group]);
                }
                outcome => answer(group, &outcome.and_then(|rows| read(&rows?))),
            }
        }
    }

    async fn send(&self, group: &[Waiting]) -> Result<Result<Vec<Row>, Error>> {
        let mut sent = false;
        let insert = async |db: &mut ClientWrapper| {
            sent = true;
            self.insert(db, group).await
        };
        let outcome = self.pool.run(insert).await;
        if sent && !matches!(outcome, Ok(Ok(_))) {
            let games = group.iter().map(|one| one.game);
            self.listener.report_lost_writes(games);
        }
        outcome
    }

    async fn insert(&self, db: &ClientWrapper, group: &[Waiting]) -> Result<Vec<Row>, Error> {
        let (reading, read_at) = *self.clock.lock();
        let deadline = reading + millis(read_at.elapsed() + LATEST_START);
        let params: pool::Params = &[
            &column(group, |one| one.game),
            &column(group, |one| one.append.change.version.cast_signed()),
            &column(group, |one| one.append.change.at),
            &column(group, |one| &one.append.change.body),
            &column(group, |one| Some(one.append.schedule?.played)),
            &column(group, |one| one.append.schedule?.due),
            &column(group, |one| Some(&one.append.best_time.as_ref()?.browser)),
            &column(group, |one| Some(&one.append.best_time.as_ref()?.level)),
            &column(group, |one| Some(one.append.best_time.as_ref()?.millis)),
            &deadline,
            &self.listener.server_id(),
        ];
        pool::query(db, include_str!("append.sql"), params).await
    }
}

fn column<'a, T>(group: &'a [Waiting], field: impl Fn(&'a Waiting) -> T) -> Vec<T> {
    group.iter().map(field).collect()
}

/// Whether one member may be to blame: a bad value, a broken constraint or an exceeded limit.
fn is_about_a_value(error: &Error) -> bool {
    let class = error.code().and_then(|state| state.code().get(..2));
    matches!(class, Some("22" | "23" | "54"))
}

/// For each game that exists, whether its change was kept.
fn read(rows: &[Row]) -> Result<HashMap<GameId, bool>> {
    let read = |row: &Row| match row.try_get(2)? {
        true => Ok((row.try_get(0)?, row.try_get(1)?)),
        false => Err(StoreError::Unavailable("PostgreSQL is too slow".into())),
    };
    rows.iter().map(read).collect()
}

fn answer(group: Vec<Waiting>, kept: &Result<HashMap<GameId, bool>>) {
    for Waiting { game, reply, .. } in group {
        let _ = reply.send(match kept.as_ref().map(|kept| kept.get(&game)) {
            Ok(Some(true)) => Ok(()),
            Ok(Some(false)) => Err(StoreError::Conflict),
            Ok(None) => Err(StoreError::Gone),
            Err(error) => Err(error.clone()),
        });
    }
}
