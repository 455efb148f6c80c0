//! Small games, changes and notes for the tests of every store.

use crate::store::*;

pub fn header(name: &str) -> Header {
    Header {
        kind: "test".into(),
        play_key: format!("play-{name}"),
        watch_key: format!("watch-{name}"),
    }
}

/// Version N is made at the time 1000 N.
pub fn change(version: u64) -> Change {
    Change {
        version,
        at: 1000 * version as Millis,
        body: format!(r#"{{"press":{version}}}"#),
    }
}

pub fn plain(version: u64) -> Append {
    Append {
        change: change(version),
        schedule: None,
        turn: None,
        statements: Vec::new(),
    }
}

pub fn note(name: &str, body: &str) -> Note {
    Note {
        name: name.into(),
        body: body.into(),
    }
}

pub async fn new_game(store: &dyn Store, name: &str) -> GameId {
    let created = store.create(header(name), change(1), Schedule::default(), Vec::new());
    created.await.unwrap()
}

pub async fn versions(store: &dyn Store, game: GameId) -> Vec<u64> {
    let tail = store.tail(game, 0).await.unwrap();
    tail.changes.iter().map(|change| change.version).collect()
}

/// A statement that goes with a change.
pub fn best_time(level: &str, millis: Millis) -> Sql {
    let text = "INSERT INTO best_times VALUES ('ann', $1, $2) ON CONFLICT (browser, level) DO UPDATE SET millis = $2";
    sql!(text, level, millis)
}

pub async fn best_times(store: &dyn Store) -> Vec<(String, Millis)> {
    sql!("SELECT level, millis FROM best_times ORDER BY level")
        .all(store)
        .await
        .unwrap()
}
