//! Moves per CPU second, beside boardgame.io with the same game.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::figures::median;
use crate::pages::{self, Streams};
use crate::rounds::CONNECTIONS;
use crate::server::{Process, Server};
use crate::{games, scripts};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/load/peer");
const ROUNDS: usize = 5;
const MOVES: usize = 100;
const OUR_GAMES: usize = 384;

pub async fn run() {
    if !Path::new(FOLDER).join("node_modules").exists() {
        println!("Skipped. First run: npm install --prefix benches/load/peer");
        return;
    }
    let mut peer = Process::start(&mut node("server.js"));
    let url = peer.line();
    let mut server = Server::start(&[]);
    let scripts = scripts::lights(MOVES);
    // Node compiles as it runs, so the peer's first rounds do not count.
    for _ in 0..2 {
        peer_round(&peer, &url);
    }
    let (mut rates, mut played) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let mut games = games::start(&server, &scripts, OUR_GAMES).await;
        let ours = pages::play(&server, &mut games, Streams::Closed).await;
        rates.push((1e6 / ours.cpu_micros(), peer_round(&peer, &url)));
        played.append(&mut games);
    }
    println!(
        "Moves per CPU second: ours {:.0}, boardgame.io {:.0}, ratio {:.1}",
        median(rates.iter().map(|(ours, _)| *ours)),
        median(rates.iter().map(|(_, theirs)| *theirs)),
        median(rates.iter().map(|(ours, theirs)| ours / theirs)),
    );
    let stored = games::check_stored(&mut server, &played).await;
    println!("After kill -9, all {stored} of our moves were in the database.");
}

/// Moves per CPU second. As in our own rounds, starting the games does not count.
fn peer_round(peer: &Process, url: &str) -> f64 {
    let mut command = node("players.js");
    command.args([url, &CONNECTIONS.to_string(), &MOVES.to_string()]);
    let mut players = Process::start(command.stdin(Stdio::piped()));
    assert_eq!(players.line(), "ready");
    let before = peer.cpu();
    writeln!(players.child.stdin.as_mut().unwrap(), "go").unwrap();
    let moves: f64 = players.line().parse().unwrap();
    moves / (peer.cpu() - before).as_secs_f64()
}

fn node(script: &str) -> Command {
    let mut command = Command::new("node");
    command.arg(script).current_dir(FOLDER);
    command.env("NODE_ENV", "production");
    command
}
