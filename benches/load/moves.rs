//! Stored moves per second, against the same server's `/healthz`.

use crate::figures::{Round, median, ratio};
use crate::pages::{self, Streams};
use crate::rounds::{self, GZIP, PLAIN};
use crate::server::Server;
use crate::{games, scripts};

const ROUNDS: usize = 5;
const HEALTH_CHECKS: usize = 64_000;

pub async fn run() {
    measure(&mut Server::start(&[])).await;
}

pub async fn measure(server: &mut Server) {
    let (lights, mines, xiangqi) = (scripts::lights(100), scripts::mines(), scripts::xiangqi(80));
    let loads = [
        ("Lights Out", &lights, 384, PLAIN),
        ("Minesweeper", &mines, 64, PLAIN),
        ("Xiangqi", &xiangqi, 192, PLAIN),
        ("Lights Out, gzip", &lights, 128, GZIP),
        ("Minesweeper, gzip", &mines, 64, GZIP),
        ("Xiangqi, gzip", &xiangqi, 64, GZIP),
    ];
    let mut health = Vec::new();
    let mut results = loads.map(|_| Vec::new());
    let mut played = Vec::new();
    for _ in 0..ROUNDS {
        health.push(rounds::health(server, HEALTH_CHECKS).await);
        for ((_, scripts, count, headers), results) in loads.iter().zip(&mut results) {
            let mut games = games::start(server, scripts, *count).await;
            let moves = scripts.iter().map(|it| it.moves.len()).max().unwrap();
            results.push(rounds::play(server, &mut games, moves, headers).await);
            played.append(&mut games);
        }
    }
    report_all(server, &health, loads.map(|load| load.0), results, &played).await;
}

/// The same, as our own page sends them.
pub async fn clicks() {
    let mut server = Server::start(&[]);
    let (lights, mines, xiangqi) = (scripts::lights(100), scripts::mines(), scripts::xiangqi(80));
    let loads = [
        ("Lights Out", &lights, 384, Streams::Closed),
        ("Minesweeper", &mines, 192, Streams::Closed),
        ("Xiangqi", &xiangqi, 128, Streams::Closed),
        ("Lights Out, stream", &lights, 192, Streams::Open),
        ("Minesweeper, stream", &mines, 64, Streams::Open),
        ("Xiangqi, stream", &xiangqi, 64, Streams::Open),
    ];
    let (mut health, mut played) = (Vec::new(), Vec::new());
    let mut results = loads.map(|_| Vec::new());
    for _ in 0..ROUNDS {
        health.push(rounds::health(&server, HEALTH_CHECKS).await);
        for ((_, scripts, count, streams), results) in loads.iter().zip(&mut results) {
            let mut games = games::start(&server, scripts, *count).await;
            results.push(pages::play(&server, &mut games, *streams).await);
            played.append(&mut games);
        }
    }
    report_all(
        &mut server,
        &health,
        loads.map(|load| load.0),
        results,
        &played,
    )
    .await;
}

async fn report_all<const N: usize>(
    server: &mut Server,
    health: &[Round],
    names: [&str; N],
    results: [Vec<Round>; N],
    played: &[games::Game],
) {
    println!("                    per second  of /healthz  p99 ms  CPU µs    bytes");
    report("/healthz", health, health);
    for (name, results) in names.iter().zip(&results) {
        report(name, results, health);
    }
    let stored = games::check_stored(server, played).await;
    println!("After kill -9, all {stored} moves were in the database.");
}

/// Against another build, such as the last release, which `BASELINE` names.
pub async fn beside_baseline() {
    let Ok(baseline) = std::env::var("BASELINE") else {
        return println!("Skipped: BASELINE names no binary.");
    };
    let servers = [
        Server::start(&[]),
        Server::of(&baseline, &["--no-rate-limit"]),
    ];
    println!("Moves per CPU second    ours  baseline  ratio");
    for (name, scripts, count) in [
        ("Lights Out", scripts::lights(100), 384),
        ("Minesweeper", scripts::mines(), 64),
        ("Xiangqi", scripts::xiangqi(80), 192),
    ] {
        let moves = scripts.iter().map(|it| it.moves.len()).max().unwrap();
        let mut results = [Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            for (server, results) in servers.iter().zip(&mut results) {
                let mut games = games::start(server, &scripts, count).await;
                results.push(rounds::play(server, &mut games, moves, PLAIN).await);
            }
        }
        let rate: fn(&Round) -> f64 = |round| 1e6 / round.cpu_micros();
        let [ours, theirs] = results.each_ref().map(|it| median(it.iter().map(rate)));
        let ratio = ratio(&results[0], &results[1], rate);
        println!("{name:<20}{ours:>8.0}{theirs:>10.0}{ratio:>7.2}");
    }
}

fn report(name: &str, rounds: &[Round], health: &[Round]) {
    let typical = |figure: fn(&Round) -> f64| median(rounds.iter().map(figure));
    println!(
        "{name:<20}{:>10.0}{:>13.2}{:>8.1}{:>8.1}{:>9.0}",
        typical(Round::per_second),
        ratio(rounds, health, Round::per_second),
        typical(Round::p99_millis),
        typical(Round::cpu_micros),
        typical(Round::body_bytes),
    );
}
