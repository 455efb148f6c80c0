//! What an earlier release stored opens whole. The files in `tests/data` are never made again:
//! what `format-1.db` lacks is added as a file in `format-1-more`.

use std::collections::BTreeSet;
use std::fs;

use qipan::Entry;
use qipan::games::Game;
use qipan::games::lights::Lights;
use qipan::games::mines::Mines;
use qipan::games::xiangqi::Xiangqi;
use qipan::games::xiangqi::puzzle::Puzzle;
use qipan::games::xiangqi::study::Study;
use qipan::{DailyBoard, Homework, Race, Tournament};
use rusqlite::Connection;
use serde::Deserialize;
use serde_json::{Value, from_value, json, to_value};
use tempfile::TempDir;

use crate::batches::press;
use crate::client::Client;
use crate::server::Server;

/// What each game's page showed to the browser that started it, before the database was saved.
const SHOWN: &str = include_str!("../data/format-1.tsv");

const HOW_TO_ADD: &str = "Never alter format-1.db. Add a game that holds them as a new file in \
    tests/data/format-1-more, like those there. Play it, and copy its entries from what \
    `SELECT body FROM changes` gives";

/// A file in `format-1-more`: a game's log, with the status and some words that its page shows.
#[derive(Deserialize)]
struct Sample {
    kind: String,
    status: String,
    words: String,
    entries: Vec<Value>,
    receipt: Option<Value>,
    /// For a daily board: its date, and the key that follows from that.
    day: Option<(String, String)>,
}

/// Each with its play key.
fn samples() -> Vec<(String, Sample)> {
    let files = fs::read_dir("tests/data/format-1-more").unwrap();
    let read = |(number, file): (usize, std::io::Result<fs::DirEntry>)| {
        let path = file.unwrap().path();
        let sample = serde_json::from_slice(&fs::read(&path).unwrap());
        let sample: Sample = sample.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let key = sample.day.clone().map(|(_, key)| key);
        (key.unwrap_or(format!("p{number:025}")), sample)
    };
    files.enumerate().map(read).collect()
}

/// A folder with a copy of `format-1.db`, to which the samples have been added.
pub fn fixtures() -> (TempDir, Connection) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("qipan.db");
    fs::write(&path, include_bytes!("../data/format-1.db")).unwrap();
    let database = Connection::open(path).unwrap();
    for (
        key,
        Sample {
            kind,
            entries,
            receipt,
            ..
        },
    ) in samples()
    {
        let game = "INSERT INTO games VALUES (NULL, ?1, ?2, 'w' || substr(?2, 2), 1, NULL, 0, 0, 1,
                    (SELECT max(id) + 1 FROM changes))";
        database.execute(game, [kind, key]).unwrap();
        let change = "INSERT INTO changes VALUES (NULL, last_insert_rowid(), 1, NULL, 0, ?1)";
        let body = json!({"v": 1, "entries": entries, "receipt": receipt}).to_string();
        database.execute(change, [body]).unwrap();
    }
    (folder, database)
}

fn open_format_1() -> Server {
    let (folder, _) = fixtures();
    Server::inside(folder, &[])
}

/// A server with the samples, and the address of the one whose page shows these words.
pub fn sample(words: &str) -> (Server, String) {
    let (key, _) = (samples().into_iter().find(|(_, it)| it.words == words)).unwrap();
    (open_format_1(), format!("/g/{key}"))
}

/// The cookies in the fixture are one digit, repeated.
pub fn browser(server: &Server, digit: &str) -> Client {
    Client::without_cookies(server).with_header("Cookie", &format!("qipan=b{}", digit.repeat(25)))
}

/// A folder with a copy of the fixture of a format after the first.
pub fn fixture(format: usize) -> (TempDir, Connection) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("qipan.db");
    fs::copy(format!("tests/data/format-{format}.db"), &path).unwrap();
    (folder, Connection::open(path).unwrap())
}

#[test]
fn every_game_of_the_first_format_is_as_it_was() {
    assert_format_1_is_whole(&open_format_1());
}

pub fn assert_format_1_is_whole(server: &Server) {
    let owner = browser(server, "1");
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
    assert_eq!(owner.get("/").all("#recent li").len(), 12);

    let rematch = SHOWN
        .lines()
        .find(|row| row.ends_with("offers a draw"))
        .unwrap();
    let rematch = rematch.split('\t').next().unwrap();
    browser(server, "3").type_move(rematch, "h9g7").ok();
    assert_eq!(
        browser(server, "2")
            .type_move(rematch, "h0g2")
            .number("moves"),
        3
    );
}

#[test]
fn every_sample_opens() {
    let server = open_format_1();
    for (
        key,
        Sample {
            kind,
            status,
            words,
            day,
            ..
        },
    ) in samples()
    {
        let (path, element) = match (kind.as_str(), day) {
            (_, Some((day, _))) => (format!("/daily?day={day}"), "#standings tbody tr"),
            (Race::KIND, _) => (format!("/r/{key}"), "#race"),
            (Tournament::KIND, _) => (format!("/t/{key}"), "#tournament"),
            _ => (format!("/g/{key}"), "#board"),
        };
        let page = browser(&server, "1").get(&path).ok();
        assert_eq!(page.attribute(element, "data-status"), status, "{words}");
        assert!(page.text("main").contains(&words), "{words}");
    }
}

