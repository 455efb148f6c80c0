//! Files of many games: their list, its searches, and how they are stored.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use reqwest::blocking::multipart::{Form, Part};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::client::{Answer, Client, Fields};
use crate::server::{PATIENCE, Server, eventually, qipan};
use crate::stored::sample;

const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";
/// The first three games reach it, by two orders of moves.
const THREE_PLIES: &str = "rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/4C1NC1/9/RNBAKAB1R b";

pub const CLUB: &str = r#"
[Event "五羊杯"] [Red "胡榮華"] [Black "Lü Qin"] [ECCO "C00"]
1. b2e2 h9g7 2. h0g2 i9h9 1-0

[Event "五羊杯"] [Red "Lü Qin"] [Black "<b>Ann</b>"] [Opening "起马局"]
1. h0g2 h9g7 2. b2e2 i9h9 1/2-1/2

[Event "Club night"] [Red "Bao"] [Black "胡榮華"]
1. b0c2 b9c7 2. c2b0 c7b9 3. b2e2 h9g7 4. h0g2 g6g5 0-1

[Event "Club night"] [Red "Broken"] [Black "Bao"]
1. h2e2 zz9 0-1

[Title "An ending"] [FEN "3k5/9/9/9/9/9/9/9/R8/4K4 b"]
1... d9d8 2. a1a2 *
"#;

/// Each game's Red is `Player N`.
pub fn many(games: usize) -> String {
    let game = |number| format!("[Red \"Player {number}\"]\n1. h2e2 h9g7 1-0\n\n");
    (1..=games).map(game).collect()
}

pub fn import(player: &Client, file: &str) -> String {
    (player.upload("/xiangqi/import", file.as_bytes())).location()
}

/// With the fields of our own form.
fn import_by_form(player: &Client, file: &str) -> String {
    let page = player.get("/xiangqi/import");
    let hidden = page.all("form[action='/xiangqi/import'] [type=hidden]");
    let form = hidden.iter().fold(Form::new(), |form, field| {
        let [name, value] = ["name", "value"].map(|it| field.attr(it).unwrap().to_owned());
        form.text(name, value)
    });
    let form = form.part("file", Part::text(file.to_owned()));
    Answer::to(player.request("POST", "/xiangqi/import").multipart(form)).location()
}

pub fn search(player: &Client, game: &str, query: Fields) -> Answer {
    let query = serde_urlencoded::to_string(query).unwrap();
    player.get(&format!("{game}/games?{query}"))
}

pub fn pick(player: &Client, game: &str, number: &str) -> Answer {
    player.post("/xiangqi/import", &[("from", &game[3..]), ("game", number)])
}

#[track_caller]
pub fn count(page: &Answer) -> usize {
    page.attribute("#games", "data-count").parse().unwrap()
}

fn attributes(page: &Answer, selector: &str, name: &str) -> String {
    let found = page.all(selector);
    Vec::from_iter(found.iter().filter_map(|it| it.attr(name))).join(" ")
}

fn numbers(page: &Answer) -> String {
    attributes(page, "#games li", "data-number")
}

fn next_moves(page: &Answer) -> [String; 2] {
    ["data-move", "data-games"].map(|name| attributes(page, "[data-move]", name))
}

fn number_in(server: &Server, query: &str) -> i64 {
    let database = Connection::open(server.database()).unwrap();
    database.query_row(query, [], |row| row.get(0)).unwrap()
}

fn stored_bytes(server: &Server) -> i64 {
    number_in(server, "SELECT sum(length(body)) FROM changes")
}

fn edit_while_stopped(server: &mut Server, sql: &str) {
    server.kill();
    let database = Connection::open(server.database()).unwrap();
    database.execute_batch(sql).unwrap();
    drop(database);
    server.restart();
}

