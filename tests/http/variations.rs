//! A record's variations, marks and diagrams, on its page and in its export.

use crate::client::{Answer, Client};
use crate::server::Server;

fn import(player: &Client, file: impl AsRef<[u8]>) -> String {
    player.upload("/xiangqi/import", file.as_ref()).location()
}

fn export(player: &Client, record: &str) -> String {
    let pgn = player.get(&format!("{record}/export?format=pgn&notation=iccs"));
    pgn.ok().body.replace('\n', " ")
}

fn at(player: &Client, record: &str, ply: usize) -> Answer {
    player
        .get(&format!("{record}?ply={ply}&notation=iccs"))
        .ok()
}

#[test]
fn a_record_shows_its_marks_and_variations_and_exports_them_all() {
    let server = Server::start();
    let player = Client::new(&server);
    let text = "1. h2e2!? h9g7 (1... h7e7 $2 {same side} 2. h0g2) (1... b9c7 2. a0a9) 2. h0g2";
    let record = import(&player, text);
    assert!(at(&player, &record, 0).text("#status").contains("is cut"));
    assert!(!at(&player, &record, 1).has("#variations"));
    let page = at(&player, &record, 2);
    assert!(
        page.text("#variations")
            .ends_with("(1… h7e7? 2. h0g2) (1… b9c7)")
    );
    assert!(page.text("#move-list").contains("h2e2!?"));
    assert!(page.text("#about").contains("cut at move 2, where “a0a9”"));
    let moves = "1. H2-E2!? H9-G7 (1... H7-E7? {same side} 2. H0-G2) (1... B9-C7) 2. H0-G2";
    assert!(export(&player, &record).contains(moves));
}

#[test]
fn the_list_of_games_opens_a_record_at_its_start_and_a_game_at_its_end() {
    let server = Server::start();
    let player = Client::new(&server);
    let record = import(&player, "h2e2 h9g7");
    assert_eq!(player.get(&record).number("moves"), 2);
    let game = player.start("xiangqi", &[]);
    let home = player.get("/");
    for link in [format!("{record}?ply=0"), game] {
        assert!(home.has(&format!("#recent a[href='{link}']")), "{link}");
    }
}

#[test]
fn a_diagram_is_read_but_neither_played_nor_reviewed() {
    let server = Server::start();
    let player = Client::new(&server);
    for (text, fen) in [
        (
            "3aka3/9/9/9/9/9/9/9/R8/9 w 1. 车九平五",
            "3aka3/9/9/9/9/9/9/9/4R4/9 b",
        ),
        ("9/9/9/9/9/9/9/9/9/9 w {Chapter 1}", "9/9/9/9/9/9/9/9/9/9 w"),
    ] {
        let page = player.get(&import(&player, text)).ok();
        assert!(page.data("fen").starts_with(fen));
        assert!(page.text("#status").contains("read but not played"));
        assert!(!page.has("#play-on, #do-review"));
    }
}

#[test]
fn the_longest_line_has_a_small_page_and_a_whole_export() {
    let server = Server::start();
    let player = Client::new(&server);
    let record = import(
        &player,
        "b0c2!! {a} b9c7 $18 {b} c2b0 {c} c7b9 {d} ".repeat(5000),
    );
    let page = at(&player, &record, 10_000);
    assert!(page.bytes.len() < 1 << 20 && page.has("#move-list [aria-current]"));
    assert_eq!(export(&player, &record).matches("C7-B9").count(), 5000);
}

#[test]
#[ignore = "reads ../shared"]
fn the_files_that_once_failed_are_read() {
    let server = Server::start();
    let player = Client::new(&server);
    for (file, exported) in [
        ("variation.pgn", "(1... H7-E7 {same-side cannons} 2. H0-G2)"),
        ("three-first-moves.xqf", ") (1. "),
        ("nag.pgn", "H2-E2! {good} 1... H9-G7? 2. H0-G2! I9-H9??"),
        ("clk.pgn", "H9-G7 {[%clk 0:09:51]}"),
        ("gui-marks.pgn", "\"]  1. H2-E2"),
        ("nbsp-comment.xqf", "{indented}"),
        ("viet-utf8-text.xqf", "{Pháo đầu, nước đi phổ biến}"),
        ("viet.pgn", "1. H2-E2 H9-G7 2. H0-G2 I9-H9"),
        ("moves-dropped.pfc", "1. A1-A2 D9-D8 2. A2-D2 {check}"),
        ("one.epd", "[FEN \"3k5/9/9/9/9/9/9/9/R8/4K4 w"),
        ("no-red-king.pgn", "1. A1-E1"),
    ] {
        let record = import(&player, crate::shared(&format!("failing/{file}")));
        assert!(!player.get(&record).ok().text("main").contains("[%"));
        let pgn = export(&player, &record);
        assert!(pgn.contains(exported), "{file}: {pgn}");
    }
}