#[test]
fn a_stored_receipt_keeps_its_click_from_counting_again() {
    let server = open_format_1();
    let (key, _) = samples()
        .into_iter()
        .find(|(_, it)| it.receipt.is_some())
        .unwrap();
    let press = |serial| {
        press(
            &browser(&server, "1"),
            &format!("/g/{key}"),
            9,
            serial,
            &[0],
        )
    };
    assert_eq!([1, 2].map(|serial| press(serial).number("moves")), [1, 2]);
}

/// Reads an entry as the server does, and writes it again.
fn rewrite(kind: &str, entry: Value) -> serde_json::Result<Value> {
    match kind {
        Lights::KIND => to_value(from_value::<Entry<Lights>>(entry)?),
        Mines::KIND => to_value(from_value::<Entry<Mines>>(entry)?),
        Xiangqi::KIND => to_value(from_value::<Entry<Xiangqi>>(entry)?),
        Study::KIND => to_value(from_value::<Entry<Study>>(entry)?),
        Tournament::KIND => to_value(from_value::<Entry<Tournament>>(entry)?),
        Puzzle::KIND => to_value(from_value::<Entry<Puzzle>>(entry)?),
        Homework::KIND => to_value(from_value::<Entry<Homework>>(entry)?),
        Race::KIND => to_value(from_value::<Entry<Race>>(entry)?),
        DailyBoard::KIND => to_value(from_value::<Entry<DailyBoard>>(entry)?),
        _ => panic!("add {kind} to this match"),
    }
}

/// The keys and the strings in a piece of JSON, each with a copy in which `?` has taken its place.
fn words(value: &Value) -> Vec<(String, Value)> {
    let mut found = Vec::new();
    let mut look_inside = |part: &Value, replace: &dyn Fn(&mut Value, Value)| {
        for (word, changed) in words(part) {
            let mut copy = value.clone();
            replace(&mut copy, changed);
            found.push((word, copy));
        }
    };
    match value {
        Value::String(word) => found.push((word.clone(), json!("?"))),
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                look_inside(item, &|copy, changed| copy[index] = changed);
            }
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                look_inside(field, &|copy, changed| copy[key] = changed);
            }
            found.extend(fields.keys().map(|key| (key.clone(), json!({"?": null}))));
        }
        _ => {}
    }
    found
}

/// Where `?` stands for a variant, serde's error lists all the variants of that enum. So every enum
/// in the log is found, however deep. A field is found by writing an entry again.
#[test]
fn the_fixtures_hold_every_variant_and_field_that_can_be_stored() {
    let rows = [fixtures(), fixture(2), fixture(3)].map(|(_folder, database)| {
        let mut all = database
            .prepare("SELECT kind, body FROM changes JOIN games ON games.id = game")
            .unwrap();
        let rows = all.query_map([], |row| Ok((row.get(0)?, row.get(1)?)));
        rows.unwrap()
            .collect::<Result<Vec<(String, String)>, _>>()
            .unwrap()
    });

    let (mut wanted, mut held) = (BTreeSet::new(), BTreeSet::new());
    for game in fs::read_dir("src/games").unwrap().map(Result::unwrap) {
        let kind = game.file_name().into_string().unwrap();
        wanted.extend(game.path().is_dir().then(|| format!("a game of {kind}")));
    }
    for (kind, body) in rows.concat() {
        held.insert(format!("a game of {kind}"));
        let body: Value = serde_json::from_str(&body).unwrap();
        for entry in body["entries"].as_array().unwrap() {
            let name = |(word, _): (String, Value)| format!("`{word}` in {kind}");
            let written = rewrite(&kind, entry.clone()).unwrap();
            wanted.extend(words(&written).into_iter().map(name));
            held.extend(words(entry).into_iter().map(name));
            for (word, changed) in words(entry) {
                let error = rewrite(&kind, changed).err().map(|error| error.to_string());
                let error = error.unwrap_or_default();
                if let Some(variants) = error.strip_prefix("unknown variant `?`, expected ") {
                    let name = |variant: &str| format!("`{variant}`, which is {variants}");
                    wanted.extend(variants.split('`').skip(1).step_by(2).map(name));
                    held.insert(name(&word));
                }
            }
        }
    }
    let is_found = |name: &String| name.starts_with("`no-capture`, which is");
    assert!(wanted.iter().any(is_found), "serde has changed its words");
    let missing: Vec<&str> = wanted.difference(&held).map(String::as_str).collect();
    let missing = missing.join("\n");
    assert!(
        missing.is_empty(),
        "No fixture holds:\n{missing}\n{HOW_TO_ADD}"
    );
}
