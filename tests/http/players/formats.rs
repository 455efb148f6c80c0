//! Each stored format opens whole on both databases, also after a migration that was killed.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Stdio};

use rusqlite::Connection;
use rusqlite::types::Value;
use tempfile::TempDir;

use crate::client::Client;
use crate::postgres::{Instance, output};
use crate::server::{Server, eventually, qipan};
use crate::stored::{assert_format_1_is_whole, browser, fixture, fixtures};

/// The games, seats, lists and best times of the fixture's first browser, and then of its account.
fn assert_format_1_has_players(server: &Server) {
    let owner = browser(server, "1");
    let listed = owner.my_games("");
    assert_eq!(listed.len(), 20);
    assert!(
        owner
            .get("/me/games")
            .has("[data-key]:first-child[data-your-turn]")
    );
    assert!(!owner.my_games("?game=xiangqi&result=win").is_empty());
    assert!(
        owner
            .get("/me/stats")
            .has("[data-category=beginner-no-guess][data-wins='1'] [data-best] a")
    );
    assert_format_1_is_whole(server);
    let best = owner.get("/me/best").text("dd");
    owner.sign_up("Lin");
    let account = Client::new(server).sign_in("Lin");
    assert_eq!(
        (
            account.my_games("").len(),
            account.get("/me/best").text("dd")
        ),
        (listed.len(), best)
    );
}

fn assert_format_2_is_whole(server: &Server) {
    let (guest, lin) = (browser(server, "1"), Client::new(server).sign_in("Lin"));
    assert_eq!(browser(server, "2").get("/").text("#my-account"), "Lin");
    assert_eq!(
        lin.rating_of("Lin")[..],
        ["1662", &lin.rating_of("宝")[1], "1"]
    );
    let games = lin.get("/me/games");
    assert_eq!(
        games.each("[data-key]", "data-status"),
        ["playing", "waiting", "black-wins", "playing"]
    );
    assert_eq!(
        lin.get(&lin.my_games("?result=win")[0]).data("reason"),
        "abandonment"
    );
    assert_eq!(lin.get("/me/blocks").text("#blocked bdi"), "宝");
    assert_eq!(guest.get("/lobby").all("[data-seek]").len(), 1);
    // The guest has borrowed this seat.
    guest.type_move(&lin.my_games("")[0], "h0g2").ok();
}

/// The first browser is a coach, and the second a pupil.
fn assert_format_3_is_whole(server: &Server) {
    let (coach, pupil) = (browser(server, "1"), browser(server, "2"));
    assert_eq!(
        pupil.get("/learn").each("[data-done]", "data-lesson"),
        ["lesson-chariot"]
    );
    assert_eq!(
        pupil.get("/xiangqi/puzzle").text("#puzzle-score b"),
        "0 / 1"
    );
    let statuses = pupil
        .my_games("")
        .into_iter()
        .map(|it| pupil.get(&it).data("status").to_owned());
    assert_eq!(
        Vec::from_iter(statuses),
        ["playing", "solved", "failed", "solved"]
    );
    let results = coach.get(
        coach
            .get("/me/games")
            .attribute("[data-status=homework] a", "href"),
    );
    assert_eq!(
        results.each("#results td", "data-status"),
        ["solved", "tried"]
    );
    assert_eq!(results.each("[data-wrong]", "data-wrong"), ["a7e7"]);
}

