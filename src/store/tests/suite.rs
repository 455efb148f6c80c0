//! What every store must do.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use futures_util::future::join_all;

use super::fixtures::*;
use crate::store::interface::EXPIRY_BATCH;
use crate::store::*;

macro_rules! on_every_store {
    ($($test:ident),* $(,)?) => {
        mod memory {
            $(#[tokio::test]
            async fn $test() {
                super::$test(super::open(":memory:").await.unwrap()).await;
            })*
        }

        mod file {
            $(#[tokio::test]
            async fn $test() {
                let folder = tempfile::tempdir().unwrap();
                let path = folder.path().join("qipan.db");
                super::$test(super::open(path.to_str().unwrap()).await.unwrap()).await;
            })*
        }

        #[cfg(unix)]
        mod postgres {
            $(#[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn $test() {
                let postgres = crate::store::tests::instance::Instance::start();
                super::$test(super::open(&postgres.url()).await.unwrap()).await;
            })*
        }
    };
}

on_every_store![
    a_game_is_found_by_either_key,
    the_tail_comes_in_order_and_unchanged,
    one_change_is_read_alone,
    a_taken_version_writes_nothing,
    one_of_many_rivals_wins,
    a_failing_write_spares_its_group,
    writers_on_several_runtimes_lose_nothing,
    a_change_and_its_statements_are_stored_together_or_not_at_all,
    values_come_back_as_they_went_in,
    notes_are_replaced_and_die,
    uptime_follows_the_beats,
    a_due_game_is_claimed_once,
    expiry_takes_only_old_games_and_all_of_them,
    a_kept_game_expires_later,
    a_game_does_not_expire_while_its_clock_runs,
    expiry_works_in_batches,
    closing_finishes_the_writes_under_way,
];

const HOUR: Duration = Duration::from_secs(3600);

fn with_schedule(version: u64, played: bool, due: Option<Millis>) -> Append {
    Append {
        schedule: Some(Schedule { played, due }),
        ..plain(version)
    }
}

fn with_best(version: u64, level: &str, millis: Millis) -> Append {
    Append {
        statements: vec![best_time(level, millis)],
        ..plain(version)
    }
}

async fn new_games(store: &dyn Store, count: usize) -> Vec<GameId> {
    join_all((0..count).map(async |n| new_game(store, &n.to_string()).await)).await
}

async fn a_game_is_found_by_either_key(store: Arc<dyn Store>) {
    new_game(&*store, "other").await;
    let game = new_game(&*store, "a").await;
    for key in ["play-a", "watch-a"] {
        assert_eq!(store.find(key).await.unwrap(), Some((game, header("a"))));
    }
    for key in ["", "PLAY-A", "play-%", "' OR ''='", "play-a\0"] {
        assert_eq!(store.find(key).await.unwrap(), None);
    }
    assert_eq!(store.header(game).await.unwrap(), header("a"));
}

