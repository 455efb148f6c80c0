//! Each operation of a store, as SQL for PostgreSQL.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use async_trait::async_trait;
use deadpool_postgres::ClientWrapper;
use futures_util::FutureExt;
use parking_lot::Mutex;
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_postgres::Row;

use super::appends::{Appender, Waiting};
use super::connect::Connector;
use super::listener::Listener;
use super::pool::{Params, Pool};
use super::schema::migrate;
use super::{expiry, statements};
use crate::store::batchers::Batchers;
use crate::store::error::{OpenError, Result, StoreError};
use crate::store::interface::{LONGEST_BEAT, Store, limit};
use crate::store::sql::{Database, Sql};
use crate::store::types::{
    Append, Change, GameId, Header, Millis, Note, Notification, Schedule, Tail, millis,
};

/// A silent database must not hold up the server's exit.
const LONGEST_CLOSE: Duration = Duration::from_millis(500);

const CLAIM_DUE: &str = "UPDATE games SET due = $2 WHERE id = ANY (ARRAY(
    SELECT id FROM games WHERE due <= $1 ORDER BY due LIMIT $3 FOR NO KEY UPDATE SKIP LOCKED
)) RETURNING id";

pub struct Postgres {
    appender: Arc<Appender>,
    batchers: Batchers<Waiting>,
    listener: Arc<Listener>,
    listening: JoinHandle<()>,
    /// Whether the last beat was stored. If not, the time since then may have been an outage.
    beating: AtomicBool,
}

impl Postgres {
    pub async fn open(url: &str) -> Result<Self, OpenError> {
        let connector = Connector::from_env(url)?;
        let (mut db, _) = connector.connect().await?;
        migrate(&mut db).await?.commit().await?;
        let now = db.query_one("SELECT epoch_millis(now())", &[]).await?;
        let listener = Arc::new(Listener::new());
        let appender = Arc::new(Appender {
            clock: Mutex::new((now.try_get(0)?, Instant::now())),
            pool: Pool::new(connector.clone())?,
            listener: listener.clone(),
        });
        let for_batchers = appender.clone();
        let batchers = Batchers::new(move |group| {
            let appender = for_batchers.clone();
            async move { appender.commit(group).await }.boxed()
        });
        Ok(Self {
            appender,
            batchers,
            listening: tokio::spawn(listener.clone().run(connector)),
            listener,
            beating: AtomicBool::new(false),
        })
    }

    async fn rows(&self, sql: &str, params: Params<'_>) -> Result<Vec<Row>> {
        self.appender.pool.query(sql, params).await
    }

    /// For statements that give a row unless their game is gone.
    async fn row(&self, sql: &str, params: Params<'_>) -> Result<Row> {
        self.rows(sql, params).await?.pop().ok_or(StoreError::Gone)
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.listening.abort();
    }
}

fn header_of(row: &Row) -> Result<Header> {
    Ok(Header {
        kind: row.try_get("kind")?,
        play_key: row.try_get("play_key")?,
        watch_key: row.try_get("watch_key")?,
    })
}

#[async_trait]
impl Database for Postgres {
    async fn query(&self, sql: Sql) -> Result<Vec<Value>> {
        let query = async |db: &mut ClientWrapper| statements::query(db, &sql).await;
        Ok(self.appender.pool.run(query).await??)
    }

    async fn transact(&self, all: Vec<Sql>) -> Result<()> {
        let commit =
            async |db: &mut ClientWrapper| statements::commit(db.transaction().await?, &all).await;
        self.appender.pool.run(commit).await??
    }
}

#[async_trait]
impl Store for Postgres {
    fn is_shared(&self) -> bool {
        true
    }

    async fn create(
        &self,
        header: Header,
        first: Change,
        schedule: Schedule,
        statements: Vec<Sql>,
    ) -> Result<GameId> {
        let sql = "
            WITH game AS (
                INSERT INTO games (kind, play_key, watch_key, played, due, created_at, changed_at)
                VALUES ($1, $2, $3, $4, $5, $6, $6) RETURNING id
            )
            INSERT INTO changes (game, version, at, body)
            SELECT id, $7, $6, $8 FROM game RETURNING game";
        let params: Params = &[
            &header.kind,
            &header.play_key,
            &header.watch_key,
            &schedule.played,
            &schedule.due,
            &first.at,
            &first.version.cast_signed(),
            &first.body,
        ];
        let create = async |db: &mut ClientWrapper| {
            let change = db.transaction().await?;
            let insert = change.prepare_cached(sql).await?;
            let game = change.query_one(&insert, params).await?.try_get(0)?;
            Ok(statements::commit(change, &statements)
                .await?
                .map(|()| game))
        };
        self.appender.pool.run(create).await??
    }

    async fn find(&self, key: &str) -> Result<Option<(GameId, Header)>> {
        // PostgreSQL takes this character for an error.
        if key.contains('\0') {
            return Ok(None);
        }
        let sql = "SELECT id, kind, play_key, watch_key FROM games
                   WHERE play_key = $1 OR watch_key = $1";
        let row = self.rows(sql, &[&key]).await?.pop();
        row.map(|row| Ok((row.try_get(0)?, header_of(&row)?)))
            .transpose()
    }

    async fn header(&self, game: GameId) -> Result<Header> {
        let sql = "SELECT kind, play_key, watch_key FROM games WHERE id = $1";
        header_of(&self.row(sql, &[&game]).await?)
    }

