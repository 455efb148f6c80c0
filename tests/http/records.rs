use crate::client::{Answer, Client};
use crate::collections;
use crate::server::Server;
use crate::xiangqi::{Match, QUICK_MATE};

fn paste(player: &Client, text: &str) -> Answer {
    let form = reqwest::blocking::multipart::Form::new()
        .text("file", "")
        .text("text", text.to_owned());
    Answer::to(player.request("POST", "/xiangqi/import").multipart(form))
}

#[test]
fn an_exported_game_imports_to_the_same_in_each_notation() {
    let server = Server::start();
    let name = "梅 \"]{<b>\\";
    let pair = Match::new(&server, &[("name", name), ("handicap", "horse")]);
    let end = pair.play(QUICK_MATE);
    let reader = &pair.black;
    assert_eq!(
        reader.get(&format!("{}/export?format=fen", pair.game)).body,
        end.data("fen")
    );
    for (notation, first) in [("chinese", "炮八平五"), ("wxf", "C8=5"), ("iccs", "B2-E2")] {
        let pgn = reader
            .get(&format!(
                "{}/export?format=pgn&notation={notation}",
                pair.game
            ))
            .ok();
        for part in [first, "[Result \"1-0\"]", "[Date \"2", "[FEN "] {
            assert!(pgn.body.contains(part), "{part} in {}", pgn.body);
        }
        let record = reader.upload("/xiangqi/import", &pgn.bytes).location();
        let page = reader.get(&record);
        assert_eq!(
            (page.data("status"), page.data("fen")),
            ("record", end.data("fen"))
        );
        assert_eq!(page.text("#seat-red b"), name);
        assert_eq!(
            reader
                .get(&format!("{record}/export?format=pgn&notation={notation}"))
                .body,
            pgn.body
        );
    }
}

#[test]
fn a_record_is_replayed_with_its_comments_and_takes_no_moves() {
    let server = Server::start();
    let player = Client::new(&server);
    let text = "{<i>intro</i>} 1. b2e2 {the usual} (1. c3c4) b9c7";
    let record = paste(&player, text).location();
    let watch = player.get(&record).link("#watch-link");
    let at = |ply| Client::new(&server).get(&format!("{watch}?ply={ply}"));
    assert_eq!(
        (at(0).text("#comment"), at(1).text("#comment")),
        ("<i>intro</i>".into(), "the usual".into())
    );
    assert_eq!(at(9).number("moves"), 2);
    assert!(at(1).has("#variations"));
    player.type_move(&record, "h0g2").refused(409, "record");
    player.act(&record, "review").ok();
}

#[test]
fn any_game_of_a_collection_can_be_picked() {
    let server = Server::start();
    let player = Client::new(&server);
    let first = paste(
        &player,
        "[Red \"One\"]\n1. h2e2 *\n\n[Red \"Two\"]\n1. b2e2 b9c7 *\n",
    )
    .location();
    let page = player.get(&first);
    assert!(page.text("#about").contains("holds 2 games"));
    let picked = player.post(
        "/xiangqi/import",
        &[
            ("from", page.attribute("[name=from]", "value")),
            ("game", "2"),
        ],
    );
    let second = player.get(&picked.location());
    assert_eq!(
        (second.number("moves"), second.text("#seat-red b")),
        (2, "Two".into())
    );
    assert!(second.text("#about").contains("This is game 2."));
}

#[test]
fn a_bad_record_is_refused_with_its_place_and_kept() {
    let server = Server::start();
    let player = Client::new(&server);
    let text = "\n1. h2e2 h9g7\n2. h0h5 i9h9";
    let page = paste(&player, text).refused(422, "move 2, on line 3. “h0h5”");
    assert_eq!(page.text("textarea[name=text]"), text);
    paste(&player, " ").refused(422, "Choose a file");
    paste(&player, &format!("1. h2e2 {}", "(".repeat(20_001))).refused(422, "nested");
}

#[test]
#[ignore = "reads ../shared"]
fn every_shared_record_imports_through_http() {
    let server = Server::start();
    let player = Client::new(&server);
    let rows = String::from_utf8(crate::shared("xiangqi/records/expected.tsv")).unwrap();
    for row in rows.lines().skip(1) {
        let row: Vec<&str> = row.split('\t').collect();
        let file = crate::shared(&format!("xiangqi/records/{}", row[0]));
        let page = player
            .get(&player.upload("/xiangqi/import", &file).location())
            .ok();
        assert_eq!(page.data("moves"), row[3], "{}", row[0]);
        assert!(page.data("fen").starts_with(row[4]), "{}", row[0]);
        let list = page
            .has("#all-games")
            .then(|| player.get(&page.link("#all-games")));
        let games = list.as_ref().map_or(1, collections::count);
        assert_eq!(games.to_string(), row[5], "{}", row[0]);
    }
}

#[test]
fn a_file_of_another_format_is_refused_without_being_quoted() {
    let server = Server::start();
    let xml =
        br#"<?xml version="1.0"?><game fen="3k5/9/9/9/9/9/9/9/R8/4K4 w"><move m="a1a2"/></game>"#;
    for file in [&xml[..], b"Another Record\0\0\0\0\x02\0\0junk"] {
        let page = Client::new(&server)
            .upload("/xiangqi/import", file)
            .refused(422, "does not know");
        assert!(!page.text(".problem").contains('“'));
    }
}

#[test]
fn a_record_is_listed_by_its_own_move_numbers() {
    let server = Server::start();
    let player = Client::new(&server);
    let record = paste(
        &player,
        "3k5/9/9/9/9/9/9/9/R8/4K4 b - - 0 30\n30... d9d8 31. a1a2",
    );
    assert_eq!(player.get(&record.location()).text("#move-list i"), "3031");
}

#[test]
fn the_tags_of_our_own_export_are_translated() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start(
        "xiangqi",
        &[
            ("opponent", "computer"),
            ("rank", "1800"),
            ("clock", "10+5"),
        ],
    );
    player.act(&game, "resign").ok();
    let pgn = player.get(&format!("{game}/export?format=pgn"));
    let record = player.upload("/xiangqi/import", &pgn.bytes).location();
    let page = player.with_header("Accept-Language", "zh").get(&record);
    let about = page.text("#about dl");
    assert!(
        !about.contains(|c: char| c.is_ascii_alphabetic()),
        "{about}"
    );
    for part in ["红方等级分1800", "每方 10 分钟，每步加 5 秒", "认输"] {
        assert!(about.contains(part), "{part} in {about}");
    }
}

#[cfg(unix)]
#[test]
fn an_export_is_dated_in_the_time_zone_of_the_host_and_named_for_its_game() {
    // At any hour, one of these is on another day than UTC.
    for (zone, hours) in [("AAA-14", 14), ("AAA+12", -12)] {
        let today = || {
            (time::OffsetDateTime::now_utc() + time::Duration::hours(hours))
                .date()
                .to_string()
        };
        let server = Server::with_env(tempfile::TempDir::new().unwrap(), &[], &[("TZ", zone)]);
        let player = Client::new(&server);
        let before = today();
        let [first, second] =
            [(); 2].map(|()| player.get(&format!("{}/export", player.start("xiangqi", &[]))));
        let [name, other] =
            [&first, &second].map(|file| file.header("content-disposition").unwrap());
        let is_dated = |day: &String| {
            name.contains(&format!("xiangqi-{day}-"))
                && first
                    .body
                    .contains(&format!("[Date \"{}\"]", day.replace('-', ".")))
        };
        assert!(
            [before, today()].iter().any(is_dated),
            "{name} {}",
            first.body
        );
        assert_ne!(name, other);
    }
}
