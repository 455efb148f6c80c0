//! Real records from other collections.

use std::fs;

use encoding_rs::{BIG5, Encoding, GB18030, UTF_8};

use super::*;
use crate::games::xiangqi::Notation;

fn shared(path: &str) -> Vec<u8> {
    fs::read(format!("../shared/xiangqi/{path}")).unwrap()
}

/// A table's rows, without its head.
fn rows(path: &str) -> Vec<Vec<String>> {
    let table = String::from_utf8(shared(path)).unwrap();
    let cells = |row: &str| row.split('\t').map(str::to_owned).collect();
    let rows: Vec<_> = table.lines().skip(1).map(cells).collect();
    assert!(!rows.is_empty());
    rows
}

/// The plies of the main line, the position at its end, and the moves, leaves and comments in all.
fn figures(record: &Record) -> [String; 5] {
    let tree = &record.tree;
    let end = tree.line(Tree::START).last().unwrap();
    let count =
        |is_counted: &dyn Fn(&usize) -> bool| tree.branch(Tree::START).filter(is_counted).count();
    [
        tree.depth(end).to_string(),
        tree.position(end).fen().split(" -").next().unwrap().into(),
        tree.moves().to_string(),
        count(&|&node| node > 0 && tree.children(node).is_empty()).to_string(),
        count(&|&node| !tree.annotation(node).comment.is_empty()).to_string(),
    ]
}

fn assert_survives_export(record: &Record) {
    for notation in Notation::ALL {
        let again = super::record(&write_pgn(record, notation));
        assert!(again.tree == record.tree && again.tags == record.tags);
    }
}

/// The same record as people really save it.
fn saved_again(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let each_line = |change: &dyn Fn(&str) -> String| {
        let lines: Vec<String> = text.lines().map(change).collect();
        lines.join("\n")
    };
    let recased = |change: fn(&str) -> String| {
        each_line(&|line| match line.contains("FEN") {
            true => line.to_owned(),
            false => change(line),
        })
    };
    let is_number =
        |word: &str| word.trim_matches(['!', '.']).parse::<u8>().is_ok() && word.ends_with('.');
    let unnumbered = each_line(&|line| {
        let words: Vec<&str> = line.split(' ').filter(|word| !is_number(word)).collect();
        words.join(" ")
    });
    let texts = [
        ("CRLF", text.replace('\n', "\r\n")),
        ("CR", text.replace('\n', "\r")),
        ("a byte-order mark", format!("\u{feff}{text}")),
        (
            "blank lines",
            format!("\n\n{}", text.replace('\n', " \n\n")),
        ),
        ("indented", each_line(&|line| format!("\t{line}"))),
        ("a title", format!("Round 3, board 1 (2024)\n{text}")),
        ("a Chinese title", format!("第1局 中炮对屏风马\n\n{text}")),
        ("upper case", recased(str::to_uppercase)),
        ("lower case", recased(str::to_lowercase)),
        ("no move numbers", unnumbered),
    ];
    let mut files: Vec<_> = texts.map(|(name, text)| (name, text.into_bytes())).into();
    files.push(("GB18030", GB18030.encode(text).0.into()));
    // With no Chinese character in it, Big5 cannot be told from other encodings.
    if let (bytes, _, false) = BIG5.encode(text)
        && text.contains(|c| matches!(c, '一'..='龥'))
    {
        files.push(("Big5", bytes.into()));
    }
    for text in [text, &format!("\u{feff}{text}")] {
        files.push(("UTF-16LE", utf16(text, u16::to_le_bytes)));
        files.push(("UTF-16BE", utf16(text, u16::to_be_bytes)));
    }
    files
}

#[test]
#[ignore = "reads ../shared"]
fn every_sample_gives_what_is_expected_however_it_is_saved() {
    for row in rows("records/expected.tsv") {
        let bytes = shared(&format!("records/{}", row[0]));
        let mut files = Vec::new();
        if row[1] != "binary" {
            let encoding = Encoding::for_label(row[1].as_bytes()).unwrap_or(UTF_8);
            files = saved_again(&encoding.decode(&bytes).0.replace('\r', ""));
        }
        files.push(("unchanged", bytes.clone()));
        for (change, bytes) in files {
            let case = format!("{}, {change}", row[0]);
            let record = read(&bytes).unwrap_or_else(|e| panic!("{case}: {e}"));
            assert_eq!(figures(&record)[..2], row[3..5], "{case}");
            assert_eq!(all(&bytes).len().to_string(), row[5], "{case}");
        }
        for record in all(&bytes) {
            assert_survives_export(&record.unwrap());
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_variation_and_comment_is_kept() {
    for row in rows("records/trees.tsv") {
        let record = read(&shared(&format!("records/{}", row[0]))).unwrap();
        assert_eq!(figures(&record)[2..], row[2..5], "{}", row[0]);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_game_of_ccbridge_is_read_whole() {
    let games = rows("ccbridge/games.tsv");
    for file in rows("ccbridge/expected.tsv") {
        let records = all(&shared(&format!("ccbridge/{}", file[0])));
        assert_eq!(records.len().to_string(), file[1]);
        for (record, row) in records
            .iter()
            .zip(games.iter().filter(|row| row[0] == file[0]))
        {
            let record = record.as_ref().unwrap();
            assert_eq!(record.tag("Title").unwrap_or_default(), row[2].trim());
            let mut expected = row[3..8].to_vec();
            // Two of this file's variations go on after a move that leaves the general in check.
            if row[0] == "v1-variations.cbr" {
                assert_eq!(record.cuts.len(), 2);
                expected[2] = "15242".into();
            }
            assert_eq!(figures(record), expected[..], "{row:?}");
            assert_survives_export(record);
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn vietnamese_samples_are_read_however_they_are_saved() {
    for row in rows("vietnamese/expected.tsv") {
        let text = String::from_utf8(shared(&format!("vietnamese/{}", row[0]))).unwrap();
        for (change, bytes) in saved_again(&text).iter().filter(|it| it.0 != "GB18030") {
            let moves = read(bytes).map(|record| iccs(&record));
            assert_eq!(moves.as_ref(), Ok(&row[3]), "{}, {change}", row[0]);
        }
    }
}