#[test]
fn a_list_is_searched_by_player_event_and_opening() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = import(&player, CLUB);
    assert_eq!(player.get(&game).number("moves"), 4);
    for (text, found) in [
        ("", "1 2 3 4 5"),
        ("胡榮華", "1 3"),
        ("胡荣华", "1 3"),
        ("LÜ 五羊", "1 2"),
        ("club bao", "3 4"),
        ("ｃ00", "1"),
        ("起馬", "2"),
        ("ending", "5"),
        ("nobody", ""),
    ] {
        let page = search(&player, &game, &[("q", text)]).ok();
        assert_eq!(numbers(&page), found, "{text}");
        assert_eq!(count(&page), found.split_whitespace().count());
    }
    let page = search(&player, &game, &[("q", "<b>")]);
    assert_eq!(page.text("#games li b"), "Lü Qin – <b>Ann</b>");
    search(&player, &game, &[("q", &"x".repeat(101))]).refused(422, "100");
    assert_eq!(search(&player, &import(&player, "h2e2"), &[]).status, 404);
}

#[test]
fn a_list_is_paged_through_with_its_search() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = import(&player, &format!("{CLUB}\n{}", many(120)));
    let mut page = search(&player, &game, &[("q", "player")]);
    let mut seen = vec![numbers(&page)];
    while page.has("[rel=next]") {
        page = player.get(&page.link("[rel=next]"));
        seen.push(numbers(&page));
    }
    let wanted = Vec::from_iter((6..=125).map(|it| it.to_string()));
    assert_eq!((seen.len(), seen.join(" ")), (3, wanted.join(" ")));
    let last = search(&player, &game, &[("q", "player"), ("page", "99")]);
    assert_eq!(numbers(&last), seen[2]);
}

#[test]
fn a_position_finds_its_games_by_any_order_of_moves() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = import(&player, CLUB);
    let page = search(&player, &game, &[("fen", THREE_PLIES)]).ok();
    assert_eq!(numbers(&page), "1 2 3");
    assert_eq!(next_moves(&page), ["i9h9 g6g5", "2 1"]);
    let results = ["red-wins", "draws", "black-wins"];
    let results = results.map(|name| attributes(&page, "[data-move]", &format!("data-{name}")));
    assert_eq!(results, ["1 0", "1 0", "0 1"]);

    let ply = page.attribute("[data-number='3'] [name=ply]", "value");
    let fields = [("from", &game[3..]), ("game", "3"), ("ply", ply)];
    let opened = player.get(&player.post("/xiangqi/import", &fields).location());
    assert!(opened.number("moves") == 7 && opened.data("fen").starts_with(THREE_PLIES));
    assert_eq!(count(&player.get(&opened.link("#same-position"))), 3);

    let found = |query| numbers(&search(&player, &game, query));
    let other_turn = THREE_PLIES.replace(" b", " w");
    assert_eq!(found(&[("fen", THREE_PLIES), ("q", "bao")]), "3");
    assert_eq!(
        numbers(&search(&player, &game, &[("fen", &other_turn)])),
        ""
    );
    assert_eq!(found(&[("fen", "9/3k5/9/9/9/9/9/9/R8/4K4 w")]), "5");
    let refusal = search(&player, &game, &[("fen", "9/9")]).refused(422, "FEN");
    assert_eq!(refusal.attribute("[aria-invalid]", "value"), "9/9");
    search(&player, &game, &[("moves", "h2e2 h2e2")]).refused(422, "h2e2");
}

#[test]
fn the_explorer_goes_on_by_a_next_move_or_on_the_board_and_back() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = import(&player, CLUB);
    let start = player.get(&search(&player, &game, &[]).link("#explore"));
    // The third game comes back to the start, and counts once.
    assert_eq!(attributes(&start, "[data-move]", "data-games"), "1 1 1");
    let next = player.get(&start.link("[data-move=b2e2]"));
    assert_eq!(next_moves(&next), ["h9g7", "2"]);
    assert_eq!(player.get(&next.link("#back")).states(), start.states());

    let selected = search(&player, &game, &[("fen", START), ("cell", "64")]);
    assert!(selected.cells("[data-target]").contains(&67));
    let from = selected.attribute("#explored [name=selected]", "value");
    let click = [("fen", START), ("selected", from), ("cell", "67")];
    let moved = player.get(&search(&player, &game, &click).location());
    assert_eq!(moved.states(), next.states());
}

