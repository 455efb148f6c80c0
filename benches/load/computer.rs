//! Other people's clicks and hints while many games wait on the computer's top level.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use qipan::games::xiangqi::Position;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use tokio::time::{sleep, timeout};

use crate::connection::{Connection, quoted};
use crate::figures::millis_at;
use crate::games::{self, Game};
use crate::rounds::{PATIENCE, PLAIN};
use crate::scripts::{self, Script};
use crate::server::Server;

const SPAN: Duration = Duration::from_secs(6);
const BETWEEN_CLICKS: Duration = Duration::from_millis(5);

pub async fn run() {
    println!("Median and p99, in ms");
    println!("games  computer's answer           click            hint    MiB");
    let server = Server::start(&[]);
    for count in [0, 1, 50] {
        let until = Instant::now() + SPAN;
        let opponents = join_all((0..count).map(|seed| opponent(&server, seed, until)));
        let all = async { tokio::join!(opponents, clicks(&server, until), hints(&server, until)) };
        let (answers, clicks, hints) = timeout(PATIENCE, all).await.unwrap();
        let [answers, clicks, hints] = [answers.concat(), clicks, hints].map(|waits| {
            if waits.is_empty() {
                return String::new();
            }
            let (median, p99) = (millis_at(0.5, &waits), millis_at(0.99, &waits));
            format!("{median:.2}, {p99:.2}")
        });
        let memory = server.process.mebibytes();
        println!("{count:>5}{answers:>19}{clicks:>16}{hints:>16}{memory:>7.0}");
    }
}

/// Moves at once whenever the computer has, and times its answers.
async fn opponent(server: &Server, seed: u64, until: Instant) -> Vec<Duration> {
    let script = Arc::new(Script {
        route: "/xiangqi",
        setup: "opponent=computer&level=8".into(),
        moves: Vec::new(),
    });
    let game = Game::start(&mut server.connect().await, &script).await;
    let mut stream = games::watch(server, &game.path).await;
    let mut rng = StdRng::seed_from_u64(seed);
    let (mut position, mut waits) = (Position::start(), Vec::new());
    while Instant::now() < until {
        let legal = position.legal_moves();
        let Some(chosen) = legal.choose(&mut rng) else {
            break;
        };
        let request = game.request(&format!("move={chosen}"), PLAIN);
        let asked = Instant::now();
        server.connect().await.ask(&request).await;
        let answered = (2 * waits.len() + 2).to_string();
        position = loop {
            let event = stream.event().await;
            if quoted(event, "data-moves=\"") == answered {
                break Position::from_fen(quoted(event, "data-fen=\"")).unwrap();
            }
        };
        waits.push(asked.elapsed());
    }
    waits
}

async fn clicks(server: &Server, until: Instant) -> Vec<Duration> {
    let mut connection = server.connect().await;
    let mut game = Game::start(&mut connection, &scripts::lights(2000)[0]).await;
    let mut waits = Vec::new();
    while Instant::now() < until {
        waits.push(timed(&mut connection, &game.next_move(PLAIN).unwrap()).await);
    }
    waits
}

/// A hint after each of the first hundred clicks of one expert game after another.
async fn hints(server: &Server, until: Instant) -> Vec<Duration> {
    let mut connection = server.connect().await;
    let mut waits = Vec::new();
    for script in scripts::mines() {
        let mut game = Game::start(&mut connection, &script).await;
        while game.played < 100 && Instant::now() < until {
            connection.ask(&game.next_move(PLAIN).unwrap()).await;
            waits.push(timed(&mut connection, &game.request("action=hint", PLAIN)).await);
        }
    }
    waits
}

async fn timed(connection: &mut Connection, request: &str) -> Duration {
    sleep(BETWEEN_CLICKS).await;
    let asked = Instant::now();
    connection.ask(request).await;
    asked.elapsed()
}
