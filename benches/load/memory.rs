//! The server's resident memory: for open streams, and after games have gone idle.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::time::{sleep, timeout};

use crate::connection::Connection;
use crate::rounds::{self, PATIENCE, PLAIN};
use crate::server::Server;
use crate::{games, scripts};

const STREAMS: usize = 10_000;
const GAMES_OF_EACH_KIND: usize = 3000;
const MOVES: usize = 10;
/// Memory goes back to the system a little after the games have left it.
const SETTLING: Duration = Duration::from_secs(7);

pub async fn streams() {
    for count in [100, STREAMS] {
        let server = Server::start(&["--metrics", "--idle-seconds", "5"]);
        let before = server.process.mebibytes();
        let mut games = games::start(&server, &scripts::lights(MOVES), count).await;
        let mut streams = Vec::new();
        for game in games.iter().cycle().take(STREAMS) {
            streams.push(games::watch(&server, &game.path).await);
        }
        for _ in 0..3 {
            rounds::play(&server, &mut games, 1, PLAIN).await;
            let events = join_all(streams.iter_mut().map(Connection::event));
            timeout(PATIENCE, events).await.unwrap();
        }
        assert_eq!(server.metric("qipan_streams").await, STREAMS);
        let open = server.process.mebibytes();
        drop(streams);
        println!(
            "{STREAMS} streams on {count} games: {:.1} KiB each. \
             {before:.0} MiB before, {open:.0} open, {:.0} after closing",
            (open - before) * 1024.0 / STREAMS as f64,
            once_idle(&server).await,
        );
    }
}

pub async fn idle() {
    let server = Server::start(&["--metrics", "--idle-seconds", "8"]);
    println!("At the start: {:.0} MiB", server.process.mebibytes());
    let kinds = [
        scripts::lights(MOVES),
        scripts::mines(),
        scripts::xiangqi(MOVES),
    ];
    let scripts = kinds.concat();
    for wave in 1..=2 {
        let mut games = games::start(&server, &scripts, 3 * GAMES_OF_EACH_KIND).await;
        rounds::play(&server, &mut games, MOVES, PLAIN).await;
        println!(
            "Wave {wave}: {:.0} MiB with {} games in memory, {:.0} MiB once they are idle",
            server.process.mebibytes(),
            server.metric("qipan_games_in_memory").await,
            once_idle(&server).await,
        );
    }
}

async fn once_idle(server: &Server) -> f64 {
    let started = Instant::now();
    while server.metric("qipan_games_in_memory").await > 0 {
        assert!(started.elapsed() < PATIENCE, "the games stay in memory");
        sleep(Duration::from_millis(500)).await;
    }
    sleep(SETTLING).await;
    server.process.mebibytes()
}
