//! One suite, run against every kind of store.

#[cfg(unix)]
#[path = "../../../tests/support/postgres.rs"]
pub mod instance;
mod suite;

use super::*;

macro_rules! on_every_store {
    ($($test:ident),* $(,)?) => {
        mod memory {
            $(#[tokio::test]
            async fn $test() {
                super::suite::$test(super::open(":memory:").await.unwrap()).await;
            })*
        }

        mod file {
            $(#[tokio::test]
            async fn $test() {
                let folder = tempfile::tempdir().unwrap();
                let path = folder.path().join("qipan.db");
                super::suite::$test(super::open(path.to_str().unwrap()).await.unwrap()).await;
            })*
        }

        #[cfg(unix)]
        mod postgres {
            $(#[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn $test() {
                let postgres = super::instance::Instance::start();
                super::suite::$test(super::open(&postgres.url()).await.unwrap()).await;
            })*
        }
    };
}

on_every_store![
    a_game_is_found_by_either_key,
    the_tail_comes_in_order_and_unchanged,
    a_taken_version_writes_nothing,
    one_of_many_rivals_wins,
    a_failing_write_spares_its_group,
    writers_on_several_runtimes_lose_nothing,
    only_better_times_are_kept,
    notes_are_replaced_and_die,
    visits_are_ordered_and_bounded,
    uptime_follows_the_beats,
    a_due_game_is_claimed_once,
    expiry_takes_only_old_games_and_all_of_them,
    expiry_works_in_batches,
    closing_finishes_the_writes_under_way,
];

pub fn header(name: &str) -> Header {
    Header {
        kind: "lights".into(),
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
