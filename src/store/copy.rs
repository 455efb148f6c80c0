//! Copies a SQLite database into PostgreSQL.

use std::path::Path;
use std::pin::pin;

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Row};
use tokio_postgres::Transaction;
use tokio_postgres::binary_copy::BinaryCopyInWriter;
use tokio_postgres::types::{ToSql, Type};

use super::error::OpenError;
use super::open::Target;
use super::{postgres, sqlite};

/// The tables of each format, with each before those that refer to it.
const TABLES: [&[&str]; 3] = [
    &["games", "changes", "notes", "visits", "best_times"],
    &[
        "accounts",
        "logins",
        "aliases",
        "player_games",
        "results",
        "lobby",
        "blocks",
    ],
    &["given_puzzles"],
];

/// Copies one snapshot of everything, or nothing, and counts the games.
pub async fn copy(from_sqlite: &Path, to_url: &str) -> Result<u64, OpenError> {
    let from_name = from_sqlite.to_string_lossy();
    let (Target::File(_), Target::Postgres) = (Target::parse(&from_name)?, Target::parse(to_url)?)
    else {
        return Err(OpenError::CopyDirection);
    };
    let (db, format) = sqlite::open_existing(from_sqlite)?;
    let source = Source {
        db,
        path: from_sqlite,
    };
    let (mut db, _) = postgres::Connector::from_env(to_url)?.connect().await?;
    let to = postgres::migrate(&mut db).await?;
    refuse_if_used(&to).await?;
    let lock = format!(
        "LOCK {}, uptime IN EXCLUSIVE MODE",
        TABLES.concat().join(", ")
    );
    to.batch_execute(&lock).await?;
    refuse_if_used(&to).await?;

    let (uptime, last_id) = source.begin()?;
    for table in TABLES[..format].concat() {
        source.copy_table(table, &to).await?;
    }
    if format == 1 {
        to.batch_execute(include_str!("postgres/format-2-lists.sql"))
            .await?;
    }
    let games: i64 = to
        .query_one("SELECT count(*) FROM games", &[])
        .await?
        .try_get(0)?;
    let sql = "UPDATE uptime SET millis = $1, beat_at = 0";
    to.execute(sql, &[&uptime]).await?;
    let sql = "SELECT setval(ids, greatest($1, nextval(ids)))
               FROM pg_get_serial_sequence('games', 'id') AS ids";
    to.execute(sql, &[&last_id]).await?;
    to.commit().await?;
    Ok(games.cast_unsigned())
}

/// Asked before locking too, so that a mistaken copy does not hold up a running site.
async fn refuse_if_used(db: &Transaction<'_>) -> Result<(), OpenError> {
    let sql = "SELECT EXISTS (TABLE games) OR EXISTS (TABLE best_times) OR EXISTS (TABLE accounts)";
    match db.query_one(sql, &[]).await?.try_get(0)? {
        true => Err(OpenError::NotEmpty),
        false => Ok(()),
    }
}

struct Source<'a> {
    db: Connection,
    path: &'a Path,
}

impl Source<'_> {
    /// Takes the snapshot, and reads its uptime and the last game id ever used.
    fn begin(&self) -> Result<(i64, i64), OpenError> {
        let sql = "SELECT millis, coalesce((SELECT seq FROM sqlite_sequence), 0) FROM uptime";
        self.db
            .execute_batch("BEGIN")
            .and_then(|()| self.db.query_row(sql, [], |row| row.try_into()))
            .map_err(|error| sqlite::unusable(self.path, error))
    }

    /// Takes the columns that the table has in PostgreSQL.
    async fn copy_table(&self, table: &str, to: &Transaction<'_>) -> Result<(), OpenError> {
        let unreadable = |error| sqlite::unusable(self.path, error);
        let wanted = to.prepare(&format!("TABLE {table}")).await?;
        let wanted = wanted
            .columns()
            .iter()
            .map(|it| (it.name(), it.type_().clone()));
        let (names, types): (Vec<_>, Vec<_>) = wanted.unzip();
        let columns = names.join(", ");
        let mut select = format!("SELECT {columns} FROM {table}");
        if names.contains(&"game") && !matches!(table, "results" | "given_puzzles") {
            select += " WHERE +game IN (SELECT id FROM games)";
        }
        let sink = to
            .copy_in(&format!("COPY {table} ({columns}) FROM STDIN BINARY"))
            .await?;
        let mut writer = pin!(BinaryCopyInWriter::new(sink, &types));
        let mut query = self.db.prepare(&select).map_err(unreadable)?;
        let mut rows = query.raw_query();
        while let Some(row) = rows.next().map_err(unreadable)? {
            let values = types
                .iter()
                .enumerate()
                .map(|(n, kind)| value(row, n, kind));
            writer.as_mut().write_raw(values).await?;
        }
        writer.finish().await?;
        Ok(())
    }
}

/// A damaged value is copied as well as it can be, so that one game cannot stop all the others.
fn value(row: &Row, column: usize, kind: &Type) -> Box<dyn ToSql + Sync> {
    let value = row.get_ref(column).unwrap_or(ValueRef::Null);
    match *kind {
        Type::TEXT => {
            let text = String::from_utf8_lossy(value.as_bytes().unwrap_or_default());
            Box::new(text.replace('\0', "\u{fffd}"))
        }
        Type::FLOAT8 => Box::new(value.as_f64().unwrap_or_default()),
        Type::BOOL => Box::new(value != ValueRef::Integer(0)),
        _ => Box::new(value.as_i64_or_null().unwrap_or(Some(0))),
    }
}
