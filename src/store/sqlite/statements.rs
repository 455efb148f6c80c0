//! Runs the statements that both databases share.

use std::path::Path;
use std::time::Duration;

use async_trait::async_trait;
use parking_lot::Mutex;
use rusqlite::types::{Assign, ValueRef};
use rusqlite::{CachedStatement, Connection, Row, ToSql, TransactionBehavior, params_from_iter};
use serde_json::Value;

use super::file::{self, MIGRATIONS, unusable};
use crate::store::error::{OpenError, Result};
use crate::store::sql::{Database, Param, Sql};

/// A command can afford to wait for a busy server.
const COMMAND_PATIENCE: Duration = Duration::from_secs(10);

impl ToSql for Param {
    fn to_sql(&self, assign: Assign) -> rusqlite::Result<()> {
        match self {
            Param::Integer(integer) => integer.to_sql(assign),
            Param::Real(real) => real.to_sql(assign),
            Param::Text(text) => text.to_sql(assign),
        }
    }
}

/// SQLite would number `$2` by its place in the text.
fn prepare<'a>(db: &'a Connection, sql: &Sql) -> Result<CachedStatement<'a>> {
    Ok(db.prepare_cached(&sql.text.replace('$', "?"))?)
}

pub fn query(db: &Connection, sql: &Sql) -> Result<Vec<Value>> {
    let mut statement = prepare(db, sql)?;
    let columns = statement.column_count();
    let read = |row: &Row| (0..columns).map(|at| row.get_ref(at).map(json)).collect();
    let rows = statement.query_map(params_from_iter(&sql.values), read)?;
    Ok(rows.collect::<rusqlite::Result<_>>()?)
}

fn json(value: ValueRef) -> Value {
    match value {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(integer) => integer.into(),
        ValueRef::Real(real) => real.into(),
        ValueRef::Text(text) | ValueRef::Blob(text) => String::from_utf8_lossy(text).into(),
    }
}

pub fn execute(db: &Connection, statements: &[Sql]) -> Result<()> {
    statements.iter().try_for_each(|sql| {
        let changed = prepare(db, sql)?.execute(params_from_iter(&sql.values))?;
        sql.check(changed as u64)
    })
}

/// Undoes the work if it fails, and leaves the rest of the transaction as it is.
pub fn all_or_nothing<T>(db: &Connection, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let run = |sql| db.prepare_cached(sql)?.execute([]);
    run("SAVEPOINT work")?;
    let outcome = work();
    // After some errors SQLite has rolled everything back already.
    if !db.is_autocommit() {
        if outcome.is_err() {
            run("ROLLBACK TO work")?;
        }
        run("RELEASE work")?;
    }
    outcome
}

/// For a command that changes a few rows, whether a server is running or not.
pub struct SecondConnection(Mutex<Connection>);

impl SecondConnection {
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        let (db, format) = file::open_existing(path)?;
        if format < MIGRATIONS.len() {
            file::prepare(path)?;
        }
        db.busy_timeout(COMMAND_PATIENCE)
            .map_err(|error| unusable(path, error))?;
        Ok(Self(Mutex::new(db)))
    }
}

#[async_trait]
impl Database for SecondConnection {
    async fn query(&self, sql: Sql) -> Result<Vec<Value>> {
        query(&self.0.lock(), &sql)
    }

    async fn transact(&self, statements: Vec<Sql>) -> Result<()> {
        let mut db = self.0.lock();
        let change = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        execute(&change, &statements)?;
        Ok(change.commit()?)
    }
}
