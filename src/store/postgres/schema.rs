//! Creating and migrating the tables.

use tokio_postgres::error::SqlState;
use tokio_postgres::{Client, Transaction};

use crate::store::error::OpenError;

/// A database is in format N once it has run the first N of these.
const MIGRATIONS: &[&str] = &[
    include_str!("format-1.sql"),
    concat!(
        include_str!("format-2.sql"),
        include_str!("format-2-lists.sql")
    ),
    include_str!("format-3.sql"),
];

const ADVISORY_LOCK: i64 = i64::from_be_bytes(*b"qipan.db");

/// Begins a transaction in which the tables are up to date, and no other server migrates them.
pub async fn migrate(db: &mut Client) -> Result<Transaction<'_>, OpenError> {
    let no_timeouts = "SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0";
    db.batch_execute(no_timeouts).await?;
    let change = db.transaction().await?;
    let lock = "SELECT pg_advisory_xact_lock($1)";
    change.execute(lock, &[&ADVISORY_LOCK]).await?;
    let format = format(&change).await?;
    for (step, number) in MIGRATIONS.iter().zip(1_i64..).skip(format) {
        change.batch_execute(step).await.map_err(|error| {
            if format == 0 && error.code() == Some(&SqlState::DUPLICATE_TABLE) {
                OpenError::Foreign("That PostgreSQL database".into())
            } else {
                error.into()
            }
        })?;
        let record = "INSERT INTO qipan_format VALUES ($1)";
        change.execute(record, &[&number]).await?;
    }
    Ok(change)
}

async fn format(db: &Transaction<'_>) -> Result<usize, OpenError> {
    let sql = "SELECT current_setting('server_encoding') IN ('UTF8', 'SQL_ASCII'), EXISTS (
        SELECT FROM pg_tables WHERE tablename = 'qipan_format' AND schemaname = ANY (current_schemas(false)))";
    let row = db.query_one(sql, &[]).await?;
    if !row.try_get::<_, bool>(0)? {
        return Err(OpenError::Encoding);
    }
    if !row.try_get::<_, bool>(1)? {
        return Ok(0);
    }
    let sql = "SELECT coalesce(max(format), 0) FROM qipan_format";
    let found: i64 = db.query_one(sql, &[]).await?.try_get(0)?;
    let known = MIGRATIONS.len();
    usize::try_from(found)
        .ok()
        .filter(|&format| format <= known)
        .ok_or(OpenError::Newer { found, known })
}
