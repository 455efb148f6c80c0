//! What only a shared database can do and suffer.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::sync::mpsc;
use tokio::time::timeout;

use crate::store::postgres::Postgres;
use crate::store::postgres::pool::LONGEST_WAIT;
use crate::store::tests::fixtures::{best_time, new_game, note, plain, versions};
use crate::store::tests::instance::Instance;
use crate::store::{Append, GameId, Millis, Notification, Schedule, Store, StoreError};

pub const HOUR: Duration = Duration::from_secs(3600);

pub async fn open(postgres: &Instance) -> Postgres {
    Postgres::open(&postgres.url()).await.unwrap()
}

async fn next(notifications: &mut mpsc::UnboundedReceiver<Notification>) -> Notification {
    let heard = timeout(Duration::from_secs(30), notifications.recv()).await;
    heard.unwrap().unwrap()
}

/// Beats until the database answers, and returns the uptime.
async fn recover(store: &Postgres) -> Millis {
    let start = Instant::now();
    loop {
        match store.beat().await {
            Ok(uptime) => return uptime,
            Err(error) => assert!(start.elapsed().as_secs() < 30, "{error}"),
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_server_hears_only_of_others_writes_to_games_that_it_follows() {
    let postgres = Instance::start();
    let (here, there) = (open(&postgres).await, open(&postgres).await);
    let [a, b, c] = [
        new_game(&here, "a").await,
        new_game(&here, "b").await,
        new_game(&here, "c").await,
    ];
    let mut notifications = here.notifications().unwrap();
    for game in [a, b] {
        here.follow(game);
        assert_eq!(next(&mut notifications).await, Notification::Changed(game));
    }
    // Notifications come in order, so the first to come shows that the rest sent none.
    here.append(a, plain(2)).await.unwrap();
    here.put_note(a, note("red", ""), HOUR).await.unwrap();
    there.append(a, plain(2)).await.unwrap_err();
    there.put_note(a, note("red", ""), HOUR).await.unwrap();
    there.append(c, plain(2)).await.unwrap();
    there.append(b, plain(2)).await.unwrap();
    assert_eq!(next(&mut notifications).await, Notification::Changed(b));

    here.unfollow(b);
    here.follow(c);
    assert_eq!(next(&mut notifications).await, Notification::Changed(c));
    there.append(b, plain(3)).await.unwrap();
    there.put_note(a, note("red", "new"), HOUR).await.unwrap();
    assert_eq!(next(&mut notifications).await, Notification::Changed(a));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_restart_costs_no_uptime_and_is_reported_as_missed() {
    let mut postgres = Instance::start();
    let (here, there) = (open(&postgres).await, open(&postgres).await);
    let game = new_game(&here, "a").await;
    let mut notifications = here.notifications().unwrap();
    here.follow(game);
    next(&mut notifications).await;
    let uptime = here.beat().await.unwrap();

    postgres.kill();
    assert!(here.header(game).await.is_err());
    let refused = here.append(game, plain(2)).await;
    assert!(matches!(refused, Err(StoreError::Unavailable(_))));
    postgres.start_again();
    while next(&mut notifications).await != Notification::Missed {}
    assert_eq!(recover(&here).await, uptime);
    there.append(game, plain(2)).await.unwrap();
    assert_eq!(next(&mut notifications).await, Notification::Changed(game));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_move_refused_by_a_frozen_database_does_not_land_later() {
    let postgres = Instance::start();
    let store = open(&postgres).await;
    let game = new_game(&store, "a").await;
    store.append(game, plain(2)).await.unwrap();
    postgres.freeze();
    let refused = timeout(3 * LONGEST_WAIT, store.append(game, plain(3))).await;
    assert!(matches!(refused, Ok(Err(StoreError::Unavailable(_)))));
    assert_eq!(
        next(&mut store.notifications().unwrap()).await,
        Notification::Changed(game)
    );
    postgres.thaw();
    recover(&store).await;
    store.append(game, plain(3)).await.unwrap();
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn rival_groups_in_opposite_orders_never_deadlock() {
    let postgres = Instance::start();
    let (here, there) = (open(&postgres).await, open(&postgres).await);
    let games = join_all((0..40).map(async |n| new_game(&here, &n.to_string()).await)).await;
    for version in 2..50 {
        let append = |game: GameId| Append {
            schedule: Some(Schedule::default()),
            statements: Vec::from_iter(
                (game % 2 == 0).then(|| best_time(&(game % 7).to_string(), 100)),
            ),
            ..plain(version)
        };
        let (ours, theirs) = tokio::join!(
            join_all(games.iter().map(|&game| here.append(game, append(game)))),
            join_all(
                games
                    .iter()
                    .rev()
                    .map(|&game| there.append(game, append(game)))
            ),
        );
        for pair in ours.iter().zip(theirs.iter().rev()) {
            use StoreError::Conflict;
            assert!(
                matches!(pair, (Ok(()), Err(Conflict)) | (Err(Conflict), Ok(()))),
                "{pair:?}"
            );
        }
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_bad_value_or_a_missing_row_harms_one_game() {
    let postgres = Instance::start();
    let store = open(&postgres).await;
    let (game, other) = (new_game(&store, "a").await, new_game(&store, "b").await);
    let mut bad = plain(2);
    bad.change.body = "\0".into();
    let (refused, kept) = tokio::join!(store.append(game, bad), store.append(other, plain(2)));
    assert!(refused.is_err() && kept.is_ok());
    postgres.sql(&format!(
        "DELETE FROM changes WHERE game = {other} AND version = 1"
    ));
    assert!(matches!(
        store.tail(other, 0).await,
        Err(StoreError::Damaged(_))
    ));
    assert_eq!(versions(&store, game).await, [1]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn moves_and_sweeps_read_few_of_many_rows() {
    let postgres = Instance::start();
    let store = open(&postgres).await;
    let game = new_game(&store, "a").await;
    let work = async |version| {
        store.append(game, plain(version)).await.unwrap();
        store.find("play-a").await.unwrap();
        store.tail(game, 1).await.unwrap();
        store.claim_due(5, 6, 10).await.unwrap();
        store.expire(0, Some(0)).await.unwrap();
    };
    // The plans are made while the tables are known to be tiny.
    postgres.sql("ALTER TABLE games SET (autovacuum_enabled = off); ANALYZE");
    work(2).await;
    postgres.sql(
        "INSERT INTO games SELECT n, 'test', 'p' || n, 'w' || n, n % 2 = 0, 99, n, n
         FROM generate_series(2, 20000) AS n;
         INSERT INTO changes SELECT n, 1, n, '' FROM generate_series(2, 20000) AS n",
    );
    work(3).await;
    // A connection reports its counts when it ends.
    store.close().await;
    let connections = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'qipan'";
    while postgres.sql(connections) != "0" {
        tokio::task::yield_now().await;
    }
    let read = postgres.sql(
        "SELECT (SELECT sum(seq_tup_read) FROM pg_stat_user_tables)
              + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes)",
    );
    assert!((1..200).contains(&read.parse().unwrap()), "{read} rows");
}
