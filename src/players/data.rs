//! All that the tables hold about one player, for them to download.

use serde_json::{Map, Value};

use crate::sessions::PlayerId;
use crate::store::{Database, Result};

/// Each section's name, the names of its columns, and its query.
const SECTIONS: [(&str, &[&str], &str); 7] = [
    (
        "account",
        &[
            "name",
            "created_at",
            "preferences",
            "rating",
            "deviation",
            "volatility",
            "rated_games",
        ],
        "SELECT name, created_at, preferences, rating, deviation, volatility, rated_games FROM accounts WHERE id = $1",
    ),
    (
        "sign_ins",
        &["at"],
        "SELECT at FROM logins WHERE account = $1 ORDER BY at",
    ),
    (
        "games",
        &[
            "kind",
            "play_key",
            "watch_key",
            "at",
            "seats",
            "result",
            "hidden",
        ],
        "SELECT games.kind, play_key, watch_key, at, seats, result, is_hidden
         FROM player_games JOIN games ON id = game WHERE player = $1 ORDER BY at",
    ),
    (
        "results",
        &[
            "category",
            "watch_key",
            "result",
            "at",
            "millis",
            "no_flags",
            "rating",
            "rating_change",
        ],
        "SELECT category, watch_key, result, at, millis, no_flags, rating, rating_change
         FROM results LEFT JOIN games ON id = game WHERE player = $1 ORDER BY at",
    ),
    (
        "best_times",
        &["level", "millis"],
        "SELECT level, millis FROM best_times WHERE browser = $1 ORDER BY level",
    ),
    (
        "puzzles",
        &["fen", "rating", "at"],
        "SELECT puzzle, rating, at FROM given_puzzles WHERE player = $1 ORDER BY game",
    ),
    (
        "blocked",
        &["name"],
        "SELECT name FROM blocks WHERE player = $1 ORDER BY name",
    ),
];

pub async fn all_about(db: &dyn Database, player: &PlayerId) -> Result<Value> {
    let mut sections = Map::new();
    for (section, columns, query) in SECTIONS {
        let rows: Vec<Vec<Value>> = sql!(query, player).all(db).await?;
        let named = |row: Vec<Value>| Value::from_iter(columns.iter().copied().zip(row));
        sections.insert(section.into(), rows.into_iter().map(named).collect());
    }
    Ok(sections.into())
}
