//! Servers on PostgreSQL: moves beside `pgbench`, and the delay from one server to another.

#[path = "../../tests/support/postgres.rs"]
mod postgres;

use std::fs;
use std::time::{Duration, Instant};

use self::postgres::{Instance, output};
use crate::connection::quoted;
use crate::figures::{median, millis_at};
use crate::rounds::{self, CONNECTIONS, PLAIN};
use crate::server::Server;
use crate::{games, scripts};

const ROUNDS: usize = 5;
const GAMES: usize = 384;
const MOVES: usize = 40;
const UNRELATED_GAMES: usize = 5_000;
const TIMED_MOVES: usize = 1_000;

/// The row of a press, in as many games as the servers play. Their ids are negative.
const INSERT: &str = r#"
\set version :version + 1
\set game -1 - :client_id * 6 - :version % 6
INSERT INTO changes VALUES (:game, :version, 1800000000000, '{"v":1,"entries":[{"game":{"pressed":42}}]}')"#;

pub async fn run() {
    // With the default settings, so every commit waits for the disk.
    let postgres = Instance::start_with("", &[]);
    let start = || Server::start(&["--database", &postgres.url()]);
    let (mut east, west) = (start(), start());
    throughput(&postgres, &mut east, &west).await;
    delay(&east, &west).await;
    one_game(&east, &west).await;
}

async fn throughput(postgres: &Instance, east: &mut Server, west: &Server) {
    let scripts = scripts::lights(MOVES);
    let unrelated = games::start(west, &scripts, UNRELATED_GAMES).await;
    let (mut rates, mut others_cpu, mut played) = (Vec::new(), Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        let mut play = async || {
            let mut games = games::start(east, &scripts, GAMES).await;
            let before = west.process.cpu();
            let round = rounds::play(east, &mut games, MOVES, PLAIN).await;
            played.append(&mut games);
            (
                round.per_second(),
                (west.process.cpu() - before).div_duration_f64(round.cpu),
            )
        };
        let plain = pgbench(postgres, INSERT, 2 * round);
        let notify = format!("{INSERT} RETURNING pg_notify('qipan_' || game, '')");
        let notifying = pgbench(postgres, &notify, 2 * round + 1);
        let (alone, _) = play().await;
        let mut streams = Vec::new();
        for game in &unrelated {
            streams.push(games::watch(west, &game.path).await);
        }
        let (beside_streams, other_cpu) = play().await;
        rates.push([plain, notifying, alone, beside_streams]);
        others_cpu.push(other_cpu);
    }
    println!("{:<52}per second  of pgbench", "");
    let beside = format!("Lights Out, another server streaming {UNRELATED_GAMES} games");
    let names = [
        "pgbench, the insert",
        "pgbench, the insert and NOTIFY",
        "Lights Out",
        &beside,
    ];
    for (column, name) in names.into_iter().enumerate() {
        let rate = median(rates.iter().map(|round| round[column]));
        let ratio = median(rates.iter().map(|round| round[column] / round[0]));
        println!("{name:<52}{rate:>10.0}{ratio:>12.2}");
    }
    println!(
        "That other server used {:.3} of the moving server's CPU.",
        median(others_cpu)
    );
    let stored = games::check_stored(east, &played).await;
    println!("After kill -9, all {stored} moves were in the database.");
}

/// Transactions per second. Each run needs a number of its own, for its versions.
fn pgbench(postgres: &Instance, script: &str, run: usize) -> f64 {
    fs::write(postgres.folder().join("script.sql"), script).unwrap();
    let mut command = postgres.command("pgbench");
    command.args(["--no-vacuum", "--protocol=prepared", "--jobs=2", "--time=2"]);
    command.arg(format!("--client={CONNECTIONS}"));
    command.arg(format!("--define=version={}", run * 1_000_000));
    let report = output(command.args(["--file=script.sql", &postgres.url()]));
    let (_, rate) = report.split_once("tps = ").unwrap();
    rate.split(' ').next().unwrap().parse().unwrap()
}

/// The worst case: each server's clicks keep losing their version to the other's.
async fn one_game(east: &Server, west: &Server) {
    let game = games::start(east, &scripts::lights(0), 1).await.remove(0);
    let clicks = || vec![vec![game.request("cell=0", PLAIN); 250]; 4];
    let (one, other) = tokio::join!(rounds::send(east, clicks()), rounds::send(west, clicks()));
    let (took, waits) = (one.took.max(other.took), [one.waits, other.waits].concat());
    println!(
        "One game clicked on both servers: {:.0} moves a second, p99 {:.1} ms, slowest {:.1} ms.",
        waits.len() as f64 / took.as_secs_f64(),
        millis_at(0.99, &waits),
        millis_at(1.0, &waits)
    );
}

/// From sending a move until a watcher has read the board that shows it.
async fn delay(east: &Server, west: &Server) {
    println!("{:<52} median ms      p99 ms", "");
    for (name, watched) in [
        ("To a watcher on the same server", east),
        ("To a watcher on another", west),
    ] {
        let mut game = games::start(east, &scripts::lights(TIMED_MOVES), 1)
            .await
            .remove(0);
        let (mut player, mut stream) = (
            east.connect().await,
            games::watch(watched, &game.path).await,
        );
        let mut waits: Vec<Duration> = Vec::new();
        while let Some(request) = game.next_move(PLAIN) {
            let (sent, moves) = (Instant::now(), game.played.to_string());
            let seen = async {
                while quoted(stream.event().await, "data-moves=\"") != moves {}
                sent.elapsed()
            };
            waits.push(tokio::join!(player.ask(&request), seen).1);
        }
        println!(
            "{name:<52}{:>10.2}{:>12.2}",
            millis_at(0.5, &waits),
            millis_at(0.99, &waits)
        );
    }
}
