//! The queries on the tables beside the log.

use std::time::Duration;

use rusqlite::{Connection, OptionalExtension, Params, Row};

use super::log::{self, Log};
use crate::store::error::{Result, StoreError};
use crate::store::interface::{EXPIRY_BATCH, LONGEST_BEAT, limit};
use crate::store::types::{Append, GameId, Header, Millis, Note, millis, now};

/// Moves wait while games expire, so a batch ends early once it has deleted this many changes.
const MOST_CHANGES_EXPIRED: usize = 5000;

pub const CLAIM_DUE: &str = "UPDATE games SET due = ?2
    WHERE id IN (SELECT id FROM games WHERE due <= ?1 ORDER BY due LIMIT ?3) RETURNING id";
pub const EXPIRED_GAMES: &str =
    "SELECT id FROM games WHERE NOT played AND created_at < ?1 AND due IS NULL
    UNION ALL SELECT id FROM games WHERE changed_at < ?2 AND due IS NULL LIMIT ?3";
pub const EXPIRE_NOTES: &str = "DELETE FROM notes WHERE expires_at <= ?1";

pub fn find(db: &Connection, key: &str) -> Result<Option<(GameId, Header)>> {
    let sql =
        "SELECT kind, play_key, watch_key, id FROM games WHERE play_key = ?1 OR watch_key = ?1";
    Ok(rows(db, sql, [key], |row| Ok((row.get(3)?, header_of(row)?)))?.pop())
}

pub fn header(db: &Connection, game: GameId) -> Result<Header> {
    db.prepare_cached("SELECT kind, play_key, watch_key FROM games WHERE id = ?1")?
        .query_row([game], header_of)
        .optional()?
        .ok_or(StoreError::Gone)
}

fn header_of(row: &Row) -> rusqlite::Result<Header> {
    Ok(Header {
        kind: row.get(0)?,
        play_key: row.get(1)?,
        watch_key: row.get(2)?,
    })
}

pub fn append(db: &Connection, log: &mut Log, game: GameId, append: &Append) -> Result<()> {
    log.append(db, game, &append.change, &append.statements)?;
    if let Some(schedule) = append.schedule {
        // Most moves leave it as it was, and then no index is written.
        let sql = "UPDATE games SET played = ?2, due = ?3
                   WHERE id = ?1 AND (played, due) IS NOT (?2, ?3)";
        execute(db, sql, (game, schedule.played, schedule.due))?;
    }
    if let Some(turn) = append.turn {
        let sql = "UPDATE player_games SET your_turn = (seats & ?2) > 0 WHERE game = ?1";
        execute(db, sql, (game, turn))?;
    }
    Ok(())
}

pub fn notes(db: &Connection, game: GameId) -> Result<Vec<Note>> {
    let sql = "SELECT name, body FROM notes WHERE game = ?1 AND expires_at > ?2 ORDER BY name";
    rows(db, sql, (game, now()), |row| {
        let (name, body) = row.try_into()?;
        Ok(Note { name, body })
    })
}

pub fn put_note(db: &Connection, game: GameId, note: &Note, lifetime: Duration) -> Result<()> {
    let sql = "INSERT OR REPLACE INTO notes SELECT id, ?2, ?3, ?4 FROM games WHERE id = ?1";
    let expires_at = now().saturating_add(millis(lifetime));
    match execute(db, sql, (game, &note.name, &note.body, expires_at))? {
        0 => Err(StoreError::Gone),
        _ => Ok(()),
    }
}

/// Unless the server was `running`, the time since the last beat does not count.
pub fn beat(db: &Connection, running: bool) -> Result<Millis> {
    let longest = if running { millis(LONGEST_BEAT) } else { 0 };
    let sql = "UPDATE uptime SET beat_at = ?1,
                   millis = millis + iif(?1 - beat_at BETWEEN 0 AND ?2, ?1 - beat_at, 0)
               RETURNING millis";
    rows(db, sql, (now(), longest), |row| row.get(0))?
        .pop()
        .ok_or_else(StoreError::no_uptime)
}

pub fn uptime(db: &Connection) -> Result<Millis> {
    rows(db, "SELECT millis FROM uptime", [], |row| row.get(0))?
        .pop()
        .ok_or_else(StoreError::no_uptime)
}

pub fn claim_due(
    db: &Connection,
    uptime: Millis,
    retry: Millis,
    most: usize,
) -> Result<Vec<GameId>> {
    rows(db, CLAIM_DUE, (uptime, retry, limit(most)), |row| {
        row.get(0)
    })
}

pub fn keep(db: &Connection, game: GameId, at: Millis) -> Result<()> {
    let sql = "UPDATE games SET played = true, changed_at = max(changed_at, ?2) WHERE id = ?1";
    match execute(db, sql, (game, at))? {
        0 => Err(StoreError::Gone),
        _ => Ok(()),
    }
}

pub fn expire(
    db: &Connection,
    log: &mut Log,
    unplayed: Millis,
    played: Option<Millis>,
) -> Result<Vec<GameId>> {
    log.settle(db)?;
    execute(db, EXPIRE_NOTES, [now()])?;
    let limits = (unplayed, played, EXPIRY_BATCH);
    let (mut expired, mut changes) = (Vec::new(), 0);
    for game in rows(db, EXPIRED_GAMES, limits, |row| row.get(0))? {
        if changes < MOST_CHANGES_EXPIRED && !expired.contains(&game) {
            changes += log::delete(db, game)?;
            expired.push(game);
        }
    }
    Ok(expired)
}

fn execute(db: &Connection, sql: &str, params: impl Params) -> Result<usize> {
    Ok(db.prepare_cached(sql)?.execute(params)?)
}

fn rows<T>(
    db: &Connection,
    sql: &str,
    params: impl Params,
    read: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> Result<Vec<T>> {
    let mut query = db.prepare_cached(sql)?;
    let rows: rusqlite::Result<_> = query.query_map(params, read)?.collect();
    Ok(rows?)
}
