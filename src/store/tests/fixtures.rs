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
        best_time: None,
    }
}

pub fn note(name: &str, body: &str) -> Note {
    Note {
        name: name.into(),
        body: body.into(),
    }
}

pub async fn new_game(store: &dyn Store, name: &str) -> GameId {
    let created = store.create(header(name), change(1), Schedule::default());
    created.await.unwrap()
}

pub async fn versions(store: &dyn Store, game: GameId) -> Vec<u64> {
    let tail = store.tail(game, 0).await.unwrap();
    tail.changes.iter().map(|change| change.version).collect()
}
