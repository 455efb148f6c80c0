//! Commits a group of appends in one statement.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use deadpool_postgres::{ClientWrapper, Transaction};
use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio_postgres::{Error, GenericClient, Row, Statement};

use super::listener::Listener;
use super::pool::{Params, Pool};
use super::statements;
use crate::store::error::{Result, StoreError};
use crate::store::types::{Append, GameId, Millis, millis};

const APPEND: &str = include_str!("append.sql");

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
            let append = async |db: &mut ClientWrapper| {
                self.insert(&**db, &db.prepare_cached(APPEND).await?, &group)
                    .await
            };
            match self.send(&group, append).await {
                Ok(Err(error)) if group.len() > 1 && is_about_a_value(&error) => {
                    groups.extend([group.split_off(group.len() / 2), group]);
                }
                outcome => answer(group, &outcome.and_then(|rows| read(&rows?))),
            }
        }
    }

    /// A change that brings statements has a transaction of its own.
    pub async fn commit_alone(&self, one: Waiting) {
        let group = vec![one];
        let (game, statements) = (group[0].game, &group[0].append.statements);
        let append = async |db: &mut ClientWrapper| {
            let append = db.prepare_cached(APPEND).await?;
            let change: Transaction = db.transaction().await?;
            let kept = read(&self.insert(&*change, &append, &group).await?);
            Ok(match kept.as_ref().map(|kept| kept.get(&game)) {
                Ok(Some(true)) => statements::commit(change, statements).await?.and(kept),
                _ => kept,
            })
        };
        let kept = self.send(&group, append).await;
        answer(group, &kept.and_then(|kept| kept?));
    }

    async fn send<T>(
        &self,
        group: &[Waiting],
        work: impl AsyncFnOnce(&mut ClientWrapper) -> Result<T, Error>,
    ) -> Result<Result<T, Error>> {
        let mut sent = false;
        let work = async |db: &mut ClientWrapper| {
            sent = true;
            work(db).await
        };
        let outcome = self.pool.run(work).await;
        if sent && !matches!(outcome, Ok(Ok(_))) {
            let games = group.iter().map(|one| one.game);
            self.listener.report_lost_writes(games);
        }
        outcome
    }

    async fn insert(
        &self,
        db: &(impl GenericClient + Sync),
        append: &Statement,
        group: &[Waiting],
    ) -> Result<Vec<Row>, Error> {
        let (reading, read_at) = *self.clock.lock();
        let deadline = reading + millis(read_at.elapsed() + LATEST_START);
        let params: Params = &[
            &column(group, |one| one.game),
            &column(group, |one| one.append.change.version.cast_signed()),
            &column(group, |one| one.append.change.at),
            &column(group, |one| &one.append.change.body),
            &column(group, |one| Some(one.append.schedule?.played)),
            &column(group, |one| one.append.schedule?.due),
            &column(group, |one| one.append.turn),
            &deadline,
            &self.listener.server_id(),
        ];
        db.query(append, params).await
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
