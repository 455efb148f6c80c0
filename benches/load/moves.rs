//! Stored moves per second, against the same server's `/healthz`.

use crate::figures::{Round, median, ratio};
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
    println!("                    per second  of /healthz  p99 ms  CPU µs    bytes");
    report("/healthz", &health, &health);
    for ((name, ..), results) in loads.iter().zip(&results) {
        report(name, results, &health);
    }
    let stored = games::check_stored(server, &played).await;
    println!("After kill -9, all {stored} moves were in the database.");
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
