//! Deleting old games. Servers may do it at the same time, since each skips locked rows.

use tokio_postgres::{Client, Error};

use crate::store::interface::EXPIRY_BATCH;
use crate::store::types::{GameId, Millis};

/// Keeps a batch well within the statement timeout.
const MOST_CHANGES: i64 = 50_000;
const MOST_NOTES: i64 = 20_000;

const DELETE_NOTES: &str = "DELETE FROM notes WHERE ctid = ANY (ARRAY(
    SELECT ctid FROM notes WHERE expires_at <= epoch_millis(now())
    ORDER BY expires_at LIMIT $1 FOR UPDATE SKIP LOCKED))";

const LOCK_CANDIDATES: &str = "
    WITH unplayed AS (
        SELECT id FROM games WHERE NOT played AND created_at < $1 AND due IS NULL
        ORDER BY created_at LIMIT $3 FOR UPDATE SKIP LOCKED
    ), old AS (
        SELECT id FROM games WHERE changed_at < $2 AND due IS NULL
        ORDER BY changed_at LIMIT $3 FOR UPDATE SKIP LOCKED
    )
    SELECT ARRAY(TABLE unplayed UNION TABLE old LIMIT $3)";

/// A statement of its own, so that it sees every change made before the games were locked.
const DELETE_GAMES: &str = "
    WITH candidates AS (
        SELECT id, at, coalesce(version, 0) AS size,
               NOT played AND created_at < $1 OR greatest(at, changed_at) < $2 AS expired
        FROM games LEFT JOIN LATERAL (
            SELECT version, at FROM changes WHERE game = id ORDER BY version DESC LIMIT 1
        ) AS newest ON true
        WHERE id = ANY ($3)
    ), corrected AS (
        UPDATE games SET changed_at = (SELECT at FROM candidates WHERE candidates.id = games.id)
        WHERE id = ANY (ARRAY(SELECT id FROM candidates WHERE NOT expired))
    ), batch AS (
        SELECT id FROM (
            SELECT id, sum(size) OVER (ORDER BY id) - size AS before FROM candidates WHERE expired
        ) AS counted WHERE before < $4::bigint
    ), logs AS (
        DELETE FROM changes WHERE game = ANY (ARRAY(TABLE batch))
    )
    DELETE FROM games WHERE id = ANY (ARRAY(TABLE batch)) RETURNING id";

pub async fn expire(
    db: &mut Client,
    unplayed: Millis,
    played: Option<Millis>,
) -> Result<Vec<GameId>, Error> {
    db.execute(DELETE_NOTES, &[&MOST_NOTES]).await?;
    let played = played.unwrap_or(Millis::MIN);
    let sweep = db.transaction().await?;
    let candidates: Vec<GameId> = sweep
        .query_one(LOCK_CANDIDATES, &[&unplayed, &played, &EXPIRY_BATCH])
        .await?
        .try_get(0)?;
    let deleted = sweep
        .query(
            DELETE_GAMES,
            &[&unplayed, &played, &candidates, &MOST_CHANGES],
        )
        .await?;
    sweep.commit().await?;
    deleted.iter().map(|row| row.try_get(0)).collect()
}
