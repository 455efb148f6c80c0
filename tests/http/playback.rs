//! The stream that plays a game back.

use std::iter::from_fn;

use crate::client::{Answer, Client};
use crate::server::{Server, eventually};

const FIELD: &str = "*....\n.....\n.....\n...*.\n....*";

fn frames(client: &Client, game: &str, query: &str) -> Vec<Answer> {
    let path = format!("{game}/playback?{query}");
    let mut stream = client.stream_at(&path).unwrap();
    from_fn(|| stream.next()).collect()
}

fn plies(frames: &[Answer]) -> Vec<usize> {
    let mut plies = Vec::from_iter(frames.iter().map(|frame| frame.number("moves")));
    plies.dedup();
    plies
}

#[test]
fn a_playback_sends_every_position_and_ends_on_the_live_board() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("lights", &[]);
    let boards = [0, 5, 50].map(|cell| player.click(&game, cell).states());
    let played = frames(&player, &game, "ply=1&speed=8");
    assert_eq!(Vec::from_iter(played.iter().map(Answer::states)), boards);
    assert_eq!(played[1].attribute("#to-play", "href"), "?ply=2");
    assert!(played[1].has("#replaying") && !played[2].has("#replaying"));

    let resumed = player.with_header("Last-Event-ID", "2");
    assert_eq!(plies(&frames(&resumed, &game, "ply=0&speed=8")), [2, 3]);
    let updated = player.with_header("Qipan-Updates", "on");
    let updates = frames(&updated, &game, "speed=8");
    assert_eq!(updates[1].cells(""), [0, 1, 10]);

    let whole = player.get(&format!("{game}/playback?ply=last")).body;
    assert!(whole.starts_with("id: 3\n") && whole.ends_with("event: finished\ndata:\n\n"));
}

#[test]
fn a_running_minesweeper_game_plays_back_with_its_timer_and_clicks_and_no_mines() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("mines", &[("board", FIELD)]);
    let seconds = |board: &Answer| board.text("#time").parse::<usize>().unwrap();
    player.click(&game, 6);
    eventually("two seconds on the timer", || {
        (seconds(&player.get(&game)) >= 2).then_some(())
    });
    player.send(&game, &[("flag", "0")]);
    player.click(&game, 1);

    let played = frames(&player, &game, "speed=8");
    assert_eq!(plies(&played), [0, 1, 2, 3]);
    let at = |ply| played.iter().filter(move |it| it.number("moves") == ply);
    assert_eq!(Vec::from_iter(at(1).map(seconds))[..2], [0, 1]);
    assert!(at(1).all(|frame| frame.cells(".clicked") == [6]));
    assert!(at(2).all(|frame| frame.cells(".clicked") == [0] && seconds(frame) >= 2));
    assert!(played.iter().all(|it| !it.has("[data-state=mine]")));

    let stepped = player.get(&format!("{game}?ply=1"));
    assert_eq!((seconds(&stepped), stepped.cells(".clicked")), (0, vec![6]));
    assert!(!stepped.has("[data-up]"));
}

#[test]
fn a_playback_takes_the_speeds_that_the_page_offers_and_no_other() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("lights", &[]);
    let ask = |query: &str| player.get(&format!("{game}/playback?{query}"));
    for option in player.get(&game).all("#speed option") {
        ask(&format!("speed={}", option.attr("value").unwrap())).ok();
    }
    ask("speed=0").refused(422, "0.5, 1, 2, 4, 8");
    ask("ply=x").refused(422, "ply");
}
