//! The database file: checking, locking, migrating and backing it up.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use crate::store::error::OpenError;

/// A database is in format N once it has run the first N of these.
pub const MIGRATIONS: &[&str] = &[
    include_str!("format-1.sql"),
    include_str!("format-2.sql"),
    include_str!("format-3.sql"),
];

/// Marks the file as ours.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Qipn");

/// How long to wait for another program's lock.
pub const BUSY_TIMEOUT: Duration = Duration::from_millis(250);

/// Keeps other servers off a file until it is dropped, or the process dies.
pub struct Lock(File);

impl Drop for Lock {
    /// Closing is not enough: a child process shares the lock until it has started its program.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

pub fn unusable(path: &Path, cause: impl Display) -> OpenError {
    OpenError::File {
        path: path.into(),
        cause: cause.to_string(),
    }
}

/// Creates or migrates the database, and returns its real path.
pub fn prepare(path: &Path) -> Result<(PathBuf, Lock), OpenError> {
    if !path.exists() {
        create(path).map_err(|error| unusable(path, error))?;
    }
    let (real, mut db, _) = inspect(path)?;
    let lock = lock(&real)?;
    // Read again, since another server may have migrated it before the lock was ours.
    let format = format(&db, path)?;
    migrate(&mut db, format).map_err(|error| unusable(path, error))?;
    // A restored backup is not in this mode. If it is read-only too, the writer tries again.
    let _ = db.pragma_update(None, "journal_mode", "WAL");
    Ok((real, lock))
}

/// Opens a database that a server may be using, and tells its format.
pub fn open_existing(path: &Path) -> Result<(Connection, usize), OpenError> {
    if !path.exists() {
        return Err(OpenError::Missing(path.into()));
    }
    match inspect(path)? {
        (_, _, 0) => Err(OpenError::Missing(path.into())),
        (_, db, format) => Ok((db, format)),
    }
}

pub fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open_with_flags(path, flags)?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    db.set_prepared_statement_cache_capacity(96);
    Ok(db)
}

pub fn migrate(db: &mut Connection, format: usize) -> rusqlite::Result<()> {
    if format < MIGRATIONS.len() {
        // Every commit writes whole pages, and a group of moves rarely fills a larger one.
        db.pragma_update(None, "page_size", 2048)?;
        let change = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for (step, number) in MIGRATIONS.iter().zip(1..).skip(format) {
            change.execute_batch(step)?;
            change.pragma_update(None, "user_version", number)?;
        }
        change.pragma_update(None, "application_id", APPLICATION_ID)?;
        change.commit()?;
    }
    Ok(())
}

pub fn backup(path: &Path, to: &Path) -> Result<(), OpenError> {
    let (db, _) = open_existing(path)?;
    if to.symlink_metadata().is_ok() {
        return Err(OpenError::BackupExists(to.into()));
    }
    // A backup that is cut short must not look like a whole one.
    let partial = beside(to, &format!(".{}.partial", std::process::id()));
    let write = || -> io::Result<()> {
        let file = create(&partial)?;
        let name = std::path::absolute(&partial)?;
        let name = name.as_os_str().as_encoded_bytes();
        db.execute("VACUUM INTO CAST(?1 AS TEXT)", [name])
            .map_err(io::Error::other)?;
        file.sync_all()?;
        File::create_new(to)?;
        fs::rename(&partial, to)
    };
    write().map_err(|error| {
        let _ = fs::remove_file(&partial);
        OpenError::Backup {
            path: to.into(),
            cause: error.to_string(),
        }
    })
}

/// SQLite gives its side files the database's permissions when it makes them. So they stay
/// read-only after someone has made the database writable again.
pub fn unprotect_side_files(path: &Path) {
    let Ok(wanted) = path.metadata().map(|file| file.permissions()) else {
        return;
    };
    for side in ["-wal", "-shm"].map(|suffix| beside(path, suffix)) {
        if !wanted.readonly()
            && side
                .metadata()
                .is_ok_and(|file| file.permissions().readonly())
        {
            let _ = fs::set_permissions(side, wanted.clone());
        }
    }
}

/// The file will hold every game's keys, so other users may not read it.
fn create(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o640);
    options.append(true).create(true).open(path)
}

/// Finds the real path and the format, and changes nothing.
fn inspect(path: &Path) -> Result<(PathBuf, Connection, usize), OpenError> {
    let real = path.canonicalize().map_err(|error| unusable(path, error))?;
    let db = connect(&real).map_err(|error| unusable(path, error))?;
    // Closing would otherwise fold a log that someone else left behind into the file.
    let has_log = beside(&real, "-wal").exists();
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log)
        .map_err(|error| unusable(path, error))?;
    let format = format(&db, path)?;
    Ok((real, db, format))
}

fn format(db: &Connection, path: &Path) -> Result<usize, OpenError> {
    let header: rusqlite::Result<(i32, i64, bool)> = db.query_row(
        "SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    );
    let known = MIGRATIONS.len();
    match header {
        Ok((0, 0, false)) => Ok(0),
        Ok((APPLICATION_ID, found, _)) if found > known as i64 => {
            Err(OpenError::Newer { found, known })
        }
        Ok((APPLICATION_ID, found @ 1.., _)) => Ok(found as usize),
        Err(error) if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
            Err(unusable(path, error))
        }
        _ => Err(OpenError::Foreign(path.display().to_string())),
    }
}

/// Locks a file of its own, since a lock on the database would clash with SQLite's on some systems.
fn lock(real: &Path) -> Result<Lock, OpenError> {
    let path = beside(real, "-lock");
    let file = create(&path)
        .or_else(|error| File::open(&path).map_err(|_| error))
        .map_err(|error| unusable(real, error))?;
    match file.try_lock() {
        Ok(()) => Ok(Lock(file)),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse(real.into())),
        Err(TryLockError::Error(error)) => Err(unusable(real, error)),
    }
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_lock_is_free_though_its_file_is_still_shared() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("qipan.db");
        let first = lock(&path).unwrap();
        let _inherited = first.0.try_clone().unwrap();
        assert!(matches!(lock(&path), Err(OpenError::InUse(_))));
        drop(first);
        assert!(lock(&path).is_ok());
    }
}
