//! What can go wrong with opening a store, and with using it.

use std::path::PathBuf;

pub type Result<T, E = StoreError> = std::result::Result<T, E>;

#[derive(Debug, Clone, thiserror::Error)]
pub enum StoreError {
    #[error("another server changed the game first")]
    Conflict,
    #[error("the game has expired")]
    Gone,
    #[error("the game's log cannot be read: {0}")]
    Damaged(String),
    #[error("the database is failing: {0}")]
    Unavailable(String),
}

impl StoreError {
    pub(super) fn closed() -> Self {
        Self::Unavailable("the store is closed".into())
    }

    pub(super) fn no_uptime() -> Self {
        Self::Unavailable("the table uptime is empty".into())
    }

    pub(super) fn busy() -> Self {
        Self::Unavailable("too many requests are waiting for it".into())
    }
}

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
    #[error("Cannot obey the PostgreSQL setting {name}: {why}. Change it or leave it out.")]
    Parameter { name: &'static str, why: String },
    #[error("Cannot connect to PostgreSQL {attempts}. {advice}.")]
    Unreachable {
        attempts: String,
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
