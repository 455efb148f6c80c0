//! Real records from other collections.

use std::fs;

use encoding_rs::{BIG5, Encoding, GB18030, UTF_8};

use super::*;
use crate::games::xiangqi::Notation;

const FOLDER: &str = "../shared/xiangqi/records";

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
    let table = fs::read_to_string(format!("{FOLDER}/expected.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split('\t').collect()).collect();
    assert!(rows.len() > 40);
    for row in &rows[1..] {
        let bytes = fs::read(format!("{FOLDER}/{}", row[0])).unwrap();
        let mut files = Vec::new();
        if row[1] != "binary" {
            let encoding = Encoding::for_label(row[1].as_bytes()).unwrap_or(UTF_8);
            files = saved_again(&encoding.decode(&bytes).0.replace('\r', ""));
        }
        files.push(("unchanged", bytes.clone()));
        for (change, bytes) in files {
            let case = format!("{}, {change}", row[0]);
            let Import { record, games } =
                read(&bytes, 0).unwrap_or_else(|e| panic!("{case}: {e}"));
            let end = (record.moves.iter()).fold(record.start, |position, &mv| position.after(mv));
            assert_eq!(record.moves.len().to_string(), row[3], "{case}");
            assert!(end.fen().starts_with(row[4]), "{case}");
            assert_eq!(games.len().to_string(), row[5], "{case}");
        }
        for pick in 0..list(&bytes).len() {
            let mut record = read(&bytes, pick).unwrap().record;
            record.variations = 0;
            for notation in Notation::ALL {
                assert_eq!(super::record(&write_pgn(&record, notation)), record);
            }
        }
    }
}
