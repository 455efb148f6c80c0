//! One move to a thousand watchers, against writing the same bytes to as many bare sockets.

use std::io::Write;
use std::net::TcpListener;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::time::timeout;

use crate::connection::Connection;
use crate::figures::{median, millis_at};
use crate::games::{self, Game};
use crate::rounds::{PATIENCE, PLAIN};
use crate::scripts;
use crate::server::Server;

const WATCHERS: usize = 1000;
const MOVES: usize = 41;
const RENDERINGS: &str = "qipan_stream_renderings_total";

pub async fn run() {
    println!("               bytes  ours ms  bare ms  ratio  renderings per move, for 2 views");
    measure("Lights Out", scripts::lights(MOVES)).await;
    measure("Minesweeper", scripts::mines()).await;
}

async fn measure(name: &str, scripts: scripts::Scripts) {
    let server = Server::start(&["--metrics"]);
    let mut player = server.connect().await;
    let mut game = Game::start(&mut player, &scripts[0]).await;
    let watch_path = game.watch_path(&mut player).await;
    let mut streams = vec![games::watch(&server, &game.path).await];
    while streams.len() < WATCHERS {
        streams.push(games::watch(&server, &watch_path).await);
    }
    let (mut sockets, bare) = bare_sockets().await;

    let renderings = server.metric(RENDERINGS).await;
    let mut player = server.connect().await;
    let (mut ours, mut theirs, mut bytes) = (Vec::new(), Vec::new(), 0);
    for _ in 0..MOVES {
        let request = game.next_move(PLAIN).unwrap();
        let started = Instant::now();
        let (_, event) = tokio::join!(player.ask(&request), read_all(&mut streams));
        ours.push(started.elapsed());

        bytes = event.len();
        let started = Instant::now();
        bare.send(event).unwrap();
        read_all(&mut sockets).await;
        theirs.push(started.elapsed());
    }
    let renderings = server.metric(RENDERINGS).await - renderings;
    let ratio = |(ours, &theirs): (&Duration, _)| ours.div_duration_f64(theirs);
    println!(
        "{name:<14}{bytes:>6}{:>9.1}{:>9.1}{:>7.2}  {:.2}",
        millis_at(0.5, &ours),
        millis_at(0.5, &theirs),
        median(ours.iter().zip(&theirs).map(ratio)),
        renderings as f64 / MOVES as f64,
    );
}

/// Reads one event from each, and returns the last.
async fn read_all(streams: &mut [Connection]) -> Vec<u8> {
    let events = join_all(streams.iter_mut().map(Connection::event));
    let events = timeout(PATIENCE, events).await.unwrap();
    events.last().unwrap().to_vec()
}

/// Sockets, and the way to a thread that does nothing but write to them.
async fn bare_sockets() -> (Vec<Connection>, mpsc::Sender<Vec<u8>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (mut readers, mut writers) = (Vec::new(), Vec::new());
    for _ in 0..WATCHERS {
        readers.push(Connection::open(listener.local_addr().unwrap()).await);
        let (writer, _) = listener.accept().unwrap();
        writer.set_nodelay(true).unwrap();
        writers.push(writer);
    }
    let (sender, events) = mpsc::channel::<Vec<u8>>();
    thread::spawn(move || {
        for event in events {
            for writer in &mut writers {
                writer.write_all(&event).unwrap();
            }
        }
    });
    (readers, sender)
}
