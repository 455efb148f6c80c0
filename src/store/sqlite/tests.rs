//! What only a SQLite file can suffer.

use std::fs;
use std::path::PathBuf;

use futures_util::future::join_all;
use rusqlite::Connection;
use tempfile::TempDir;

use super::{Sqlite, file, tables};
use crate::games::GameResult;
use crate::sessions::{Filter, PlayerId};
use crate::store::tests::fixtures::{change, new_game, plain, versions};
use crate::store::{Millis, OpenError, Result, Store, StoreError, backup, open};

struct Folder {
    dir: TempDir,
    path: PathBuf,
}

impl Folder {
    fn new() -> Self {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("qipan.db");
        Self { dir, path }
    }

    fn open(&self) -> Sqlite {
        Sqlite::open(&self.path).unwrap()
    }

    fn outsider(&self) -> Connection {
        Connection::open(&self.path).unwrap()
    }

    fn refusal(&self) -> OpenError {
        let before = fs::read(&self.path).unwrap();
        let error = Sqlite::open(&self.path).err().unwrap();
        assert!(fs::read(&self.path).unwrap() == before, "it was touched");
        error
    }
}

async fn on_writer(store: &Sqlite, sql: &'static str) {
    let work = store.writer.write(move |db, _| Ok(db.execute_batch(sql)?));
    work.await.unwrap();
}

fn is_unavailable<T>(outcome: Result<T>) -> bool {
    matches!(outcome, Err(StoreError::Unavailable(_)))
}

#[tokio::test]
async fn settled_and_unsettled_changes_survive_a_restart() {
    let folder = Folder::new();
    let store = folder.open();
    let game = new_game(&store, "a").await;
    let appends = (2..=5000).map(|version| store.append(game, plain(version)));
    assert!(join_all(appends).await.iter().all(Result::is_ok));
    store.close().await;
    let sql = "SELECT up_to FROM settled";
    let settled = folder.outsider().query_row(sql, [], |row| row.get(0));
    assert!((4096..5000).contains(&settled.unwrap()));

    let store = folder.open();
    let taken = store.append(game, plain(5000)).await;
    assert!(matches!(taken, Err(StoreError::Conflict)));
    store.append(game, plain(5001)).await.unwrap();
    assert_eq!(versions(&store, game).await, Vec::from_iter(1..=5001));
}

#[tokio::test]
async fn the_time_before_a_restart_is_no_uptime() {
    let folder = Folder::new();
    let store = folder.open();
    let before = store.beat().await.unwrap();
    on_writer(&store, "UPDATE uptime SET beat_at = beat_at - 100").await;
    store.close().await;
    assert_eq!(folder.open().beat().await.unwrap(), before);
}

#[tokio::test]
async fn a_locked_database_refuses_writes_serves_reads_and_recovers() {
    let folder = Folder::new();
    let store = folder.open();
    let game = new_game(&store, "a").await;
    let outsider = folder.outsider();
    outsider.execute_batch("BEGIN EXCLUSIVE").unwrap();
    assert!(is_unavailable(store.append(game, plain(2)).await));
    assert_eq!(versions(&store, game).await, [1]);
    drop(outsider);
    store.append(game, plain(2)).await.unwrap();
}

#[tokio::test]
async fn a_write_that_does_not_fit_fails_alone() {
    let folder = Folder::new();
    let store = folder.open();
    let (game, other) = (new_game(&store, "a").await, new_game(&store, "b").await);
    on_writer(&store, "PRAGMA max_page_count = 1").await;
    let mut large = plain(2);
    large.change.body = "x".repeat(100_000);
    let (fits, too_large) = tokio::join!(
        store.append(other, plain(2)),
        store.append(game, large.clone())
    );
    assert!(fits.is_ok() && is_unavailable(too_large));
    assert_eq!(versions(&store, game).await, [1]);
    assert_eq!(versions(&store, other).await, [1, 2]);
    on_writer(&store, "PRAGMA max_page_count = 1000000").await;
    store.append(game, large).await.unwrap();
}

#[tokio::test]
async fn a_read_only_connection_is_replaced() {
    let folder = Folder::new();
    let store = folder.open();
    let game = new_game(&store, "a").await;
    let freeze = |db: &Connection, _: &mut _| Ok(db.execute_batch("PRAGMA query_only = ON")?);
    let _ = store.writer.write(freeze).await;
    assert!(is_unavailable(store.append(game, plain(2)).await));
    assert_eq!(versions(&store, game).await, [1]);
    store.append(game, plain(2)).await.unwrap();
}

#[tokio::test]
async fn a_broken_chain_damages_one_game_and_still_expires() {
    for damage in [
        "DELETE FROM changes WHERE version = 2",
        "UPDATE changes SET previous = id WHERE version = 2",
        "UPDATE changes SET body = x'ff' WHERE version = 2",
        "UPDATE changes SET at = 'noon' WHERE version = 3",
    ] {
        let folder = Folder::new();
        let store = folder.open();
        let (game, other) = (new_game(&store, "a").await, new_game(&store, "b").await);
        store.append(game, plain(2)).await.unwrap();
        store.append(game, plain(3)).await.unwrap();
        store.close().await;
        folder.outsider().execute_batch(damage).unwrap();

        let store = folder.open();
        let tail = store.tail(game, 0).await;
        assert!(matches!(tail, Err(StoreError::Damaged(_))), "{damage}");
        store.append(other, plain(2)).await.unwrap();
        assert_eq!(store.expire(Millis::MAX, None).await.unwrap().len(), 2);
    }
}

