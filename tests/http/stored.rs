//! What an earlier release stored opens whole. The files in `tests/data` are never made again.

use std::fs;

use rusqlite::Connection;
use tempfile::TempDir;

use crate::client::Client;
use crate::server::Server;

/// What each game's page showed to the browser that started it, before the database was saved.
const SHOWN: &str = include_str!("../data/format-1.tsv");

const KINDS_OF_ENTRY: &str = "started seated said continued \
    dark scramble given pressed undone restarted assisted \
    deal study dealt opened flagged won lost missed bad \
    play import person computer joined moved took_back clocks offered declined ended review_asked reviewed \
    checkmate stalemate perpetual repetition no-capture material resignation timeout agreement";

fn open_format_1() -> Server {
    let folder = TempDir::new().unwrap();
    fs::write(
        folder.path().join("qipan.db"),
        include_bytes!("../data/format-1.db"),
    )
    .unwrap();
    Server::inside(folder, &[])
}

/// The cookies in the fixture are one digit, repeated.
fn browser(server: &Server, digit: &str) -> Client {
    Client::without_cookies(server).with_header("Cookie", &format!("qipan=b{}", digit.repeat(25)))
}

#[test]
fn every_game_of_the_first_format_is_as_it_was() {
    let server = open_format_1();
    let owner = browser(&server, "1");
    for row in SHOWN.lines().skip(1) {
        let row: Vec<&str> = row.split('\t').collect();
        let page = owner.get(row[0]).ok();
        let shown = [
            page.data("version"),
            page.data("status"),
            page.data("moves"),
            &page.states(),
        ];
        assert_eq!(shown, row[1..5], "{}", row[0]);
        assert!(page.text("main").contains(row[5]), "{}", row[5]);
        assert_eq!(owner.get(&page.link("#watch-link")).data("version"), row[1]);
    }
    assert_eq!(owner.get("/").all("#recent a").len(), 12);

    let rematch = SHOWN
        .lines()
        .find(|row| row.ends_with("offers a draw"))
        .unwrap();
    let rematch = rematch.split('\t').next().unwrap();
    browser(&server, "3").type_move(rematch, "h9g7").ok();
    assert_eq!(
        browser(&server, "2")
            .type_move(rematch, "h0g2")
            .number("moves"),
        3
    );
}

#[test]
fn the_fixture_holds_every_kind_of_entry() {
    let server = open_format_1();
    let all = "SELECT group_concat(body) FROM changes";
    let log: String = Connection::open(server.database())
        .unwrap()
        .query_row(all, [], |row| row.get(0))
        .unwrap();
    for kind in KINDS_OF_ENTRY.split_whitespace() {
        assert!(log.contains(&format!("\"{kind}\"")), "{kind}");
    }
}
