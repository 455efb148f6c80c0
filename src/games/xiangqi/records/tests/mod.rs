mod formats;
mod properties;
mod samples;
mod text;

use super::*;
use crate::games::xiangqi::{Move, Position, Side};

fn record(text: &str) -> Record {
    read(text.as_bytes(), 0)
        .unwrap_or_else(|error| panic!("{error} in {text}"))
        .record
}

fn refusal(text: &str) -> RecordError {
    read(text.as_bytes(), 0).expect_err(text)
}

fn iccs(record: &Record) -> String {
    let moves: Vec<String> = record.moves.iter().map(Move::to_string).collect();
    moves.join(" ")
}

fn comments(record: &Record) -> Vec<(usize, &str)> {
    record
        .comments
        .iter()
        .map(|(&ply, text)| (ply, text.as_str()))
        .collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}