    async fn tail(&self, game: GameId, after: u64) -> Result<Tail> {
        // One statement is one snapshot. The game's own row comes last.
        let sql = "
            SELECT version, at, NULL AS name, body FROM changes WHERE game = $1 AND version > $2
            UNION ALL SELECT NULL, NULL, name, body FROM notes
                WHERE game = $1 AND expires_at > epoch_millis(now())
            UNION ALL SELECT NULL, NULL, NULL, NULL FROM games WHERE id = $1
            ORDER BY version, name";
        let above = i64::try_from(after).unwrap_or(i64::MAX);
        let mut rows = self.rows(sql, &[&game, &above]).await?;
        rows.pop().ok_or(StoreError::Gone)?;
        let mut tail = Tail::default();
        for row in rows {
            let body = row.try_get("body")?;
            if let Some(name) = row.try_get("name")? {
                tail.notes.push(Note { name, body });
                continue;
            }
            let (version, at) = (after + 1 + tail.changes.len() as u64, row.try_get("at")?);
            if version.cast_signed() != row.try_get::<_, i64>("version")? {
                return Err(StoreError::Damaged(format!("change {version} is missing")));
            }
            tail.changes.push(Change { version, at, body });
        }
        Ok(tail)
    }

    async fn change(&self, game: GameId, up_to: u64) -> Result<Change> {
        let sql = "SELECT version, at, body FROM changes WHERE game = $1 AND version <= $2
                   ORDER BY version DESC LIMIT 1";
        let up_to = i64::try_from(up_to).unwrap_or(i64::MAX);
        let row = self.row(sql, &[&game, &up_to]).await?;
        Ok(Change {
            version: row.try_get::<_, i64>("version")?.cast_unsigned(),
            at: row.try_get("at")?,
            body: row.try_get("body")?,
        })
    }

    async fn append(&self, game: GameId, append: Append) -> Result<()> {
        let (reply, answer) = oneshot::channel();
        let waiting = Waiting {
            game,
            append,
            reply,
        };
        match waiting.append.statements.is_empty() {
            true => self.batchers.push(waiting)?,
            false => self.appender.commit_alone(waiting).await,
        }
        answer.await.map_err(|_| StoreError::closed())?
    }

    async fn put_note(&self, game: GameId, note: Note, lifetime: Duration) -> Result<()> {
        // Commits that notify take turns, so a note that is merely renewed notifies nobody.
        let sql = "
            INSERT INTO notes (game, name, body, expires_at)
            SELECT id, $2, $3, epoch_millis(now()) + $4 FROM games WHERE id = $1 FOR KEY SHARE
            ON CONFLICT (game, name) DO UPDATE SET body = $3, expires_at = excluded.expires_at
            RETURNING CASE WHEN NOT EXISTS (
                SELECT FROM notes
                WHERE game = $1 AND name = $2 AND body = $3 AND expires_at > epoch_millis(now())
            ) THEN pg_notify('qipan_' || game, $5) END";
        let lifetime = millis(lifetime).min(Millis::MAX / 2);
        let params: Params = &[
            &game,
            &note.name,
            &note.body,
            &lifetime,
            &self.listener.server_id(),
        ];
        self.row(sql, params).await.map(drop)
    }

    async fn beat(&self) -> Result<Millis> {
        // Two servers' beats can be applied out of order, and must not count a moment twice.
        let sql = "
            UPDATE uptime SET
                millis = millis + CASE
                    WHEN $2 AND now - beat_at BETWEEN 0 AND $1
                        AND beat_at >= epoch_millis(pg_postmaster_start_time())
                    THEN now - beat_at ELSE 0 END,
                beat_at = CASE WHEN beat_at - now BETWEEN 0 AND $1 THEN beat_at ELSE now END
            FROM epoch_millis(now()) AS now
            RETURNING millis, epoch_millis(clock_timestamp())";
        let running = self.beating.load(Ordering::Relaxed);
        let rows = self.rows(sql, &[&millis(LONGEST_BEAT), &running]).await;
        self.beating.store(rows.is_ok(), Ordering::Relaxed);
        let row = rows?.pop().ok_or_else(StoreError::no_uptime)?;
        *self.appender.clock.lock() = (row.try_get(1)?, Instant::now());
        Ok(row.try_get(0)?)
    }

    async fn uptime(&self) -> Result<Millis> {
        let row = self.rows("SELECT millis FROM uptime", &[]).await?.pop();
        Ok(row.ok_or_else(StoreError::no_uptime)?.try_get(0)?)
    }

    async fn claim_due(&self, uptime: Millis, retry: Millis, most: usize) -> Result<Vec<GameId>> {
        let rows = self
            .rows(CLAIM_DUE, &[&uptime, &retry, &limit(most)])
            .await?;
        rows.iter().map(|row| Ok(row.try_get(0)?)).collect()
    }

    async fn keep(&self, game: GameId, at: Millis) -> Result<()> {
        let sql = "UPDATE games SET played = true, changed_at = greatest(changed_at, $2)
                   WHERE id = $1 RETURNING id";
        self.row(sql, &[&game, &at]).await.map(drop)
    }

    async fn expire(&self, unplayed: Millis, played: Option<Millis>) -> Result<Vec<GameId>> {
        let sweep = async |db: &mut ClientWrapper| expiry::expire(db, unplayed, played).await;
        Ok(self.appender.pool.run(sweep).await??)
    }

    fn follow(&self, game: GameId) {
        self.listener.set_following(game, true);
    }

    fn unfollow(&self, game: GameId) {
        self.listener.set_following(game, false);
    }

    fn notifications(&self) -> Option<mpsc::UnboundedReceiver<Notification>> {
        self.listener.take_notifications()
    }

    async fn close(&self) {
        self.listening.abort();
        let _ = timeout(LONGEST_CLOSE, self.batchers.close()).await;
        self.appender.pool.close();
    }
}
