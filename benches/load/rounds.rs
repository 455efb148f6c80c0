//! The load generator: one thread, whose connections each wait for an answer before they ask again.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::time::timeout;

use crate::connection::get;
use crate::figures::Round;
use crate::games::Game;
use crate::server::Server;

pub const CONNECTIONS: usize = 64;
/// A round is a count of requests. It fails if they take longer than this.
pub const PATIENCE: Duration = Duration::from_secs(60);
pub const PLAIN: &str = "";
pub const GZIP: &str = "accept-encoding: gzip\r\n";

pub async fn health(server: &Server, requests: usize) -> Round {
    let share = vec![get("/healthz"); requests / CONNECTIONS];
    send(server, vec![share; CONNECTIONS]).await
}

/// Plays up to that many moves in each game. A connection takes its games in turn.
pub async fn play(server: &Server, games: &mut [Game], moves: usize, headers: &str) -> Round {
    let mut shares = vec![Vec::new(); CONNECTIONS];
    for _ in 0..moves {
        for (index, game) in games.iter_mut().enumerate() {
            shares[index % CONNECTIONS].extend(game.next_move(headers));
        }
    }
    send(server, shares).await
}

/// Sends each share of the requests over a connection of its own.
pub async fn send(server: &Server, shares: Vec<Vec<String>>) -> Round {
    let connections = join_all(shares.iter().map(|_| server.connect())).await;
    let tasks = (connections.into_iter().zip(shares)).map(|(mut connection, share)| async move {
        let (mut waits, mut bytes) = (Vec::with_capacity(share.len()), 0);
        for request in &share {
            let asked = Instant::now();
            bytes += connection.ask(request).await.body.len();
            waits.push(asked.elapsed());
        }
        (waits, bytes)
    });
    time(server, tasks).await
}

/// How long each request of one connection waited, and the bytes of their answers.
pub type Tally = (Vec<Duration>, usize);

pub async fn time(
    server: &Server,
    tasks: impl Iterator<Item: Future<Output = Tally> + Send + 'static>,
) -> Round {
    let (started, cpu) = (Instant::now(), server.process.cpu());
    let results = timeout(PATIENCE, join_all(tasks.map(tokio::spawn)))
        .await
        .unwrap();
    let (took, cpu) = (started.elapsed(), server.process.cpu() - cpu);
    let (waits, bytes): (Vec<_>, Vec<usize>) = results.into_iter().map(Result::unwrap).unzip();
    Round {
        took,
        cpu,
        waits: waits.concat(),
        bytes: bytes.iter().sum(),
    }
}
