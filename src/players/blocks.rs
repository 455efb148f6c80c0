//! Players whom a player keeps out of their games. A block works both ways.

use std::collections::HashSet;

use crate::sessions::PlayerId;
use crate::store::{Database, Result};

pub const MOST_BLOCKS: usize = 1_000;

/// A log may know a player by the id that they had as a guest.
async fn present_id(db: &dyn Database, id: &PlayerId) -> Result<PlayerId> {
    let alias = sql!("SELECT account FROM aliases WHERE id = $1", id)
        .one(db)
        .await?;
    Ok(alias.map_or_else(|| id.clone(), |(account,)| account))
}

/// The name is the one that `player` knew them by. Conflicts if the player's list is full.
pub async fn block(
    db: &dyn Database,
    player: &PlayerId,
    other: &PlayerId,
    name: &str,
) -> Result<()> {
    let other = present_id(db, other).await?;
    let block = sql!(
        "INSERT INTO blocks SELECT $1, $2, $3 WHERE (SELECT count(*) FROM blocks WHERE player = $1) < $4
         ON CONFLICT (player, blocked) DO UPDATE SET name = $3",
        player, other, name, MOST_BLOCKS
    );
    match other == *player {
        true => Ok(()),
        false => block.or_conflict().run(db).await,
    }
}

pub async fn unblock(db: &dyn Database, player: &PlayerId, other: &PlayerId) -> Result<()> {
    sql!(
        "DELETE FROM blocks WHERE player = $1 AND blocked = $2",
        player,
        other
    )
    .run(db)
    .await
}

/// Each with their name.
pub async fn blocked_by(db: &dyn Database, player: &PlayerId) -> Result<Vec<(PlayerId, String)>> {
    sql!(
        "SELECT blocked, name FROM blocks WHERE player = $1 ORDER BY name",
        player
    )
    .all(db)
    .await
}

/// Those whom the player has blocked, and those who have blocked the player.
pub async fn kept_from(db: &dyn Database, player: &PlayerId) -> Result<HashSet<PlayerId>> {
    let sql = "SELECT blocked FROM blocks WHERE player = $1 UNION SELECT player FROM blocks WHERE blocked = $1";
    let rows: Vec<(PlayerId,)> = sql!(sql, player).all(db).await?;
    Ok(rows.into_iter().map(|(id,)| id).collect())
}

pub(super) async fn is_blocked(
    db: &dyn Database,
    one: &PlayerId,
    other: &PlayerId,
) -> Result<bool> {
    let (one, other) = (present_id(db, one).await?, present_id(db, other).await?);
    Ok(kept_from(db, &one).await?.contains(&other))
}