#[test]
fn a_broken_game_is_named_even_if_it_is_the_first() {
    let server = Server::start();
    let player = Client::new(&server);
    let broken = "[Red \"Broken\"]\n1. b2e2 zz9 0-1\n\n";
    let file = format!("{broken}{}", many(2));
    let game = import(&player, &file);
    assert_eq!(player.get(&game).text("#seat-red b"), "Player 1");
    let list = player.get(&import_by_form(&player, &file));
    assert!(count(&list) == 3 && list.text("#broken").contains("Game 1 "));
    let row = player.get(&list.link("#broken a")).text("#games li");
    assert!(row.contains("Broken") && row.contains("zz9") && !row.contains("Player"));
    assert!(pick(&player, &game, "1").refused(422, "zz9").has("#board"));
    pick(&player, &game, "4").refused(422, "it holds 3");

    let paste =
        |text: &str, number| player.post("/xiangqi/import", &[("text", text), ("game", number)]);
    paste(&file, "1").refused(422, "game 1 of the 3");
    paste(&broken.repeat(2), "").refused(422, "game 1 of the 2");
}

#[test]
fn every_key_of_every_picked_game_has_the_list_and_a_watcher_learns_no_other() {
    let server = Server::start();
    let player = Client::new(&server);
    let first = import(&player, CLUB);
    let second = pick(&player, &first, "2").location();
    for game in [&first, &second] {
        let watch = player.get(game).link("#watch-link");
        assert_eq!(count(&search(&player, game, &[])), 5);
        let pages = [
            player.get(&watch),
            search(&player, &watch, &[]),
            search(&player, &watch, &[("fen", START), ("moves", "h2e2")]),
        ];
        for page in pages.map(Answer::ok) {
            assert!(!page.body.contains(&first[3..]) && !page.body.contains(&second[3..]));
        }
        let third = player.get(&pick(&player, &watch, "3").location());
        assert_eq!(third.text("#seat-red b"), "Bao");
    }
}

#[test]
fn a_file_is_stored_once_and_a_search_not_at_all() {
    let mut server = Server::start();
    let player = Client::new(&server);
    let file = many(2_500);
    let game = import(&player, &file);
    let before = stored_bytes(&server);
    search(&player, &game, &[("q", "sought"), ("fen", START)]).ok();
    assert_eq!(stored_bytes(&server), before);
    assert!(!server.log().contains("sought"));

    server.restart();
    for number in ["1", "1000", "1001", "2500"] {
        let picked = player.get(&pick(&player, &game, number).location());
        assert_eq!(picked.text("#seat-red b"), format!("Player {number}"));
    }
    assert_eq!(count(&search(&player, &import(&player, &file), &[])), 2_500);
    assert!(stored_bytes(&server) - before < 5 * 500);

    let backup = qipan()
        .current_dir(&server.folder)
        .args(["backup", "copy.db"])
        .output();
    assert!(backup.unwrap().status.success());
    let folder = TempDir::new().unwrap();
    fs::copy(
        server.folder.path().join("copy.db"),
        folder.path().join("qipan.db"),
    )
    .unwrap();
    let restored = Server::inside(folder, &[]);
    assert_eq!(
        count(&search(&player.at(&restored), &game, &[("q", "2499")])),
        1
    );
}

