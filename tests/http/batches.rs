//! Several clicks in one request, and requests that are sent again.

use crate::client::{Answer, Client};
use crate::server::Server;

/// Presses these lights, as the page with that number would from its `serial`th click on.
pub fn press(client: &Client, game: &str, sender: u8, serial: u8, cells: &[usize]) -> Answer {
    let more = Vec::from_iter(cells[1..].iter().map(|cell| format!("cell={cell}")));
    let fields = [
        ("cell", cells[0].to_string()),
        ("more", more.join(" ")),
        ("sender", sender.to_string()),
        ("serial", serial.to_string()),
    ];
    client.send(
        game,
        &fields
            .each_ref()
            .map(|(name, value)| (*name, value.as_str())),
    )
}

#[test]
fn a_batch_is_taken_in_its_order() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("mines", &[("board", "*...\n....\n..*.")]);
    let more = "flag=0&set=on cell=0 cell=4 flag=0&set=off flag=10";
    let board = player.send(&game, &[("cell", "1"), ("more", more)]).ok();
    assert_eq!(board.cells("[data-state=flag]"), [10]);
    assert_eq!(board.cells("[data-state='1']"), [1, 4]);
    assert_eq!(
        (board.data("status"), board.number("moves")),
        ("playing", 5)
    );
}

#[test]
fn a_refused_click_is_named_and_spoils_no_other() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("lights", &[]);
    assert_eq!(
        press(&player, &game, 1, 1, &[0, 999, 5]).code(),
        "no-such-cell"
    );
    assert_eq!(player.get(&game).number("moves"), 2);

    press(&player, &game, 1, 4, &[7; 101]).refused(422, "at most 100 clicks");
    assert_eq!(press(&player, &game, 1, 4, &[7; 100]).number("moves"), 102);
}

#[test]
fn a_click_that_is_sent_again_counts_once_even_after_a_restart() {
    let mut server = Server::start();
    let player = Client::new(&server);
    let game = player.start("lights", &[]);
    let moves = |player: &Client, sender, serial, cells: &[usize]| {
        press(player, &game, sender, serial, cells)
            .ok()
            .number("moves")
    };
    assert_eq!(moves(&player, 1, 1, &[0, 0]), 2);
    assert_eq!(
        moves(&player, 2, 1, &[0]),
        3,
        "a friend's count is their own"
    );
    assert_eq!(moves(&player, 1, 1, &[0, 0]), 3);
    server.restart();
    let player = player.at(&server);
    assert_eq!(moves(&player, 1, 1, &[0, 0, 5]), 4);
    assert_eq!(moves(&player, 1, 2, &[0]), 4);
}

#[test]
fn a_request_and_its_copy_that_race_count_once() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("lights", &[]);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| press(&player, &game, 1, 1, &[3; 40]).ok().status);
        }
    });
    assert_eq!(player.get(&game).number("moves"), 40);
}

#[test]
fn again_that_is_sent_again_still_leads_to_the_next_game() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("mines", &[("board", "*...\n....\n..*.")]);
    let again = [("action", "again"), ("sender", "1"), ("serial", "1")];
    let [first, second] = [(); 2].map(|()| player.send(&game, &again).location());
    assert_eq!(first, second);
}
