//! A connection each for writing, reading and checkpoints, so that none waits for another.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, MAIN_DB, ffi};
use tokio::sync::{Mutex, Semaphore};

use super::file;
use crate::store::error::{Result, StoreError};

const MOST_READS_WAITING: usize = 4096;
const LONGEST_READ_WAIT: Duration = Duration::from_secs(5);
const LONG_LOG_PAGES: i64 = 1000;

/// Commits do not wait for the disk; checkpoints do, on another thread.
const WRITER_SETUP: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA wal_autocheckpoint = 0;
    PRAGMA journal_size_limit = 67108864;
    PRAGMA cache_size = -8192;
    PRAGMA temp_store = MEMORY;";

/// Empty until it is first needed.
type Slot = Arc<Mutex<Option<Connection>>>;

pub struct Connections {
    /// `None` for a database in memory, which reads and writes on one connection.
    path: Option<PathBuf>,
    writing: Slot,
    reading: Slot,
    checkpointing: Slot,
    reads: Semaphore,
}

impl Connections {
    pub fn to_file(path: PathBuf) -> Self {
        Self {
            path: Some(path),
            writing: Slot::default(),
            reading: Slot::default(),
            checkpointing: Slot::default(),
            reads: Semaphore::new(MOST_READS_WAITING),
        }
    }

    pub fn in_memory(db: Connection) -> Self {
        let slot = Arc::new(Mutex::new(Some(db)));
        Self {
            path: None,
            writing: slot.clone(),
            reading: slot,
            checkpointing: Slot::default(),
            reads: Semaphore::new(MOST_READS_WAITING),
        }
    }

    /// Runs a query on one snapshot, off the caller's thread.
    pub async fn read<T: Send + 'static>(
        self: &Arc<Self>,
        query: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let _permit = self.reads.try_acquire().map_err(|_| StoreError::busy())?;
        let mut slot = tokio::time::timeout(LONGEST_READ_WAIT, self.reading.clone().lock_owned())
            .await
            .map_err(|_| StoreError::busy())?;
        let this = self.clone();
        let read = tokio::task::spawn_blocking(move || {
            let snapshot = this.open(&mut slot, "")?.transaction()?;
            query(&snapshot)
        });
        read.await.map_err(|_| StoreError::closed())?
    }

    /// Commits the work, or rolls it back. This blocks.
    pub fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let mut slot = self.writing.blocking_lock();
        let begun = self.open(&mut slot, WRITER_SETUP).map(|db| (begin(db), db));
        let error = match begun {
            Ok((Ok(()), db)) => {
                let outcome = work(db).and_then(|done| Ok(run(db, "COMMIT").map(|()| done)?));
                // The rollback fails if SQLite has made it already.
                return outcome.inspect_err(|_| drop(run(db, "ROLLBACK")));
            }
            Ok((Err(error), _)) | Err(error) => error,
        };
        drop(slot);
        if error.sqlite_error_code() == Some(ErrorCode::ReadOnly) {
            // Only new connections notice when the file becomes writable.
            self.disconnect();
            self.path
                .iter()
                .for_each(|path| file::unprotect_side_files(path));
        }
        Err(error.into())
    }

    /// Moves the write-ahead log into the file, and so onto the disk. This blocks.
    pub fn checkpoint(&self) -> rusqlite::Result<()> {
        let run =
            |db: &Connection| db.query_row("PRAGMA wal_checkpoint", [], |row| row.get::<_, i64>(1));
        let mut slot = self.checkpointing.blocking_lock();
        let db = self.open(&mut slot, "PRAGMA synchronous = NORMAL")?;
        if run(db)? > LONG_LOG_PAGES {
            // The log starts over only after a checkpoint that no write overtook. So catch up
            // once more, and hold the writer back for just the last few pages.
            run(db)?;
            let _pause = self.writing.blocking_lock();
            run(db)?;
        }
        Ok(())
    }

    fn disconnect(&self) {
        if self.path.is_some() {
            for slot in [&self.checkpointing, &self.reading, &self.writing] {
                slot.blocking_lock().take();
            }
        }
    }

    pub fn is_closed(&self) -> bool {
        self.reads.is_closed()
    }

    pub fn close(&self) {
        self.reads.close();
        self.disconnect();
    }

    fn open<'a>(
        &self,
        slot: &'a mut Option<Connection>,
        setup: &str,
    ) -> rusqlite::Result<&'a mut Connection> {
        if let (None, Some(path), false) = (&slot, &self.path, self.is_closed()) {
            let db = file::connect(path)?;
            db.execute_batch(setup)?;
            *slot = Some(db);
        }
        slot.as_mut()
            .ok_or_else(|| failure(ffi::SQLITE_CANTOPEN, "it is closed"))
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            // With no code, a stored value has the wrong type.
            None | Some(ErrorCode::DatabaseCorrupt) => Self::Damaged(error.to_string()),
            Some(_) => Self::Unavailable(error.to_string()),
        }
    }
}

fn begin(db: &Connection) -> rusqlite::Result<()> {
    // SQLite would begin a transaction that only reads.
    if db.is_readonly(MAIN_DB)? {
        return Err(failure(ffi::SQLITE_READONLY, "it is read-only"));
    }
    let begun = run(db, "BEGIN IMMEDIATE");
    // Only the first write waits for another program's lock. Otherwise the waits of writes that
    // queue behind one another would add up.
    let code = begun
        .as_ref()
        .err()
        .and_then(rusqlite::Error::sqlite_error_code);
    db.busy_timeout(match code {
        Some(ErrorCode::DatabaseBusy) => Duration::ZERO,
        _ => file::BUSY_TIMEOUT,
    })?;
    begun
}

fn failure(code: i32, message: &str) -> rusqlite::Error {
    rusqlite::Error::SqliteFailure(ffi::Error::new(code), Some(message.into()))
}

fn run(db: &Connection, sql: &str) -> rusqlite::Result<()> {
    db.prepare_cached(sql)?.execute([]).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_write_waits_for_a_lock() {
        let folder = tempfile::tempdir().unwrap();
        let (path, _lock) = file::prepare(&folder.path().join("qipan.db")).unwrap();
        let other = Connection::open(&path).unwrap();
        let connections = Connections::to_file(path);
        // Whether a write works, and how long the next would wait.
        let write = || {
            let works = connections.write(|_| Ok(())).is_ok();
            let slot = connections.writing.blocking_lock();
            let db = slot.as_ref().unwrap();
            let wait = db.pragma_query_value(None, "busy_timeout", |row| row.get::<_, u32>(0));
            (works, Duration::from_millis(wait.unwrap().into()))
        };
        assert_eq!(write(), (true, file::BUSY_TIMEOUT));
        other.execute_batch("BEGIN EXCLUSIVE").unwrap();
        assert_eq!([write(), write()], [(false, Duration::ZERO); 2]);
        drop(other);
        assert_eq!(write(), (true, file::BUSY_TIMEOUT));
    }
}