async fn the_tail_comes_in_order_and_unchanged(store: Arc<dyn Store>) {
    let games = new_games(&*store, 2).await;
    let mut odd = plain(4);
    odd.change.body = format!(r#"{{"z": "炮\u0000\\'", "a":"{}"}}"#, "雷".repeat(50_000));
    for append in [plain(2), plain(3), odd.clone()] {
        for &game in &games {
            store.append(game, append.clone()).await.unwrap();
        }
    }
    assert_eq!(versions(&*store, games[0]).await, [1, 2, 3, 4]);
    let tail = store.tail(games[1], 2).await.unwrap();
    assert!(tail.changes == [change(3), odd.change]);
    for after in [4, 5, u64::MAX] {
        assert_eq!(store.tail(games[0], after).await.unwrap(), Tail::default());
    }
}

async fn one_change_is_read_alone(store: Arc<dyn Store>) {
    let (game, other) = (new_game(&*store, "a").await, new_game(&*store, "b").await);
    for version in 2..=4 {
        store.append(game, plain(version)).await.unwrap();
        store.append(other, plain(version)).await.unwrap();
    }
    for (up_to, version) in [(1, 1), (3, 3), (4, 4), (u64::MAX, 4)] {
        assert_eq!(store.change(game, up_to).await.unwrap(), change(version));
    }
    let unknown = store.change(other + 1, 1).await;
    assert!(matches!(unknown, Err(StoreError::Gone)));
}

async fn a_taken_version_writes_nothing(store: Arc<dyn Store>) {
    let game = new_game(&*store, "a").await;
    store.append(game, plain(2)).await.unwrap();
    let rival = Append {
        statements: vec![best_time("expert", 5)],
        ..with_schedule(2, true, Some(0))
    };
    let past_a_gap = plain(4);
    for append in [rival, past_a_gap] {
        let outcome = store.append(game, append).await;
        assert!(matches!(outcome, Err(StoreError::Conflict)));
    }
    assert_eq!(versions(&*store, game).await, [1, 2]);
    assert!(best_times(&*store).await.is_empty());
    assert!(store.claim_due(10, 20, 5).await.unwrap().is_empty());
}

async fn one_of_many_rivals_wins(store: Arc<dyn Store>) {
    let game = new_game(&*store, "a").await;
    let rivals = (0..10).map(|n| {
        let mut append = with_best(2, "expert", 100 - n);
        append.change.body = n.to_string();
        store.append(game, append)
    });
    let outcomes = join_all(rivals).await;
    let lost = |outcome: &&Result<()>| matches!(outcome, Err(StoreError::Conflict));
    assert_eq!(outcomes.iter().filter(lost).count(), 9);
    let winner = outcomes.iter().position(Result::is_ok).unwrap() as Millis;
    let tail = store.tail(game, 1).await.unwrap();
    assert_eq!(tail.changes[0].body, winner.to_string());
    assert_eq!(best_times(&*store).await, [("expert".into(), 100 - winner)]);
}

async fn a_failing_write_spares_its_group(store: Arc<dyn Store>) {
    let games = new_games(&*store, 2).await;
    let (first, same_keys, gone, last) = tokio::join!(
        store.append(games[0], plain(2)),
        store.create(header("0"), change(1), Schedule::default(), Vec::new()),
        store.append(999, plain(2)),
        store.append(games[1], plain(2)),
    );
    assert!(first.is_ok() && same_keys.is_err() && last.is_ok());
    assert!(matches!(gone, Err(StoreError::Gone)));
    for game in games {
        assert_eq!(versions(&*store, game).await, [1, 2]);
    }
}

async fn writers_on_several_runtimes_lose_nothing(store: Arc<dyn Store>) {
    let games = new_games(&*store, 8).await;
    let writers = (0..4).map(|writer| {
        let (store, mut games) = (store.clone(), games.clone());
        games.rotate_left(2 * writer);
        tokio::task::spawn_blocking(move || {
            let press_ten_times = async |&game: &GameId| {
                let (mut version, mut pressed) = (2, 0);
                while pressed < 10 {
                    match store.append(game, with_schedule(version, true, None)).await {
                        Ok(()) => pressed += 1,
                        Err(error) => assert!(matches!(error, StoreError::Conflict), "{error}"),
                    }
                    version += 1;
                }
            };
            let mut runtime = tokio::runtime::Builder::new_current_thread();
            let runtime = runtime.enable_all().build().unwrap();
            runtime.block_on(join_all(games.iter().map(press_ten_times)));
        })
    });
    for writer in join_all(writers).await {
        writer.unwrap();
    }
    for game in games {
        assert_eq!(versions(&*store, game).await, Vec::from_iter(1..=41));
    }
    store.close().await;
}

async fn a_change_and_its_statements_are_stored_together_or_not_at_all(store: Arc<dyn Store>) {
    let games = new_games(&*store, 2).await;
    let conflicting = || {
        vec![
            best_time("expert", 1),
            sql!("DELETE FROM blocks").or_conflict(),
        ]
    };
    let (refused, spared, uncreated, untransacted) = tokio::join!(
        store.append(
            games[0],
            Append {
                statements: conflicting(),
                ..plain(2)
            }
        ),
        store.append(games[1], with_best(2, "beginner", 9)),
        store.create(header("new"), change(1), Schedule::default(), conflicting()),
        store.transact(conflicting()),
    );
    spared.unwrap();
    for outcome in [refused, uncreated.map(drop), untransacted] {
        assert!(matches!(outcome, Err(StoreError::Conflict)), "{outcome:?}");
    }
    assert_eq!(best_times(&*store).await, [("beginner".into(), 9)]);
    assert_eq!(store.find("play-new").await.unwrap(), None);
    store.append(games[0], plain(2)).await.unwrap();
    assert_eq!(versions(&*store, games[0]).await, [1, 2]);
}

async fn values_come_back_as_they_went_in(store: Arc<dyn Store>) {
    let insert = "INSERT INTO accounts (id, name, name_key, password, preferences, created_at, changed_at, rating)
                  VALUES ($4, $1, $1, '', '', $2, $5, $3)";
    sql!(insert, "'炮' $2", i64::MAX, 1662.25, "a", true)
        .run(&*store)
        .await
        .unwrap();
    let row = sql!("SELECT name, created_at, rating, changed_at, NULL FROM accounts").one(&*store);
    let row: Option<(String, i64, f64, i64, Option<String>)> = row.await.unwrap();
    assert_eq!(row, Some(("'炮' $2".into(), i64::MAX, 1662.25, 1, None)));
}

async fn notes_are_replaced_and_die(store: Arc<dyn Store>) {
    let games = new_games(&*store, 2).await;
    for (name, body, lifetime) in [
        ("red", "old", HOUR),
        ("red", "new", Duration::MAX),
        ("black", "alive", HOUR),
        ("black", "dead", Duration::ZERO),
    ] {
        let put = store.put_note(games[0], note(name, body), lifetime);
        put.await.unwrap();
    }
    for _ in 0..2 {
        let tail = store.tail(games[0], 1).await.unwrap();
        assert_eq!(tail.notes, [note("red", "new")]);
        store.expire(0, None).await.unwrap();
    }
    assert_eq!(store.tail(games[1], 1).await.unwrap(), Tail::default());
}

async fn uptime_follows_the_beats(store: Arc<dyn Store>) {
    let start = Instant::now();
    let mut uptime = store.beat().await.unwrap();
    assert_eq!(uptime, 0);
    while uptime < 30 {
        let next = store.beat().await.unwrap();
        assert!(next >= uptime && start.elapsed().as_secs() < 30);
        uptime = next;
    }
    assert!(uptime <= millis(start.elapsed()) + 1);
    assert_eq!(store.uptime().await.unwrap(), uptime);
    // The silence is what is tested.
    tokio::time::sleep(LONGEST_BEAT + Duration::from_millis(20)).await;
    assert_eq!(store.beat().await.unwrap(), uptime);
}

async fn a_due_game_is_claimed_once(store: Arc<dyn Store>) {
    let games = new_games(&*store, 3).await;
    for (&game, due) in games.iter().zip([30, 10, 20]) {
        let append = with_schedule(2, true, Some(due));
        store.append(game, append).await.unwrap();
    }
    store.append(games[2], plain(3)).await.unwrap();
    let claim = async |uptime, most| store.claim_due(uptime, 100, most).await.unwrap();
    assert!(claim(9, 5).await.is_empty());
    assert_eq!(claim(20, 1).await, [games[1]]);
    let rivals = join_all((0..4).map(|_| claim(20, 5))).await;
    assert_eq!(rivals.concat(), [games[2]]);
    for game in [games[0], games[1]] {
        let over = with_schedule(3, true, None);
        store.append(game, over).await.unwrap();
    }
    assert_eq!(claim(100, 5).await, [games[2]]);
}

async fn expiry_takes_only_old_games_and_all_of_them(store: Arc<dyn Store>) {
    let (played, idle) = (new_game(&*store, "a").await, new_game(&*store, "b").await);
    for append in [with_schedule(2, true, None), plain(3)] {
        store.append(played, append).await.unwrap();
    }
    store.append(idle, plain(2)).await.unwrap();
    let listed = "INSERT INTO player_games (player, game, kind, at) VALUES ('ann', $1, 'test', 1)";
    sql!(listed, idle).run(&*store).await.unwrap();
    store.put_note(idle, note("red", ""), HOUR).await.unwrap();

    assert!(store.expire(1000, None).await.unwrap().is_empty());
    assert_eq!(store.expire(1001, None).await.unwrap(), [idle]);
    assert_eq!(store.find("play-b").await.unwrap(), None);
    assert!(
        store
            .query(sql!("SELECT game FROM player_games"))
            .await
            .unwrap()
            .is_empty()
    );
    for outcome in [
        store.header(idle).await.map(drop),
        store.tail(idle, 0).await.map(drop),
        store.append(idle, plain(3)).await,
        store.put_note(idle, note("red", ""), HOUR).await,
    ] {
        assert!(matches!(outcome, Err(StoreError::Gone)), "{outcome:?}");
    }

    assert!(store.expire(9000, Some(3000)).await.unwrap().is_empty());
    assert_eq!(store.expire(9000, Some(3001)).await.unwrap(), [played]);
    let next = new_game(&*store, "b").await;
    assert!(next > idle);
    assert_eq!(versions(&*store, next).await, [1]);
}

async fn a_game_does_not_expire_while_its_clock_runs(store: Arc<dyn Store>) {
    for (key, played) in [("a", false), ("b", true)] {
        let game = new_game(&*store, key).await;
        store
            .append(game, with_schedule(2, played, Some(1)))
            .await
            .unwrap();
        assert!(store.expire(9000, Some(9000)).await.unwrap().is_empty());
        store
            .append(game, with_schedule(3, played, None))
            .await
            .unwrap();
        assert_eq!(store.expire(9000, Some(9000)).await.unwrap(), [game]);
    }
}

async fn a_kept_game_expires_later(store: Arc<dyn Store>) {
    let game = new_game(&*store, "a").await;
    store.append(game, plain(2)).await.unwrap();
    for at in [7000, 5000] {
        store.keep(game, at).await.unwrap();
    }
    assert!(store.expire(9000, Some(7000)).await.unwrap().is_empty());
    assert_eq!(store.expire(9000, Some(7001)).await.unwrap(), [game]);
    assert!(matches!(
        store.keep(game, 8000).await,
        Err(StoreError::Gone)
    ));
}

async fn expiry_works_in_batches(store: Arc<dyn Store>) {
    let mut games = new_games(&*store, EXPIRY_BATCH as usize + 5).await;
    let mut expired = store.expire(5000, Some(5000)).await.unwrap();
    assert_eq!(expired.len() as i64, EXPIRY_BATCH);
    expired.extend(store.expire(5000, Some(5000)).await.unwrap());
    expired.sort();
    games.sort();
    assert_eq!(expired, games);
}

async fn closing_finishes_the_writes_under_way(store: Arc<dyn Store>) {
    let game = new_game(&*store, "a").await;
    let mut under_way = store.append(game, plain(2));
    assert!((&mut under_way).now_or_never().is_none());
    store.close().await;
    under_way.await.unwrap();
    let late = store.append(game, plain(3)).await;
    assert!(matches!(late, Err(StoreError::Unavailable(_))));
}
