//! The tabs beside a board, and the order and the names in the list of games.

use crate::client::Client;
use crate::server::Server;
use crate::xiangqi::Match;

const OPEN_TAB: &str = "#tabs input[checked]";

#[test]
fn a_tab_in_the_address_outlasts_steps_moves_and_refreshes() {
    let server = Server::start();
    let Match { red, game, .. } = Match::new(&server, &[]);
    assert_eq!(red.get(&game).attribute(OPEN_TAB, "value"), "game");
    let moved = red.post(&format!("{game}/move?tab=moves"), &[("move", "h2e2")]);
    let page = red.get(&moved.location());
    assert_eq!(page.attribute(OPEN_TAB, "value"), "moves");
    for link in ["#to-first", "#flip"] {
        assert!(page.attribute(link, "href").contains("tab=moves"), "{link}");
    }
    assert!(page.body.contains("?waiting=1&#38;tab=moves"));
    assert_eq!(page.attribute(".tab-game a", "href"), game);
    red.get(&format!("{game}?tab=x")).refused(422, "tab");
    red.get(&format!("{game}?show=x")).refused(422, "show");
}

#[test]
fn a_page_opens_on_the_tab_that_is_needed() {
    let server = Server::start();
    let host = Client::new(&server);
    let game = host.start("xiangqi", &[]);
    assert_eq!(host.get(&game).attribute(OPEN_TAB, "value"), "share");
    let guest = Client::new(&server).get(&game);
    assert_eq!(guest.attribute(OPEN_TAB, "value"), "game");

    let text = "[Event \"One\"]\n1. h2e2 *\n\n[Event \"Two\"]\n1. b2e2 *";
    let record = host.start("xiangqi/import", &[("text", text)]);
    assert_eq!(host.get(&record).attribute(OPEN_TAB, "value"), "about");

    let puzzle = host.start("lights", &[]);
    let refused = host.post(&puzzle, &[("action", "new"), ("size", "x")]);
    assert_eq!(refused.attribute(OPEN_TAB, "value"), "options");
}

#[test]
fn a_game_that_waits_for_me_comes_first_after_a_dozen_newer_ones() {
    let server = Server::start();
    let Match { red, black, game } = Match::new(&server, &[]);
    for _ in 0..13 {
        red.start("lights", &[]);
    }
    let home = red.get("/");
    assert_eq!(home.link("#waiting a"), game);
    assert_eq!(home.link("#recent a"), game);
    assert_eq!(home.all("#recent a").len(), 12);
    assert!(!black.get("/").has("#waiting"));

    red.type_move(&game, "h2e2").ok();
    assert!(!red.get("/").has("#waiting"));
    assert_eq!(black.get("/").link("#waiting a"), game);
}

#[test]
fn a_record_is_listed_by_its_title_or_else_its_event() {
    let server = Server::start();
    let long = format!("[Title \"{}\"]", "x".repeat(150));
    let clipped = format!("{}…", "x".repeat(120));
    for (tags, listed) in [
        ("[Event \"Cup\"]\n[Title \"<Horses>\"]", "<Horses>"),
        ("[Event \"Cup\"]\n[Red \"Ann\"]", "Cup · Ann – Black"),
        ("[Event \"?\"]", "Red – Black"),
        (long.as_str(), clipped.as_str()),
    ] {
        let reader = Client::new(&server);
        let text = format!("{tags}\n1. h2e2 *");
        reader.start("xiangqi/import", &[("text", &text)]);
        let line = reader.get("/").text("#recent a > :first-child");
        assert_eq!(line, format!("Xiangqi · {listed}"));
    }
}
