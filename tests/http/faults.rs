//! One server on SQLite, while things go wrong around it.

use std::fs;
use std::io::Write;
use std::net::TcpStream;
use std::path::Path;
use std::process::Output;

use rusqlite::Connection;
use tempfile::TempDir;

use crate::client::Client;
use crate::crowd::Crowd;
use crate::server::{Server, eventually, qipan};

fn query(database: &Path, sql: &str) -> String {
    let db = Connection::open(database).unwrap();
    let mut query = db.prepare(sql).unwrap();
    let rows = query.query_map([], |row| row.get::<_, String>(0)).unwrap();
    rows.map(|row| row.unwrap() + "\n").collect()
}

/// Runs another `qipan` in the server's folder, to its end.
fn run_beside(server: &Server, arguments: &[&str]) -> Output {
    let mut command = qipan();
    command
        .current_dir(&server.folder)
        .env("QIPAN_LISTEN", "127.0.0.1:0");
    command.args(arguments).output().unwrap()
}

#[track_caller]
fn assert_refused(output: Output, advice: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        !output.status.success() && message.contains(advice),
        "{message}"
    );
}

fn raw_request(server: &Server, text: &str) -> TcpStream {
    let mut socket = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    socket.write_all(text.as_bytes()).unwrap();
    socket
}

fn wait_for_streams(client: &Client, count: usize) {
    let line = format!("\nqipan_streams {count}\n");
    eventually(&line, || {
        client.get("/metrics").body.contains(&line).then_some(())
    });
}

fn kill_under_load(times: usize) {
    let mut server = Server::start();
    let client = Client::without_cookies(&server);
    let crowd = Crowd::start(std::slice::from_ref(&client), 8);
    for round in 0..times {
        crowd.wait_for_answers(50 + round * 37 % 400);
        server.restart();
    }
    crowd.wait_for_answers(50);
    for (game, presses) in crowd.check(|sql| query(&server.database(), sql)) {
        assert_eq!(client.get(&game).number("moves"), presses);
    }
    assert_eq!(query(&server.database(), "PRAGMA integrity_check"), "ok\n");
}

#[test]
fn no_answered_move_is_lost_or_repeated_in_three_kills() {
    kill_under_load(3);
}

#[test]
#[ignore = "slow"]
fn no_answered_move_is_lost_or_repeated_in_a_hundred_kills() {
    kill_under_load(100);
}

/// Checks that while the fault lasts, writes are refused and reads work; and that play then goes on.
fn survives<Fault>(begin: impl FnOnce(&mut Server) -> Fault, end: impl FnOnce(&Server, Fault)) {
    let mut server = Server::with(&["--idle-seconds", "0"]);
    let player = Client::new(&server);
    let game = player.start("lights", &[]);
    let board = player.click(&game, 0).ok().states();

    let fault = begin(&mut server);
    let mut watcher = player.stream(&game);
    assert_eq!(watcher.next().unwrap().states(), board);
    for refusal in [
        player.click(&game, 5),
        player.say(&game, "hello"),
        player.post("/mines", &[]),
    ] {
        assert!(
            refusal
                .refused(503, "database")
                .header("retry-after")
                .is_some()
        );
    }
    assert_eq!(player.get(&game).ok().states(), board);
    end(&server, fault);

    let moved = eventually("a move", || {
        Some(player.click(&game, 99)).filter(|moved| moved.status == 200)
    });
    assert_eq!((moved.number("moves"), moved.number("version")), (2, 3));
    assert_eq!(
        watcher.until(|seen| seen.states() != board).states(),
        moved.states()
    );
    server.restart();
    assert_eq!(player.get(&game).states(), moved.states());
}

#[test]
fn a_locked_database_gives_503_until_it_is_free() {
    let lock = |server: &mut Server| {
        let outsider = Connection::open(server.database()).unwrap();
        outsider.execute_batch("BEGIN EXCLUSIVE").unwrap();
        outsider
    };
    survives(lock, |_, outsider| drop(outsider));
}