#[test]
fn a_long_import_shows_its_progress_and_goes_on_after_a_crash() {
    let mut server = Server::start();
    let player = Client::new(&server);
    assert!(import_by_form(&player, CLUB).ends_with("?ply=0"));
    let list = import_by_form(&player, &many(5_000));
    let finished = || {
        eventually("the list", || {
            Some(player.get(&list).ok()).filter(|it| it.has("#games"))
        })
    };
    assert_eq!(count(&finished()), 5_000);

    // The log as it was when two of the five parts were still to be listed.
    edit_while_stopped(
        &mut server,
        "DELETE FROM changes WHERE version > 9;
         UPDATE games SET version = 9, last_change = (SELECT id FROM changes WHERE version = 9)
         WHERE id = (SELECT game FROM changes WHERE version = 9)",
    );
    let page = player.get(&list).ok();
    assert_eq!(
        ["value", "max"].map(|it| page.attribute("progress", it)),
        ["3000", "5000"]
    );
    assert_eq!(count(&finished()), 5_000);
}

#[test]
fn a_collection_lives_as_long_as_a_game_that_refers_to_it() {
    let age = |days: i64| {
        let by = days * 86_400_000;
        format!(
            "UPDATE changes SET at = at - {by};
             UPDATE games SET created_at = created_at - {by}, changed_at = changed_at - {by}"
        )
    };
    let mut server = Server::with(&["--keep-days", "10"]);
    let player = Client::new(&server);
    let first = import(&player, CLUB);
    let expires = |game: &str| {
        eventually("the expiry", || {
            (player.get(game).status == 404).then_some(())
        })
    };
    edit_while_stopped(&mut server, &age(8));
    let [second, third] = ["2", "3"].map(|number| pick(&player, &first, number).location());
    edit_while_stopped(&mut server, &age(8));
    expires(&first);
    player.say(&second, "still here").ok();
    edit_while_stopped(&mut server, &age(8));
    expires(&third);
    assert_eq!(count(&search(&player, &second, &[])), 5);
    edit_while_stopped(&mut server, &age(8));
    let is_empty = || number_in(&server, "SELECT count(*) FROM changes") == 0;
    eventually("the last expiry", || is_empty().then_some(()));
}

#[test]
fn a_record_that_holds_its_whole_file_still_has_its_other_games() {
    let (server, game) = sample("holds 2 games");
    let player = Client::new(&server);
    assert_eq!(numbers(&search(&player, &game, &[("moves", "b2e2")])), "2");
    let second = pick(&player, &game, "2").location();
    assert!(player.get(&second).text("main").contains("a draw"));
    assert_eq!(count(&search(&player, &second, &[])), 2);
}

/// The fixture is never made again.
#[test]
fn a_collection_of_the_first_format_is_searched_and_picked_from() {
    let (mut server, game) = sample("holds 3 games");
    let log = include_str!("../data/format-1-collection.jsonl").lines();
    let rows = log.zip(1..).map(|(body, version)| {
        let (id, previous) = (9000 + version, 8999 + version);
        format!("INSERT INTO changes VALUES ({id}, 1000, {version}, {previous}, 0, '{body}');")
    });
    let header = "INSERT INTO games VALUES (1000, 'collection', 'c', 'c', 1, NULL, 0, 0, 3, 9003)";
    edit_while_stopped(&mut server, &(String::from_iter(rows) + header));
    let player = Client::new(&server);
    assert!(
        search(&player, &game, &[])
            .text("[data-broken]")
            .contains("zz9")
    );
    let opening = search(&player, &game, &[("q", "c00"), ("moves", "h2e2")]);
    assert!(opening.has("[data-move=h9g7][data-red-wins='1']"));
    let ending = search(&player, &game, &[("fen", "3k5/9/9/9/9/9/9/9/R8/4K4 b")]);
    assert!(ending.has("[data-move=d9d8][data-draws='1']"));
    let third = player.get(&pick(&player, &game, "3").location());
    assert!(third.data("fen").starts_with("9/3k5/"));
}

