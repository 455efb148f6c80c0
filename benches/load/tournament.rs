//! A Swiss of 200 players: pairing its rounds, and what a move costs the 200 people on its page.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::time::timeout;

use crate::connection::{Connection, get, post, quoted};
use crate::figures::{median, millis_at};
use crate::rounds::PATIENCE;
use crate::server::Server;

const PLAYERS: usize = 200;
const ROUNDS: usize = 9;
const COACH: usize = PLAYERS;

fn cookie(person: usize) -> String {
    format!("cookie: qipan=b{person:025}\r\n")
}

struct Event {
    connection: Connection,
    path: String,
}

impl Event {
    async fn send(&mut self, person: usize, form: &str) {
        self.connection
            .ask(&post(&self.path, &cookie(person), form))
            .await;
    }

    /// The time is that of pairing the round and starting its games.
    async fn start_round(&mut self) -> Duration {
        let asked = Instant::now();
        self.send(COACH, "action=start").await;
        asked.elapsed()
    }

    /// The player's game, if they have Red.
    async fn game_as_red(&mut self, player: usize) -> Option<String> {
        let request = format!(
            "GET {} HTTP/1.1\r\nhost: localhost\r\n{}\r\n",
            self.path,
            cookie(player)
        );
        let page = String::from_utf8_lossy(self.connection.ask(&request).await.body).into_owned();
        let link = page.split_once("id=\"my-game\"")?.1;
        page.contains(&format!("data-red=\"P{player}\""))
            .then(|| quoted(link.as_bytes(), "href=\"").into())
    }
}

pub async fn run() {
    let server = Server::start(&[]);
    let mut connection = server.connect().await;
    let request = post(
        "/tournaments",
        &cookie(COACH),
        &format!("rounds={ROUNDS}&clock=10%2B5"),
    );
    let path = connection
        .ask(&request)
        .await
        .header("location")
        .unwrap()
        .into();
    let mut event = Event { connection, path };
    for player in 0..PLAYERS {
        event
            .send(player, &format!("action=join&name=P{player}"))
            .await;
    }
    let mut starts = vec![event.start_round().await];
    for round in 1..ROUNDS {
        for board in 1..=PLAYERS / 2 {
            let result = ["red-wins", "black-wins", "red-wins", "draw", "black-wins"]
                [(board * round + board / 7) % 5];
            event
                .send(
                    COACH,
                    &format!("action=result&board={board}&result={result}"),
                )
                .await;
        }
        starts.push(event.start_round().await);
    }
    println!(
        "Pairing {PLAYERS} players and starting their games: median {:.0} ms, worst {:.0} ms of {ROUNDS} rounds",
        millis_at(0.5, &starts),
        starts.iter().max().unwrap().as_secs_f64() * 1e3,
    );
    watch_moves(&server, &mut event).await;
}

async fn watch_moves(server: &Server, event: &mut Event) {
    let mut games = Vec::new();
    for player in 0..PLAYERS {
        games.extend(event.game_as_red(player).await.map(|game| (player, game)));
    }
    let (mut streams, mut wall) = (Vec::new(), 0);
    for _ in 0..PLAYERS {
        let mut stream = server.connect().await;
        stream.ask(&get(&format!("{}/events", event.path))).await;
        for _tables_me_and_wall in 0..3 {
            wall = stream.event().await.len();
        }
        streams.push(stream);
    }
    let (mut waits, mut sizes) = (Vec::new(), Vec::new());
    for (player, game) in games {
        let request = post(&format!("{game}/move"), &cookie(player), "move=h2e2");
        let sent = Instant::now();
        let updates = timeout(
            PATIENCE,
            join_all(streams.iter_mut().map(Connection::event)),
        );
        let (_, updates) = tokio::join!(event.connection.ask(&request), updates);
        waits.push(sent.elapsed());
        for update in updates.unwrap() {
            assert_eq!(quoted(update, "data-moves=\""), "1");
            sizes.push(update.len() as f64);
        }
    }
    let (moves, update) = (waits.len(), median(sizes));
    println!(
        "{moves} moves, each read by {PLAYERS} people in a median {:.1} ms: {update} bytes, {:.3} of the wall's {wall}",
        millis_at(0.5, &waits),
        update / wall as f64,
    );
}