/// A limit on the size of files stands in for the disk.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_gives_503_until_there_is_room() {
    use rlimit::{INFINITY, Resource, prlimit};
    let allow = |server: &Server, bytes| {
        let id = server.child.id().cast_signed();
        prlimit(id, Resource::FSIZE, Some((bytes, INFINITY)), None).unwrap();
    };
    survives(
        |server| allow(server, 0),
        |server, ()| allow(server, INFINITY),
    );
}

/// Root ignores permissions, so this uses the byte of the header that makes SQLite only read a file.
#[test]
fn a_read_only_database_gives_503_until_it_is_writable() {
    use std::os::unix::fs::FileExt;
    let set_write_version = |server: &Server, version| {
        let file = fs::File::options().write(true).open(server.database());
        file.unwrap().write_all_at(&[version], 18).unwrap();
    };
    let protect = |server: &mut Server| {
        server.terminate();
        set_write_version(server, 3);
        server.restart();
    };
    survives(protect, |server, ()| set_write_version(server, 2));
}

#[test]
fn damaged_games_leave_the_others_alone() {
    let mut server = Server::start();
    let player = Client::new(&server);
    let damages = [
        "UPDATE changes SET body = 'not JSON'",
        "UPDATE changes SET body = x'ff00'",
        "UPDATE changes SET body = replace(body, 'pressed', 'exploded')",
        "DELETE FROM changes",
    ];
    let games = [(); 5].map(|()| player.start("lights", &[]));
    for game in &games {
        player.click(game, 77).ok();
        player.click(game, 1).ok();
    }
    server.kill();
    for (damage, game) in damages.iter().zip(1..) {
        query(
            &server.database(),
            &format!("{damage} WHERE game = {game} AND version = 2"),
        );
    }
    server.restart();
    for game in &games[..4] {
        player.get(game).refused(500, "damaged");
        player.click(game, 0).refused(500, "damaged");
    }
    assert_eq!(player.click(&games[4], 0).number("moves"), 3);
    assert_eq!(player.get("/").ok().link("#recent a"), games[4]);
    assert!(
        (1..=4).all(|game| server
            .log()
            .matches(&format!("damaged game={game}"))
            .count()
            == 1),
        "{}",
        server.log()
    );
}

#[test]
fn a_newer_database_is_refused_untouched() {
    let mut server = Server::start();
    server.kill();
    query(&server.database(), "PRAGMA user_version = 999");
    let before = fs::read(server.database()).unwrap();
    assert_refused(run_beside(&server, &[]), "newer version");
    assert!(fs::read(server.database()).unwrap() == before);
}

#[test]
fn a_second_server_is_told_what_to_change() {
    let server = Server::start();
    std::os::unix::fs::symlink("qipan.db", server.folder.path().join("link.db")).unwrap();
    assert_refused(run_beside(&server, &[]), "already using");
    assert_refused(
        run_beside(&server, &["--database", "link.db"]),
        "already using",
    );
    let address = server.url.trim_start_matches("http://");
    assert_refused(
        run_beside(&server, &["--listen", address, "--database", "other.db"]),
        "--listen",
    );
    let player = Client::new(&server);
    player.click(&player.start("lights", &[]), 0).ok();
}

#[test]
fn clients_that_hang_up_harm_nobody_and_leak_nothing() {
    let mut server = Server::with(&["--metrics", "--idle-seconds", "0"]);
    let player = Client::new(&server);
    let game = player.start("lights", &[]);
    let post = format!(
        "POST {game}/move HTTP/1.1\r\nHost: qipan\r\nContent-Length: 7\r\n\
         Content-Type: application/x-www-form-urlencoded\r\n\r\ncell=11"
    );
    let watch = format!("GET {game}/events HTTP/1.1\r\nHost: qipan\r\n\r\n");
    for _ in 0..30 {
        // Cut before its last byte, the request would press another cell.
        for text in [&post[..20], &post[..post.len() - 1], &post, &watch] {
            drop(raw_request(&server, text));
        }
    }
    player.click(&game, 99).ok();
    wait_for_streams(&player, 0);
    eventually("the game to leave memory", || {
        player
            .get("/metrics")
            .body
            .contains("\nqipan_games_in_memory 0\n")
            .then_some(())
    });
    #[cfg(target_os = "linux")]
    eventually("the sockets to close", || {
        let files = fs::read_dir(format!("/proc/{}/fd", server.child.id())).unwrap();
        let targets = files.filter_map(|file| fs::read_link(file.ok()?.path()).ok());
        let sockets = targets.filter(|target| target.to_string_lossy().starts_with("socket"));
        // Each worker has one of its own.
        (sockets.count() < 20 + std::thread::available_parallelism().unwrap().get()).then_some(())
    });
    server.restart();
    let page = player.get(&game);
    let lit = page.cells("[data-state=on]");
    match page.number("moves") % 2 {
        1 => assert_eq!(lit, [89, 98, 99]),
        _ => assert_eq!(lit, [1, 10, 11, 12, 21, 89, 98, 99]),
    }
}