/// Sends only so much of a body, and leaves the connection open.
fn begin_upload(server: &Server, from: &str, length: usize, sent: usize) -> TcpStream {
    let mut socket = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    let head = format!(
        "POST /xiangqi/import HTTP/1.1\r\nhost: localhost\r\nx-forwarded-for: {from}\r\n\
         content-type: multipart/form-data; boundary=b\r\ncontent-length: {length}\r\n\r\n"
    );
    socket.write_all(head.as_bytes()).unwrap();
    socket.write_all(&vec![b' '; sent]).unwrap();
    socket
}

#[test]
fn a_file_past_the_limits_is_refused_without_being_read() {
    let server = Server::start();
    // A browser sends everything before it reads the answer.
    for sent in [0, 65 << 20] {
        let socket = begin_upload(&server, "192.0.2.1", 65 << 20, sent);
        let mut lines = BufReader::new(socket).lines().map(Result::unwrap);
        assert!(lines.next().unwrap().contains(" 413 "));
        assert!(lines.any(|line| line.contains("The limit is 64 MiB")));
    }
    let answer = Client::new(&server).upload("/xiangqi/import", many(50_001).as_bytes());
    answer.refused(422, "more than 50");
    assert_eq!(number_in(&server, "SELECT count(*) FROM games"), 0);
}

#[test]
fn a_client_has_one_large_upload_at_a_time() {
    let server = Server::with(&["--trust-proxy"]);
    let from = |address| Client::new(&server).with_header("X-Forwarded-For", address);
    let large = format!("h2e2 {{{}}}", " ".repeat(1_200_000));
    let send = |address| from(address).upload("/xiangqi/import", large.as_bytes());
    // More than the sockets hold, so the server is reading it.
    let stalled = begin_upload(&server, "192.0.2.1", 60 << 20, 40 << 20);
    assert_eq!(send("192.0.2.1").code(), "too-many-uploads");
    import(&from("192.0.2.1"), CLUB);
    send("192.0.2.2").location();
    drop(stalled);
    eventually("the next upload", || {
        (send("192.0.2.1").status == 303).then_some(())
    });
}

#[test]
#[ignore = "takes minutes in a debug build"]
fn a_file_at_both_limits_imports_under_the_rate_limits() {
    let server = Server::with(&["--trust-proxy"]);
    let player = Client::new(&server).with_header("X-Forwarded-For", "192.0.2.1");
    // Random comments, which pack badly.
    let letter = |_| char::from(rand::random_range(b'?'..=b'z'));
    let game = |_| {
        format!(
            "[Red \"Ann\"]\n1. h2e2 {{{}}} 1-0\n",
            String::from_iter((0..1_314).map(letter))
        )
    };
    let mut file = String::from_iter((0..50_000).map(game));
    file += &"\n".repeat((64 << 20) - file.len());
    let game = import(&player, &file);
    assert_eq!(count(&search(&player, &game, &[("fen", START)])), 50_000);
    pick(&player, &game, "50000").location();
}

#[test]
#[ignore = "reads ../shared"]
fn the_shared_library_has_all_its_games_and_results() {
    let packed = "../shared/xiangqi/library/master-games.pgn.bz2";
    let file = std::process::Command::new("bzcat")
        .arg(packed)
        .output()
        .unwrap()
        .stdout;
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.upload("/xiangqi/import", &file).location();
    let page = search(&player, &game, &[("fen", START)]);
    let sum = |name| -> usize {
        let counts = attributes(&page, "[data-move]", name);
        counts
            .split(' ')
            .map(|it| it.parse::<usize>().unwrap())
            .sum()
    };
    let sums = [
        "data-games",
        "data-red-wins",
        "data-draws",
        "data-black-wins",
    ]
    .map(sum);
    assert_eq!(
        (count(&page), sums),
        (21_084, [21_084, 8_093, 7_516, 5_468])
    );
}
