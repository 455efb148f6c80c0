//! Opening a store by its name on the command line.

use std::path::Path;
use std::sync::Arc;

use super::error::OpenError;
use super::interface::Store;
use super::postgres::Postgres;
use super::sql::Database;
use super::sqlite::{self, Sqlite};

pub enum Target<'a> {
    Memory,
    File(&'a Path),
    Postgres,
}

impl<'a> Target<'a> {
    pub fn parse(text: &'a str) -> Result<Self, OpenError> {
        let lower = text.to_ascii_lowercase();
        // A mistyped URL must not become a file's name, which messages show.
        let url_parts = ["://", "postgres:", "postgresql:", "password=", "dbname="];
        if text == ":memory:" {
            Ok(Self::Memory)
        } else if lower.starts_with("postgres://") || lower.starts_with("postgresql://") {
            Ok(Self::Postgres)
        } else if text.is_empty() || url_parts.iter().any(|part| lower.contains(part)) {
            Err(OpenError::UnknownTarget)
        } else {
            Ok(Self::File(Path::new(text)))
        }
    }
}

/// Opens a SQLite file, `:memory:` or a PostgreSQL URL, and brings its tables up to date.
pub async fn open(target: &str) -> Result<Arc<dyn Store>, OpenError> {
    Ok(match Target::parse(target)? {
        Target::Memory => Arc::new(Sqlite::in_memory()?),
        Target::File(path) => Arc::new(Sqlite::open(path)?),
        Target::Postgres => Arc::new(Postgres::open(target).await?),
    })
}

/// Opens the tables for a command. A server may be using them meanwhile.
pub async fn open_beside_server(target: &str) -> Result<Arc<dyn Database>, OpenError> {
    Ok(match Target::parse(target)? {
        Target::Memory => return Err(OpenError::Missing(target.into())),
        Target::File(path) => Arc::new(sqlite::SecondConnection::open(path)?),
        Target::Postgres => Arc::new(Postgres::open(target).await?),
    })
}

/// Writes a snapshot of a SQLite database to a new file. A server may be using it meanwhile.
pub async fn backup(target: &str, to: &Path) -> Result<(), OpenError> {
    match Target::parse(target)? {
        Target::Memory => Err(OpenError::Missing(target.into())),
        Target::File(path) => sqlite::backup(path, to),
        Target::Postgres => Err(OpenError::UsePgDump),
    }
}