#[test]
fn a_watcher_that_never_reads_delays_nobody_and_has_no_backlog() {
    const FLAGS: usize = 120;
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("mines", &[("rows", "50"), ("cols", "50"), ("mines", "900")]);
    player.click(&game, 2499).ok();
    let mut stalled = player.stream(&game);
    for cell in 0..FLAGS {
        let flagged = player.post(&format!("{game}/move"), &[("flag", &cell.to_string())]);
        assert_eq!(flagged.status, 303);
    }
    let last = format!("data-mines-left=\"{}\"", 900 - FLAGS);
    assert!(player.stream(&game).next().unwrap().body.contains(&last));
    let before_last =
        std::iter::from_fn(|| stalled.next()).position(|seen| seen.body.contains(&last));
    assert!(before_last.unwrap() < FLAGS, "every board was kept for it");
}

#[test]
fn sigterm_ends_the_streams_and_keeps_every_answered_move() {
    let mut server = Server::with(&["--metrics"]);
    let client = Client::without_cookies(&server);
    let crowd = Crowd::start(std::slice::from_ref(&client), 2);
    let streams = [0, 1].map(|game| client.stream(&crowd.games[game]));
    let _unfinished = raw_request(
        &server,
        "POST /lights HTTP/1.1\r\nContent-Length: 9\r\n\r\n",
    );
    wait_for_streams(&client, 2);
    crowd.wait_for_answers(50);
    let asked = std::time::Instant::now();
    server.terminate();
    // Two seconds are promised. The rest is for a busy machine, and is far from actix's usual 30.
    assert!(asked.elapsed().as_secs() < 10);
    for mut stream in streams {
        while stream.next().is_some() {}
    }
    assert!(!server.folder.path().join("qipan.db-wal").exists());
    crowd.check(|sql| query(&server.database(), sql));
}

#[test]
fn a_backup_made_while_serving_restores_links_and_seats() {
    let server = Server::start();
    let red = Client::new(&server);
    let game = red.start("xiangqi", &[("side", "both")]);
    red.type_move(&game, "h2e2").ok();
    let crowd = Crowd::start(&[Client::without_cookies(&server)], 2);
    crowd.wait_for_answers(100);
    assert!(
        run_beside(&server, &["backup", "monday.db"])
            .status
            .success()
    );
    crowd.wait_for_answers(20);
    red.type_move(&game, "h9g7").ok();
    assert_refused(
        run_beside(&server, &["backup", "monday.db"]),
        "already exists",
    );
    let puzzles = crowd.check(|sql| query(&server.database(), sql));

    let folder = TempDir::new().unwrap();
    fs::copy(
        server.folder.path().join("monday.db"),
        folder.path().join("qipan.db"),
    )
    .unwrap();
    let restored = Server::inside(folder, &[]);
    let red = red.at(&restored);
    assert_eq!(red.type_move(&game, "b9c7").number("moves"), 2);
    let presses = puzzles
        .iter()
        .map(|(puzzle, _)| red.get(puzzle).number("moves"));
    assert!(presses.sum::<usize>() >= 100);
    assert_eq!(
        query(&restored.database(), "PRAGMA integrity_check"),
        "ok\n"
    );
}
