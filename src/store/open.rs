//! Opening a store by its name on the command line, and what can go wrong with that.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Store;
use super::postgres::Postgres;
use super::sqlite::{self, Sqlite};

/// Each message says what to do, and none holds a password.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("The database must be a SQLite file, :memory:, or a URL that starts with postgres://.")]
    UnknownTarget,
    #[error(
        "Cannot use the database {path}: {cause}. Check that its folder exists, has room and \
         may be written by this user, or choose another file with --database."
    )]
    File { path: PathBuf, cause: String },
    #[error(
        "Another qipan server is already using {0}. Stop it, or choose another file with \
         --database. Several servers can share only a PostgreSQL database."
    )]
    InUse(PathBuf),
    #[error(
        "The database was written by a newer version of qipan (format {found}; this version \
         reads up to {known}) and was left untouched. Upgrade qipan, or choose another database."
    )]
    Newer { found: i64, known: usize },
    #[error("{0} is not a qipan database, and was left untouched. Choose another with --database.")]
    Foreign(String),
    #[error("There are no stored games at {0}. Name the server's SQLite file with --database.")]
    Missing(PathBuf),
    #[error("{0} already exists, and a backup overwrites nothing. Choose another name.")]
    BackupExists(PathBuf),
    #[error("Cannot write the backup {path}: {cause}. Choose a writable folder with enough room.")]
    Backup { path: PathBuf, cause: String },
    #[error("This command backs up SQLite files. Back up a PostgreSQL database with pg_dump.")]
    UsePgDump,
    #[error(
        "The PostgreSQL URL cannot be read: {0}. Write it as \
         postgres://USER:PASSWORD@HOST:PORT/DATABASE, with special characters percent-encoded."
    )]
    Url(String),
    #[error("Cannot use {option}: {cause}. It must name a PEM file that this user may read.")]
    TlsFile { option: &'static str, cause: String },
    #[error("Cannot connect to PostgreSQL at {address}: {cause}. {advice}.")]
    Unreachable {
        address: String,
        cause: String,
        advice: &'static str,
    },
    #[error(
        "PostgreSQL refused: {0}. Check that it takes writes, and that this user owns the database."
    )]
    Postgres(String),
    #[error(
        "That PostgreSQL database cannot hold Chinese text. Create one with the encoding UTF8."
    )]
    Encoding,
    #[error("A copy goes from a SQLite file to a postgres:// URL. Name one of each.")]
    CopyDirection,
    #[error(
        "That PostgreSQL database already holds games, and a copy overwrites nothing. \
         Copy into a new, empty database."
    )]
    NotEmpty,
}

pub enum Target<'a> {
    Memory,
    File(&'a Path),
    Postgres,
}

impl<'a> Target<'a> {
    pub fn parse(text: &'a str) -> Result<Self, OpenError> {
        let lower = text.to_ascii_lowercase();
        // A mistyped URL must not become a file's name, which messages show.
        let url_marks = ["://", "postgres:", "postgresql:", "password=", "dbname="];
        if text == ":memory:" {
            Ok(Self::Memory)
        } else if lower.starts_with("postgres://") || lower.starts_with("postgresql://") {
            Ok(Self::Postgres)
        } else if text.is_empty() || url_marks.iter().any(|mark| lower.contains(mark)) {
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

/// Writes a snapshot of a SQLite database to a new file. A server may be using it meanwhile.
pub async fn backup(target: &str, to: &Path) -> Result<(), OpenError> {
    match Target::parse(target)? {
        Target::Memory => Err(OpenError::Missing(target.into())),
        Target::File(path) => sqlite::backup(path, to),
        Target::Postgres => Err(OpenError::UsePgDump),
    }
}
