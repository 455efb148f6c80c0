//! What others wait for, and what the server holds, while one address does its worst.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::{Either, join_all, select};
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpSocket, TcpStream};
use tokio::time::sleep;

use crate::connection::{get, post, quoted};
use crate::games::{self, Game};
use crate::scripts::Script;
use crate::server::Server;

const HOG: &str = "x-forwarded-for: 192.0.2.1\r\nhx-request: true\r\n";
const OTHER: &str = "x-forwarded-for: 192.0.2.2\r\n";
const TRIES: usize = 10;
const STALLED_READERS: usize = 150;

pub async fn run() {
    println!("The longest of {TRIES} waits, in the server's CPU seconds");
    println!("one address asks for    losing click  no-guess click  import  level 1  busy cores");
    for worst in ["reviews", "hints", "level 8", "imports", "all of these"] {
        let server = Server::with_limits();
        let started = Instant::now();
        let asks = |name| worst == name || worst == "all of these";
        let hog = async {
            tokio::join!(
                join_all((0..50).filter(|_| asks("reviews")).map(|_| review(&server))),
                join_all((0..24).filter(|_| asks("hints")).map(|_| hints(&server))),
                join_all(
                    (0..50)
                        .filter(|_| asks("level 8"))
                        .map(|_| top_level(&server))
                ),
                join_all((0..6).filter(|_| asks("imports")).map(|_| imports(&server))),
                std::future::pending::<()>(),
            )
        };
        if let Either::Right(([losing, dealing, import, reply], _)) =
            select(pin!(hog), pin!(waits(&server))).await
        {
            let busy = server.process.cpu().div_duration_f64(started.elapsed());
            println!(
                "{worst:<24}{losing:>12.2}{dealing:>16.2}{import:>8.2}{reply:>9.2}{busy:>12.2}"
            );
        }
    }
    stalled_readers().await;
}

/// The hog's requests may be refused. Gives the game that was started, if any.
async fn send(server: &Server, path: &str, form: &str) -> Option<String> {
    let mut connection = server.connect().await;
    let answer = connection.try_ask(&post(path, HOG, form)).await;
    answer.header("location").map(String::from)
}

fn text(file: &str) -> String {
    form_urlencoded::Serializer::new(String::new())
        .append_pair("text", file)
        .finish()
}

async fn review(server: &Server) {
    let record = "h0g2 h9g7 g2h0 g7h9 ".repeat(500);
    if let Some(game) = send(server, "/xiangqi/import", &text(&record)).await {
        send(server, &format!("{game}/move"), "action=review").await;
    }
}

/// A 49x49 lattice of 4s takes the solver's whole budget.
async fn hints(server: &Server) {
    let rows = format!("{}\n{}H\n", "H".repeat(49), "H4".repeat(24)).repeat(24);
    let position = format!("49x49x900\n{rows}{}", "H".repeat(49));
    let game = send(server, "/mines/import", &text(&position)).await;
    let game = game.expect("the lattice was refused");
    loop {
        send(server, &format!("{game}/move"), "action=hint").await;
        sleep(Duration::from_millis(100)).await;
    }
}

async fn top_level(server: &Server) {
    loop {
        send(server, "/xiangqi", "opponent=computer&level=8&side=black").await;
        sleep(Duration::from_secs(2)).await;
    }
}

async fn imports(server: &Server) {
    let game = format!(
        "[Event \"Club\"]\n{}*\n\n",
        "h0g2 h9g7 g2h0 g7h9 ".repeat(45)
    );
    let form = text(&game.repeat(1_000));
    loop {
        send(server, "/xiangqi/import", &form).await;
        sleep(Duration::from_secs(1)).await;
    }
}

pub async fn waits(server: &Server) -> [f64; 4] {
    let start = async |route, setup: &str| {
        let mut connection = server.connect().await;
        let script = Arc::new(Script {
            route,
            setup: setup.into(),
            moves: Vec::new(),
        });
        Game::start_with(&mut connection, &script, OTHER).await
    };
    let ask = async |request: String| {
        server.connect().await.ask(&request).await;
    };
    let mut longest = [0.0_f64; 4];
    for _ in 0..TRIES {
        sleep(Duration::from_millis(700)).await;
        let losing = start("/mines", "board=*...%0A....").await;
        let dealing = start("/mines", "level=expert&no_guess=on").await;
        let playing = start("/xiangqi", "opponent=computer&level=1").await;
        let mut stream = games::watch(server, &playing.path).await;
        let reply = async {
            ask(playing.request("move=h2e2", OTHER)).await;
            while quoted(stream.event().await, "data-moves=\"") != "2" {}
        };
        let waits = [
            cpu_seconds(server, ask(losing.request("cell=0", OTHER))).await,
            cpu_seconds(server, ask(dealing.request("cell=200", OTHER))).await,
            cpu_seconds(server, ask(post("/xiangqi/import", OTHER, "text=h2e2"))).await,
            cpu_seconds(server, reply).await,
        ];
        longest = std::array::from_fn(|at| longest[at].max(waits[at]));
    }
    longest
}

pub async fn cpu_seconds(server: &Server, wait: impl Future<Output = ()>) -> f64 {
    let before = server.process.cpu();
    wait.await;
    (server.process.cpu() - before).as_secs_f64()
}

/// The largest page that we could make: every part that holds a user's text is full of `<`.
async fn stalled_readers() {
    let server = Server::with_limits();
    let marks = |count| "<".repeat(count);
    let tags = String::from_iter((0..64).map(|tag| format!("[Tag{tag} \"{}\"]\n", marks(300))));
    let moves = "h0g2 h9g7 g2h0 g7h9 ".repeat(500);
    let others = format!("[Event \"{}\"]\nh2e2 *\n\n", marks(60)).repeat(999);
    let file = format!("{tags}{{{0}}} {moves}{{{0}}} *\n\n{others}", marks(50_000));
    let game = send(&server, "/xiangqi/import", &text(&file))
        .await
        .unwrap();
    for _ in 0..50 {
        send(&server, &format!("{game}/chat"), &text(&marks(500))).await;
    }
    let bytes = server.connect().await.ask(&get(&game)).await.body.len();
    let before = server.process.mebibytes();
    let stall = async |_| -> TcpStream {
        let socket = TcpSocket::new_v4().unwrap();
        socket.set_recv_buffer_size(4096).unwrap();
        let mut reader = socket.connect(server.address).await.unwrap();
        // Enough to fill the kernel's buffers, so that the server must hold a page.
        reader
            .write_all(get(&game).repeat(12).as_bytes())
            .await
            .unwrap();
        reader
    };
    let _readers = join_all((0..STALLED_READERS).map(stall)).await;
    let mut most = before;
    for _ in 0..150 {
        sleep(Duration::from_millis(100)).await;
        most = most.max(server.process.mebibytes());
    }
    println!(
        "{STALLED_READERS} stalled readers of a page of {} KiB: from {before:.0} to at most {most:.0} MiB",
        bytes / 1024
    );
}
