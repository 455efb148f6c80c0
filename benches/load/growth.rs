//! What must not grow: the cost of a move with the length of its game or the size of the database.

use std::time::Instant;

use rusqlite::Connection;

use crate::connection::get;
use crate::figures::{Round, median, ratio};
use crate::games::{self, Game};
use crate::rounds::{self, CONNECTIONS, PLAIN};
use crate::scripts::{self, Script, Scripts};
use crate::server::Server;

const ROUNDS: usize = 5;
const FEW: usize = 1_000;
const MANY: usize = 1_000_000;
const STORED_MOVES: usize = 4;

pub async fn long_games() {
    println!("CPU µs per move              early    late  ratio");
    early_and_late("Lights Out", &scripts::lights(5250), 64, 50, 5000, 100).await;
    early_and_late("Minesweeper", &flags(5250), 64, 50, 5000, 100).await;
    early_and_late("Xiangqi", &scripts::xiangqi(320), 512, 10, 300, 8).await;
}

/// No board has 5,000 cells to open, so these games set and lift flags.
fn flags(count: usize) -> Scripts {
    let moves = (0..count).map(|click| format!("flag={}", click / 2 % 480));
    let script = Script {
        route: "/mines",
        setup: "level=expert".into(),
        moves: moves.collect(),
    };
    vec![script.into()]
}

/// Each round plays `span` moves in each game: in new games around move `early`, and in the same
/// old ones around move `late`.
async fn early_and_late(
    name: &str,
    scripts: &Scripts,
    count: usize,
    early: usize,
    late: usize,
    span: usize,
) {
    let server = Server::start(&[]);
    let games_at = async |count, moves| {
        let mut games = games::start(&server, scripts, count).await;
        rounds::play(&server, &mut games, moves, PLAIN).await;
        games
    };
    let mut old = games_at(count, late - span * ROUNDS / 2).await;
    let (mut earlier, mut later) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let mut new = games_at(count, early - span / 2).await;
        earlier.push(rounds::play(&server, &mut new, span, PLAIN).await);
        later.push(rounds::play(&server, &mut old, span, PLAIN).await);
    }
    compare(&format!("{name}, {early} and {late}"), &earlier, &later);
}

pub async fn many_games() {
    let mut servers = [filled(FEW).await, filled(MANY).await];
    let mut starts = [Vec::new(), Vec::new()];
    let mut openings = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (index, server) in servers.iter_mut().enumerate() {
            let pages = stored_pages(server);
            server.kill();
            let started = Instant::now();
            server.restart();
            server.connect().await.ask(&get("/healthz")).await;
            starts[index].push(started.elapsed().as_secs_f64() * 1e3);
            openings[index].push(rounds::send(server, pages).await);
        }
    }
    println!("Stored games               {FEW:>7} {MANY:>7}  ratio");
    let [few, many] = starts.map(median);
    println!(
        "Start-up, ms               {few:>7.1} {many:>7.1} {:>6.2}",
        many / few
    );
    compare("CPU µs: an idle game's page", &openings[0], &openings[1]);
    for (name, scripts) in [
        ("CPU µs: Lights Out", scripts::lights(200)),
        ("CPU µs: Xiangqi", scripts::xiangqi(100)),
    ] {
        let mut results = [Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            for (server, results) in servers.iter().zip(&mut results) {
                let mut games = games::start(server, &scripts, CONNECTIONS).await;
                results.push(rounds::play(server, &mut games, 200, PLAIN).await);
            }
        }
        compare(name, &results[0], &results[1]);
    }
}

/// A server whose database holds that many copies of one played game.
async fn filled(count: usize) -> Server {
    let mut server = Server::start(&[]);
    let script = &scripts::lights(STORED_MOVES)[0];
    let mut first = [Game::start(&mut server.connect().await, script).await];
    rounds::play(&server, &mut first, STORED_MOVES, PLAIN).await;
    server.kill();
    let length = STORED_MOVES + 1;
    let copies = format!(
        "PRAGMA cache_size = -500000; PRAGMA journal_mode = OFF; BEGIN;
         UPDATE games SET version = {length}, last_change = {length};
         WITH RECURSIVE copies (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < {count})
         INSERT INTO games (id, kind, play_key, watch_key, played, created_at, changed_at,
                            version, last_change)
         SELECT n, kind, 'p0' || lower(hex(randomblob(12))), 'w0' || lower(hex(randomblob(12))), 1,
                created_at - n, changed_at - n, version, n * {length}
         FROM copies CROSS JOIN (SELECT * FROM games WHERE id = 1);
         INSERT INTO changes (id, game, version, previous, at, body)
         SELECT (games.id - 1) * {length} + first.id, games.id, first.version,
                (games.id - 1) * {length} + previous, at, body
         FROM games CROSS JOIN (SELECT * FROM changes WHERE id <= {length}) AS first
         WHERE games.id > 1;
         UPDATE settled SET up_to = {count} * {length};
         COMMIT; PRAGMA journal_mode = WAL;"
    );
    let database = Connection::open(server.file()).unwrap();
    database.execute_batch(&copies).unwrap();
    database.close().unwrap();
    server.restart();
    server
}

/// Requests for the pages of games from all over the database.
fn stored_pages(server: &Server) -> Vec<Vec<String>> {
    let database = Connection::open(server.file()).unwrap();
    let sql = "SELECT play_key FROM games ORDER BY watch_key LIMIT ?1";
    let mut query = database.prepare(sql).unwrap();
    let keys = query.query_map([FEW as i64], |row| row.get::<_, String>(0));
    let pages = (keys.unwrap()).map(|key| get(&format!("/g/{}", key.unwrap())));
    vec![pages.collect()]
}

fn compare(name: &str, small: &[Round], large: &[Round]) {
    println!(
        "{name:<27}{:>7.1} {:>7.1} {:>6.2}",
        median(small.iter().map(Round::cpu_micros)),
        median(large.iter().map(Round::cpu_micros)),
        ratio(large, small, Round::cpu_micros),
    );
}
