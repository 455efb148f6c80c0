//! What a player's results add up to, by category.

use serde::Deserialize;

use crate::games::Millis;
use crate::sessions::PlayerId;
use crate::store::{Database, Result};

#[derive(Default, Deserialize)]
pub struct Tally {
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// The wins since the last game that was none.
    pub streak: usize,
}

impl Tally {
    pub fn games(&self) -> usize {
        self.wins + self.draws + self.losses
    }

    pub fn win_percent(&self) -> usize {
        (100.0 * self.wins as f64 / self.games().max(1) as f64).round() as usize
    }
}

#[derive(Deserialize)]
pub struct Time {
    pub millis: Millis,
    /// Absent, like the key, for a best time whose game is not known.
    pub at: Option<Millis>,
    /// Absent once the game has expired.
    pub play_key: Option<String>,
}

pub struct Times {
    pub best: Option<Time>,
    pub best_without_flags: Option<Time>,
    /// Newest first.
    pub recent: Vec<Time>,
}

pub async fn tally(db: &dyn Database, player: &PlayerId, category: &str) -> Result<Tally> {
    let query = sql!(
        "SELECT count(*) FILTER (WHERE result = 'win'), count(*) FILTER (WHERE result = 'draw'),
                count(*) FILTER (WHERE result = 'loss'),
                count(*) FILTER (WHERE at > coalesce((
                    SELECT max(at) FROM results WHERE player = $1 AND category = $2 AND result <> 'win'), 0))
         FROM results WHERE player = $1 AND category = $2",
        player,
        category,
    );
    Ok(query.one(db).await?.unwrap_or_default())
}

macro_rules! times {
    ($rest:literal) => {
        concat!(
            "SELECT millis, at, play_key FROM results LEFT JOIN games ON id = game
             WHERE player = $1 AND category = $2 AND millis IS NOT NULL ",
            $rest
        )
    };
}

pub async fn times(
    db: &dyn Database,
    player: &PlayerId,
    level: &str,
    most_recent: usize,
) -> Result<Times> {
    let best = |no_flags: bool| {
        sql!(
            times!("AND no_flags >= $3 ORDER BY millis, at LIMIT 1"),
            player,
            level,
            no_flags
        )
    };
    let recent = sql!(
        times!("ORDER BY at DESC LIMIT $3"),
        player,
        level,
        most_recent
    );
    // Format 1 kept a best time without its game.
    let sql = "SELECT millis, NULL, NULL FROM best_times WHERE browser = $1 AND level = $2";
    let bests: [Option<Time>; 2] = [
        best(false).one(db).await?,
        sql!(sql, player, level).one(db).await?,
    ];
    Ok(Times {
        best: bests.into_iter().flatten().min_by_key(|time| time.millis),
        best_without_flags: best(true).one(db).await?,
        recent: recent.all(db).await?,
    })
}

/// Those in which the player has a win.
pub async fn categories_won(db: &dyn Database, player: &PlayerId) -> Result<Vec<String>> {
    let sql = "SELECT DISTINCT category FROM results WHERE player = $1 AND result = 'win'";
    let rows: Vec<(String,)> = sql!(sql, player).all(db).await?;
    Ok(rows.into_iter().map(|(category,)| category).collect())
}

/// Each with its level.
pub async fn best_times(db: &dyn Database, player: &PlayerId) -> Result<Vec<(String, Millis)>> {
    sql!(
        "SELECT level, millis FROM best_times WHERE browser = $1",
        player
    )
    .all(db)
    .await
}

/// When each game of that category ended and whether it was won, newest first.
pub async fn dated_results(
    db: &dyn Database,
    player: &PlayerId,
    category: &str,
    most: usize,
) -> Result<impl Iterator<Item = (Millis, bool)> + use<>> {
    let sql = "SELECT at, result FROM results WHERE player = $1 AND category = $2 ORDER BY at DESC LIMIT $3";
    let rows: Vec<(Millis, String)> = sql!(sql, player, category, most).all(db).await?;
    Ok(rows.into_iter().map(|(at, result)| (at, result == "win")))
}
