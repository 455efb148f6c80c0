//! Clicks as our own page sends them: numbered, with gzip accepted, and asking only for what changed.

use std::io::Read;
use std::time::Instant;

use flate2::read::GzDecoder;
use futures_util::future::join_all;

use crate::connection::{Answer, Connection};
use crate::figures::Round;
use crate::games::Game;
use crate::rounds::{self, CONNECTIONS, GZIP};
use crate::server::Server;

const SENDER: u64 = 123_456_789_012_345;

/// Whether each page also holds its stream.
#[derive(Clone, Copy, PartialEq)]
pub enum Streams {
    Closed,
    Open,
}

/// Plays each game to its end, one click to a request. A connection takes its games in turn.
pub async fn play(server: &Server, games: &mut [Game], streams: Streams) -> Round {
    let mut listeners = Vec::new();
    for game in games.iter().filter(|_| streams == Streams::Open) {
        let mut stream = server.connect().await;
        let path = format!("{}/events", game.path);
        stream
            .ask(&game.get(&path, &format!("qipan-updates: {SENDER}\r\n{GZIP}")))
            .await;
        listeners.push(tokio::spawn(async move {
            loop {
                stream.event().await;
            }
        }));
    }
    let shares = games.chunks_mut(games.len().div_ceil(CONNECTIONS));
    let shares = join_all(shares.map(|games| open(server, games))).await;
    let round = rounds::time(server, shares.into_iter().map(click_through)).await;
    listeners.iter().for_each(|listener| listener.abort());
    round
}

struct Page {
    game: Game,
    digest: String,
}

async fn open(server: &Server, games: &mut [Game]) -> (Connection, Vec<Page>) {
    let (mut connection, mut pages) = (server.connect().await, Vec::new());
    for game in games {
        let digest = digest(&connection.ask(&game.get(&game.path, "")).await);
        pages.push(Page {
            game: game.clone(),
            digest,
        });
        game.played = game.length();
    }
    (connection, pages)
}

async fn click_through((mut connection, mut pages): (Connection, Vec<Page>)) -> rounds::Tally {
    let (mut waits, mut bytes) = (Vec::new(), 0);
    while !pages.is_empty() {
        for Page { game, digest: have } in &mut pages {
            let serial = game.played + 1;
            let fields =
                format!("&mode=dig&ignore=game-over&sender={SENDER}&serial={serial}&have={have}");
            let request = game.next_move_with(&fields, GZIP).unwrap();
            let asked = Instant::now();
            let answer = connection.ask(&request).await;
            waits.push(asked.elapsed());
            bytes += answer.body.len();
            *have = digest(&answer);
        }
        pages.retain(|page| page.game.played < page.game.length());
    }
    (waits, bytes)
}

fn digest(answer: &Answer) -> String {
    let mut unpacked = String::new();
    let markup = if answer.body.starts_with(b"\x1f\x8b") {
        GzDecoder::new(answer.body)
            .read_to_string(&mut unpacked)
            .unwrap();
        &unpacked
    } else {
        str::from_utf8(answer.body).unwrap()
    };
    let (_, rest) = markup.rsplit_once("data-digest=\"").unwrap();
    rest.split_once('"').unwrap().0.into()
}