fn start_on(database: &str) -> Child {
    let mut command = qipan();
    command.args(["--listen", "127.0.0.1:0", "--database", database]);
    command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

fn kill(mut server: Child) {
    server.kill().unwrap();
    server.wait().unwrap();
}

fn copy_to_postgres(folder: &TempDir) -> (Server, Instance) {
    let postgres = Instance::start();
    output(qipan().current_dir(folder).args(["copy", &postgres.url()]));
    (Server::with(&["--database", &postgres.url()]), postgres)
}

#[test]
fn format_1_opens_after_a_migration_that_was_killed() {
    // A server's own file, and a restored backup.
    ["WAL", "DELETE"].into_iter().for_each(kill_the_migration);
}

fn kill_the_migration(journal_mode: &str) {
    let (folder, database) = fixtures();
    database
        .pragma_update(None, "journal_mode", journal_mode)
        .unwrap();
    let crowd = "WITH RECURSIVE n (i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 100000)
                 INSERT INTO visits SELECT hex(randomblob(13)), (SELECT min(id) FROM games), i FROM n";
    database.execute(crowd, []).unwrap();
    drop(database);
    let path = folder.path().join("qipan.db");
    let size = |name| fs::metadata(folder.path().join(name)).map_or(0, |file| file.len());
    let before = size("qipan.db");
    let server = start_on(path.to_str().unwrap());
    let has_begun = || size("qipan.db") + size("qipan.db-wal") > before + 100_000;
    eventually("the migration", || has_begun().then_some(()));
    kill(server);
    // Reading it would roll it back, which is left to the server.
    let copy = TempDir::new().unwrap();
    for file in fs::read_dir(&folder).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    assert_eq!(format_of(&copy.path().join("qipan.db")), 1);
    let server = Server::inside(folder, &[]);
    assert_eq!(format_of(&path), 3);
    assert_format_1_has_players(&server);
}

fn format_of(path: &Path) -> i64 {
    Connection::open(path)
        .unwrap()
        .query_row("PRAGMA user_version", [], |row| row.get(0))
        .unwrap()
}

/// The fixture, as the first release would have stored it in PostgreSQL.
fn format_1_on_postgres() -> Instance {
    let (postgres, (_folder, file)) = (Instance::start(), fixtures());
    postgres.sql(include_str!("../../../src/store/postgres/format-1.sql"));
    postgres.sql("INSERT INTO qipan_format VALUES (1)");
    for table in ["games", "changes", "visits", "best_times"] {
        let columns = format!(
            "SELECT string_agg(column_name, ', ') FROM information_schema.columns WHERE table_name = '{table}'"
        );
        let columns = postgres.sql(&columns);
        let mut all = file
            .prepare(&format!("SELECT {columns} FROM {table}"))
            .unwrap();
        let width = all.column_count();
        let literal = |value| match value {
            Value::Integer(number) => format!("'{number}'"),
            Value::Text(text) => format!("'{}'", text.replace('\'', "''")),
            _ => "NULL".into(),
        };
        let rows = all.query_map([], |row| {
            Ok(Vec::from_iter((0..width).map(|n| literal(row.get_unwrap(n)))).join(", "))
        });
        for rows in Vec::from_iter(rows.unwrap().map(Result::unwrap)).chunks(20) {
            postgres.sql(&format!(
                "INSERT INTO {table} ({columns}) OVERRIDING SYSTEM VALUE VALUES ({})",
                rows.join("), (")
            ));
        }
    }
    postgres
}

#[test]
#[ignore = "needs PostgreSQL"]
fn format_1_opens_on_postgresql_after_a_migration_that_was_killed() {
    let postgres = format_1_on_postgres();
    // The migration reads this table last.
    let mut holder = postgres
        .command("psql")
        .arg(postgres.url())
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    writeln!(holder.stdin.as_ref().unwrap(), "BEGIN; LOCK changes;").unwrap();
    let has_lock = |granted| {
        let locks = format!(
            "SELECT count(*) FROM pg_locks WHERE relation = 'changes'::regclass AND granted = {granted}"
        );
        (postgres.sql(&locks) != "0").then_some(())
    };
    eventually("the lock", || has_lock(true));
    let server = start_on(&postgres.url());
    eventually("the migration", || has_lock(false));
    kill(server);
    drop(holder.stdin.take());
    holder.wait().unwrap();
    assert_eq!(
        postgres.sql("SELECT max(format), to_regclass('accounts') FROM qipan_format"),
        "1|"
    );
    assert_format_1_has_players(&Server::with(&["--database", &postgres.url()]));
}

#[test]
fn format_2_opens_from_its_file_and_from_a_backup() {
    let ((folder, _), backup) = (fixture(2), TempDir::new().unwrap());
    output(
        qipan()
            .current_dir(&folder)
            .arg("backup")
            .arg(backup.path().join("qipan.db")),
    );
    for folder in [folder, backup] {
        assert_format_2_is_whole(&Server::inside(folder, &[]));
    }
}

#[test]
fn format_3_opens() {
    assert_format_3_is_whole(&Server::inside(fixture(3).0, &[]));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_copy_carries_every_format() {
    assert_format_3_is_whole(&copy_to_postgres(&fixture(3).0).0);
    assert_format_1_has_players(&copy_to_postgres(&fixtures().0).0);
    assert_format_2_is_whole(&copy_to_postgres(&fixture(2).0).0);
}
