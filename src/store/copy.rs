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

const INTEGER: Type = Type::INT8;
const TEXT: Type = Type::TEXT;

struct Table {
    name: &'static str,
    columns: &'static [(&'static str, Type)],
}

const GAMES: Table = Table {
    name: "games",
    columns: &[
        ("id", INTEGER),
        ("kind", TEXT),
        ("play_key", TEXT),
        ("watch_key", TEXT),
        ("played", Type::BOOL),
        ("due", INTEGER),
        ("created_at", INTEGER),
        ("changed_at", INTEGER),
    ],
};

const OTHER_TABLES: [Table; 4] = [
    Table {
        name: "changes",
        columns: &[
            ("game", INTEGER),
            ("version", INTEGER),
            ("at", INTEGER),
            ("body", TEXT),
        ],
    },
    Table {
        name: "notes",
        columns: &[
            ("game", INTEGER),
            ("name", TEXT),
            ("body", TEXT),
            ("expires_at", INTEGER),
        ],
    },
    Table {
        name: "visits",
        columns: &[("browser", TEXT), ("game", INTEGER), ("at", INTEGER)],
    },
    Table {
        name: "best_times",
        columns: &[("browser", TEXT), ("level", TEXT), ("millis", INTEGER)],
    },
];

/// Copies one snapshot of everything, or nothing, and counts the games.
pub async fn copy(from_sqlite: &Path, to_url: &str) -> Result<u64, OpenError> {
    let from_name = from_sqlite.to_string_lossy();
    let (Target::File(_), Target::Postgres) = (Target::parse(&from_name)?, Target::parse(to_url)?)
    else {
        return Err(OpenError::CopyDirection);
    };
    let source = Source {
        db: sqlite::open_existing(from_sqlite)?,
        path: from_sqlite,
    };
    let (mut db, _) = postgres::Connector::from_env(to_url)?.connect().await?;
    let to = postgres::migrate(&mut db).await?;
    refuse_if_used(&to).await?;
    to.batch_execute("LOCK games, changes, notes, visits, best_times, uptime IN EXCLUSIVE MODE")
        .await?;
    refuse_if_used(&to).await?;

    let (uptime, last_id) = source.begin()?;
    let games = source.copy_table(&GAMES, &to).await?;
    for table in &OTHER_TABLES {
        source.copy_table(table, &to).await?;
    }
    let sql = "UPDATE uptime SET millis = $1, beat_at = 0";
    to.execute(sql, &[&uptime]).await?;
    let sql = "SELECT setval(ids, greatest($1, nextval(ids)))
               FROM pg_get_serial_sequence('games', 'id') AS ids";
    to.execute(sql, &[&last_id]).await?;
    to.commit().await?;
    Ok(games)
}

/// Asked before locking too, so that a mistaken copy does not hold up a running site.
async fn refuse_if_used(db: &Transaction<'_>) -> Result<(), OpenError> {
    let sql = "SELECT EXISTS (TABLE games) OR EXISTS (TABLE best_times)";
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

    async fn copy_table(&self, table: &Table, to: &Transaction<'_>) -> Result<u64, OpenError> {
        let unreadable = |error| sqlite::unusable(self.path, error);
        let (names, types): (Vec<_>, Vec<_>) = table.columns.iter().cloned().unzip();
        let (table, columns) = (table.name, names.join(", "));
        let mut select = format!("SELECT {columns} FROM {table}");
        if names.contains(&"game") {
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
        Ok(writer.finish().await?)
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
        Type::BOOL => Box::new(value != ValueRef::Integer(0)),
        _ => Box::new(value.as_i64_or_null().unwrap_or(Some(0))),
    }
}
