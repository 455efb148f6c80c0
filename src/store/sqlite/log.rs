//! The table `changes`: one chain of rows for each game.
//!
//! A move inserts one row at the table's end and touches nothing else. The row in `games` learns
//! of it a little later, when the log is *settled*; until then the writer remembers it, and
//! anyone else finds it among the few rows past `settled.up_to`.

use std::collections::HashMap;

use rusqlite::{Connection, OptionalExtension, params};

use super::statements::{all_or_nothing, execute};
use crate::store::error::{Result, StoreError};
use crate::store::sql::Sql;
use crate::store::types::{Change, GameId, Header, Millis, Schedule};

/// Bounds what a reader, or a server that starts, must look through.
const MOST_UNSETTLED: i64 = 4096;

/// A game's newest change.
#[derive(Clone, Copy)]
struct Head {
    id: i64,
    version: i64,
    at: Millis,
}

/// The writer's knowledge of the log's end. It must be loaded anew after a rollback.
pub struct Log {
    unsettled: HashMap<GameId, Head>,
    settled: i64,
    last: i64,
}

impl Log {
    pub fn load(db: &Connection) -> Result<Self> {
        let settled = db.query_row("SELECT up_to FROM settled", [], |row| row.get(0))?;
        let mut log = Self {
            unsettled: HashMap::new(),
            settled,
            last: settled,
        };
        // The casts keep one damaged row from stopping every game.
        let mut query = db.prepare_cached(
            "SELECT id, CAST(game AS INTEGER), CAST(version AS INTEGER), CAST(at AS INTEGER)
             FROM changes WHERE id > ?1 ORDER BY id",
        )?;
        for row in query.query_map([settled], |row| row.try_into())? {
            let (id, game, version, at) = row?;
            log.unsettled.insert(game, Head { id, version, at });
            log.last = id;
        }
        Ok(log)
    }

    pub fn create(
        &mut self,
        db: &Connection,
        header: &Header,
        first: &Change,
        schedule: Schedule,
        statements: &[Sql],
    ) -> Result<GameId> {
        let mut insert = db.prepare_cached(
            "INSERT INTO games (kind, play_key, watch_key, played, due,
                                created_at, changed_at, version, last_change)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?6, ?7, ?8)",
        )?;
        let values = params![
            header.kind,
            header.play_key,
            header.watch_key,
            schedule.played,
            schedule.due,
            first.at,
            first.version.cast_signed(),
            self.last + 1,
        ];
        let game = all_or_nothing(db, || {
            let game = insert.insert(values)?;
            execute(db, statements).map(|()| game)
        })?;
        self.insert(db, game, None, first)?;
        Ok(game)
    }

    pub fn append(
        &mut self,
        db: &Connection,
        game: GameId,
        change: &Change,
        statements: &[Sql],
    ) -> Result<()> {
        let (previous, version) = match self.unsettled.get(&game) {
            Some(head) => (head.id, head.version),
            None => settled_head(db, game)?,
        };
        if version.checked_add(1) != Some(change.version.cast_signed()) {
            return Err(StoreError::Conflict);
        }
        if !statements.is_empty() {
            all_or_nothing(db, || execute(db, statements))?;
        }
        let head = self.insert(db, game, Some(previous), change)?;
        self.unsettled.insert(game, head);
        Ok(())
    }

    fn insert(
        &mut self,
        db: &Connection,
        game: GameId,
        previous: Option<i64>,
        change: &Change,
    ) -> Result<Head> {
        let (id, version, at) = (self.last + 1, change.version.cast_signed(), change.at);
        db.prepare_cached("INSERT INTO changes VALUES (?1, ?2, ?3, ?4, ?5, ?6)")?
            .execute((id, game, version, previous, at, &change.body))?;
        self.last = id;
        Ok(Head { id, version, at })
    }

    pub fn needs_settling(&self) -> bool {
        self.last - self.settled >= MOST_UNSETTLED
    }

    /// Brings the table `games` up to date.
    pub fn settle(&mut self, db: &Connection) -> Result<()> {
        if self.settled == self.last {
            return Ok(());
        }
        let mut update = db.prepare_cached(
            "UPDATE games SET last_change = ?2, version = ?3, changed_at = max(changed_at, ?4)
             WHERE id = ?1",
        )?;
        for (game, head) in self.unsettled.drain() {
            update.execute((game, head.id, head.version, head.at))?;
        }
        db.prepare_cached("UPDATE settled SET up_to = ?1")?
            .execute([self.last])?;
        self.settled = self.last;
        Ok(())
    }
}

fn settled_head(db: &Connection, game: GameId) -> Result<(i64, i64)> {
    db.prepare_cached("SELECT last_change, version FROM games WHERE id = ?1")?
        .query_row([game], |row| row.try_into())
        .optional()?
        .ok_or(StoreError::Gone)
}

/// The id and the version of a game's newest change.
fn head(db: &Connection, game: GameId) -> Result<(i64, i64)> {
    let settled = settled_head(db, game)?;
    let unsettled = db
        .prepare_cached(
            "SELECT id, version FROM changes
             WHERE id > (SELECT up_to FROM settled) AND game = ?1 ORDER BY id DESC LIMIT 1",
        )?
        .query_row([game], |row| row.try_into())
        .optional()?;
    Ok(unsettled.unwrap_or(settled))
}

/// Follows a game's chain back to the change above `after`. Call it within a transaction.
pub fn read(db: &Connection, game: GameId, after: u64) -> Result<Vec<Change>> {
    let (head, newest) = head(db, game)?;
    let mut step = db.prepare_cached(
        "SELECT previous, at, body FROM changes WHERE id = ?1 AND game = ?2 AND version = ?3",
    )?;
    let mut changes = Vec::new();
    let mut next = Some(head);
    for version in (after.saturating_add(1)..=newest.cast_unsigned()).rev() {
        let (previous, at, body) = step
            .query_row((next, game, version.cast_signed()), |row| row.try_into())
            .optional()?
            .ok_or_else(|| missing(version))?;
        changes.push(Change { version, at, body });
        next = previous;
    }
    changes.reverse();
    Ok(changes)
}

/// Reads the newest change up to that version, and none of the bodies on the way to it.
pub fn read_one(db: &Connection, game: GameId, up_to: u64) -> Result<Change> {
    let (head, newest) = head(db, game)?;
    let version = up_to.min(newest.cast_unsigned());
    let (at, body) = db
        .prepare_cached(
            "WITH RECURSIVE chain (id) AS (
                 SELECT ?1
                 UNION SELECT previous FROM changes JOIN chain USING (id) WHERE version > ?3
             )
             SELECT at, body FROM changes WHERE id IN chain AND game = ?2 AND version = ?3",
        )?
        .query_row((head, game, version.cast_signed()), |row| row.try_into())
        .optional()?
        .ok_or_else(|| missing(version))?;
    Ok(Change { version, at, body })
}

fn missing(version: u64) -> StoreError {
    StoreError::Damaged(format!("change {version} is missing"))
}

/// Deletes a settled game with all that belongs to it, and counts its changes.
pub fn delete(db: &Connection, game: GameId) -> Result<usize> {
    let mut delete_chain = db.prepare_cached(
        "WITH RECURSIVE chain (id) AS (
             SELECT last_change FROM games WHERE id = ?1
             UNION SELECT previous FROM changes JOIN chain USING (id) WHERE game = ?1
         )
         DELETE FROM changes WHERE id IN chain AND game = ?1",
    )?;
    let changes = delete_chain.execute([game])?;
    db.prepare_cached("DELETE FROM games WHERE id = ?1")?
        .execute([game])?;
    Ok(changes)
}