#[tokio::test]
async fn newer_and_foreign_files_are_refused_untouched() {
    let folder = Folder::new();
    folder.open().close().await;
    let newer = "PRAGMA user_version = 99";
    folder.outsider().execute_batch(newer).unwrap();
    assert!(matches!(
        folder.refusal(),
        OpenError::Newer { found: 99, .. }
    ));

    let folder = Folder::new();
    let foreign = "CREATE TABLE recipes (name)";
    folder.outsider().execute_batch(foreign).unwrap();
    assert!(matches!(folder.refusal(), OpenError::Foreign(_)));
    fs::write(&folder.path, "Dear diary, ".repeat(100)).unwrap();
    assert!(matches!(folder.refusal(), OpenError::Foreign(_)));
    assert_eq!(fs::read_dir(&folder.dir).unwrap().count(), 1);
}

#[cfg(unix)]
#[tokio::test]
async fn a_second_server_is_refused_even_through_a_link() {
    let folder = Folder::new();
    let link = folder.dir.path().join("link.db");
    std::os::unix::fs::symlink(&folder.path, &link).unwrap();
    let first = Sqlite::open(&link).unwrap();
    for path in [&link, &folder.path] {
        assert!(matches!(Sqlite::open(path), Err(OpenError::InUse(_))));
    }
    first.close().await;
    assert!(is_unavailable(first.beat().await) && is_unavailable(first.find("a").await));
    folder.open().beat().await.unwrap();
}

#[tokio::test]
async fn a_backup_opens_whole_and_overwrites_nothing() {
    let (folder, spare) = (Folder::new(), Folder::new());
    let target = folder.path.to_str().unwrap();
    let missing = backup(target, &spare.path).await;
    assert!(matches!(missing, Err(OpenError::Missing(_))));
    let store = folder.open();
    let game = new_game(&store, "a").await;
    store.append(game, plain(2)).await.unwrap();
    backup(target, &spare.path).await.unwrap();
    store.append(game, plain(3)).await.unwrap();

    let again = backup(target, &spare.path).await;
    assert!(matches!(again, Err(OpenError::BackupExists(_))));
    let tail = spare.open().tail(game, 0).await.unwrap();
    assert_eq!(tail.changes, [change(1), change(2)]);
    let postgres = backup("postgres://localhost/qipan", &spare.path).await;
    assert!(postgres.unwrap_err().to_string().contains("pg_dump"));
}

#[tokio::test]
async fn a_mistyped_url_is_neither_a_file_nor_shown() {
    for target in [
        "",
        "mysql://u:secret@h/d",
        "postgres:/u:secret@h",
        "host=h password=secret",
    ] {
        assert!(matches!(open(target).await, Err(OpenError::UnknownTarget)));
    }
}

#[test]
fn no_sweep_scans_a_table() {
    let mut db = Connection::open_in_memory().unwrap();
    file::migrate(&mut db, 0).unwrap();
    for sql in [
        tables::CLAIM_DUE,
        tables::EXPIRED_GAMES,
        tables::EXPIRE_NOTES,
    ] {
        let mut plan = db.prepare(&format!("EXPLAIN QUERY PLAN {sql}")).unwrap();
        let steps = plan.raw_query().mapped(|row| row.get::<_, String>(3));
        let steps = steps.map(|step| step.unwrap() + "\n").collect::<String>();
        assert!(
            steps.contains("SEARCH") && !steps.contains("SCAN"),
            "{steps}"
        );
    }
}

#[test]
fn a_page_of_a_players_games_is_read_from_an_index_in_its_order() {
    let mut db = Connection::open_in_memory().unwrap();
    file::migrate(&mut db, 0).unwrap();
    let player = PlayerId::for_new_account();
    for (kind, result) in [None, Some("mines")]
        .into_iter()
        .flat_map(|kind| [(kind, None), (kind, Some(GameResult::Win))])
    {
        let sql = Filter {
            kind,
            result,
            hidden: false,
        }
        .query(&player, 0, 30)
        .text;
        let mut plan = db.prepare(&format!("EXPLAIN QUERY PLAN {sql}")).unwrap();
        let steps = plan
            .raw_query()
            .mapped(|row| Ok((row.get::<_, i64>(1)?, row.get::<_, String>(3)?)));
        // The steps of the inner query, which cuts the page.
        let inner = Vec::from_iter(
            steps
                .map(|step| step.unwrap())
                .filter(|(parent, _)| *parent != 0),
        );
        let [(_, step)] = &inner[..] else {
            panic!("{inner:?}")
        };
        assert!(step.starts_with("SEARCH"), "{step}");
        assert_eq!(
            (step.contains("kind=?"), step.contains("result=?")),
            (kind.is_some(), result.is_some()),
            "{step}"
        );
    }
}
