//! Opening, migrating and copying.

use futures_util::future::join_all;

use super::sharing::{HOUR, open};
use crate::store::postgres::Postgres;
use crate::store::tests::fixtures::{best_time, best_times, new_game, note, plain};
use crate::store::tests::instance::{Instance, PASSWORD};
use crate::store::{self, Append, Millis, OpenError, Schedule, Store, copy};

async fn complaint(url: &str) -> String {
    let message = Postgres::open(url).await.err().unwrap().to_string();
    assert!(!message.contains(PASSWORD), "{message}");
    message
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn servers_that_start_together_migrate_once() {
    let postgres = Instance::start();
    join_all((0..8).map(|_| open(&postgres))).await;
    assert_eq!(
        postgres.sql("SELECT count(*) FROM qipan_format, uptime"),
        "3"
    );
    postgres.sql("INSERT INTO qipan_format VALUES (99)");
    assert!(complaint(&postgres.url()).await.contains("newer version"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn each_mistake_gets_its_own_message() {
    let mut postgres = Instance::start();
    let url = postgres.url();
    postgres.sql("CREATE DATABASE postgres_latin ENCODING 'LATIN1' TEMPLATE template0");
    postgres.sql("CREATE TABLE visits (patient text)");
    for (wrong, expected) in [
        (url.replace('@', "!@"), "password"),
        (format!("{url}_typo"), "Create the database"),
        (format!("{url}_latin"), "UTF8"),
        (format!("{url}?sslmode=require"), "sslmode"),
        (format!("{url}?sslmode=on"), "verify-full"),
        (
            format!("{url}?sslmode=verify-ca&sslrootcert=absent.pem"),
            "PEM",
        ),
        (url.clone(), "not a qipan database"),
    ] {
        let message = complaint(&wrong).await;
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!(postgres.sql("SELECT to_regclass('games')"), "");
    postgres.freeze();
    assert!(complaint(&url).await.contains("did not answer"));
    postgres.kill();
    assert!(complaint(&url).await.contains("that it is running"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_socket_a_name_and_a_schema_can_be_chosen() {
    let postgres = Instance::start();
    postgres.sql("CREATE SCHEMA site");
    let url = format!(
        "postgresql:///postgres?host={}&port={}&user=qipan&application_name=east\
         &options=-csearch_path%3Dsite",
        postgres.folder().display(),
        postgres.port
    );
    let store = Postgres::open(&url).await.unwrap();
    new_game(&store, "a").await;
    assert_eq!(postgres.sql("SELECT play_key FROM site.games"), "play-a");
    let named = "SELECT count(*) > 0 FROM pg_stat_activity WHERE application_name = 'east'";
    assert_eq!(postgres.sql(named), "t");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_copy_holds_everything_and_overwrites_nothing() {
    let postgres = Instance::start();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("qipan.db");
    let from = store::open(path.to_str().unwrap()).await.unwrap();
    let (game, expired) = (new_game(&*from, "a").await, new_game(&*from, "b").await);
    let append = Append {
        schedule: Some(Schedule {
            played: true,
            due: Some(7),
        }),
        statements: vec![best_time("expert", 5)],
        ..plain(2)
    };
    from.append(game, append).await.unwrap();
    assert_eq!(from.expire(Millis::MAX, None).await.unwrap(), [expired]);
    from.put_note(game, note("red", "炮"), HOUR).await.unwrap();
    while from.beat().await.unwrap() == 0 {}
    let uptime = from.beat().await.unwrap();
    from.append(game, plain(3)).await.unwrap();

    assert_eq!(copy(&path, &postgres.url()).await.unwrap(), 1);
    let again = copy(&path, &postgres.url()).await;
    assert!(matches!(again, Err(OpenError::NotEmpty)));
    let to = open(&postgres).await;
    let contents = async |store: &dyn Store| {
        (
            store.find("watch-a").await.unwrap(),
            store.tail(game, 0).await.unwrap(),
            best_times(store).await,
            store.claim_due(7, 8, 5).await.unwrap(),
            store.expire(Millis::MAX, Some(3000)).await.unwrap(),
        )
    };
    assert_eq!(contents(&to).await, contents(&*from).await);
    assert_eq!(to.beat().await.unwrap(), uptime);
    assert!(new_game(&to, "c").await > expired);
}
