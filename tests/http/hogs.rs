//! One client that asks for much, within the limits, beside the others.

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::client::Client;
use crate::server::{Server, eventually};

const LARGEST_PAGE: usize = 1 << 20;

fn marks(bytes: usize) -> String {
    "<".repeat(bytes)
}

#[test]
fn no_page_is_larger_than_is_stated() {
    let server = Server::start();
    let player = Client::new(&server);
    let many_tags: String = (0..4_000)
        .map(|n| format!("[Tag{n} \"{}\"]\n", marks(200)))
        .collect();
    let one_of_many = format!("[Event \"{}\"]\n1. h2e2 *\n\n", marks(900));
    for record in [
        format!("1. h2e2 {{{}}}", marks(1_000_000)),
        format!("{{{0}}} 1. h2e2 {{{0}}}", marks(500_000)),
        format!("[Event \"{}\"]\n1. h2e2", marks(1_000_000)),
        format!("[Red \"{}\"]\n1. h2e2", marks(1_000_000)),
        format!("{many_tags}1. h2e2"),
        one_of_many.repeat(1_000),
    ] {
        let game = player
            .upload("/xiangqi/import", record.as_bytes())
            .location();
        assert!(player.get(&game).ok().body.len() < LARGEST_PAGE / 2);
        assert!(
            player
                .get(&format!("{game}/export"))
                .body
                .contains(&marks(200))
        );
    }
    let pasted = "\"".repeat(340_000);
    let refusal = player.post("/xiangqi/import", &[("text", &pasted)]);
    assert!(refusal.status == 422 && refusal.body.len() < LARGEST_PAGE);
    assert!(refusal.text("main").contains("too long to show again"));
}

#[test]
fn one_seats_chat_stops_neither_the_game_nor_the_other_seat() {
    let server = Server::start();
    let (red, black) = (Client::new(&server), Client::new(&server));
    let game = red.start("xiangqi", &[]);
    let mut answers = (0..2_000).map(|_| red.post(&format!("{game}/chat"), &[("text", "hello")]));
    assert_eq!(
        answers.find(|answer| answer.status != 303).unwrap().code(),
        "chat-full"
    );
    black.act(&game, "join").ok();
    red.type_move(&game, "h2e2").ok();
    black.say(&game, "hello").ok();
    black.act(&game, "resign").ok();
}

#[test]
fn the_list_of_recent_games_is_current_and_loads_no_game() {
    let mut server = Server::with(&["--metrics", "--idle-seconds", "0"]);
    let player = Client::new(&server);
    let [older, newer] = [(); 2].map(|()| player.start("xiangqi", &[("side", "both")]));
    assert_eq!(player.get("/").link("#recent a"), newer);
    player.type_move(&older, "h2e2").ok();
    let home = player.get("/");
    assert_eq!(home.link("#recent a"), older);
    assert!(
        home.header("set-cookie")
            .unwrap()
            .contains("Max-Age=31536000")
    );

    let none_loaded = || {
        player
            .get("/metrics")
            .body
            .contains("\nqipan_games_in_memory 0\n")
    };
    eventually("idle games", || none_loaded().then_some(()));
    server.kill();
    let restarted = Server::with(&[
        "--metrics",
        "--database",
        server.database().to_str().unwrap(),
    ]);
    let player = player.at(&restarted);
    assert_eq!(player.get("/").text("#recent li"), home.text("#recent li"));
    assert!(
        player
            .get("/metrics")
            .body
            .contains("\nqipan_games_in_memory 0\n")
    );
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_reader_that_has_stalled_is_dropped() {
    let server = Server::with(&["--metrics"]);
    let player = Client::new(&server);
    let game = player.start("mines", &[("rows", "50"), ("cols", "50")]);
    let mut stalled = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    write!(
        stalled,
        "GET {game}/events HTTP/1.1\r\nhost: localhost\r\n\r\n"
    )
    .unwrap();
    stalled.read_exact(&mut [0]).unwrap();
    eventually("the end of the stream", || {
        player.send(&game, &[("flag", "0")]).ok();
        player
            .get("/metrics")
            .body
            .contains("\nqipan_streams 0\n")
            .then_some(())
    });
}
