//! Writes a record as PGN.

use html_escape::decode_html_entities;

use super::{Record, Score, tags};
use crate::games::xiangqi::{Notation, Position, Side, notation};

/// The record as PGN, one move to a line. [`read`](super::read) gives the same record back.
pub fn write_pgn(record: &Record, notation: Notation) -> String {
    let result = match record.result {
        Some(Score::RedWins) => "1-0",
        Some(Score::BlackWins) => "0-1",
        Some(Score::Draw) => "1/2-1/2",
        None => "*",
    };
    let mut pgn = tag("Game", "Chinese Chess");
    for (name, value) in &record.tags {
        let is_plain =
            name.starts_with(char::is_alphabetic) && name.chars().all(tags::is_name_char);
        if is_plain && !tags::is_structural(name) {
            pgn += &tag(name, value);
        }
    }
    pgn += &tag("Result", result);
    if record.start != Position::start() {
        pgn += &tag("FEN", &record.start.fen());
    }
    let format = match notation {
        Notation::Chinese => "Chinese",
        Notation::Wxf => "WXF",
        Notation::Iccs => "ICCS",
    };
    pgn += &tag("Format", format);
    format!("{pgn}{}\n{result}\n", moves(record, notation))
}

fn tag(name: &str, value: &str) -> String {
    let is_placeholder = tags::is_placeholder(value);
    let value = escape(value, |c| c == '\n' || is_placeholder);
    let value = value.replace('\\', "\\\\").replace('"', "\\\"");
    format!("[{name} \"{value}\"]\n")
}

/// PGN has no way to put a brace in a comment or a line end in a name, so they are written as
/// character references. All else stays as it is if it can, since other programs do not read those.
fn escape(text: &str, is_reserved: impl Fn(char) -> bool) -> String {
    let has_references = decode_html_entities(text) != text;
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let would_be_lost = match c {
            // No reference can name these.
            '\0'..='\u{8}' | '\u{b}' | '\u{e}'..='\u{1f}' => continue,
            '&' => has_references,
            _ if c.is_whitespace() && (at == 0 || at + c.len_utf8() == text.len()) => true,
            '\n' | '\t' => false,
            _ => c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}'),
        };
        if would_be_lost || is_reserved(c) {
            escaped += &format!("&#{};", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// Every line of the move text, each after a line end.
fn moves(record: &Record, notation: Notation) -> String {
    let comment = |plies| {
        let text = escape(record.comments.get(&plies)?, |c| matches!(c, '{' | '}'));
        Some(format!("\n{{{text}}}"))
    };
    let mut text = comment(0).unwrap_or_default();
    let mut position = record.start.clone();
    for (ply, &mv) in record.moves.iter().enumerate() {
        let number = position.move_number();
        if position.turn() == Side::Red {
            text += &format!("\n{number}.");
        } else if ply == 0 || record.comments.contains_key(&ply) {
            text += &format!("\n{number}...");
        }
        text.push(' ');
        text += &match notation {
            // The form that PGN readers expect: `H2-E2`.
            Notation::Iccs => format!("{}-{}", mv.from, mv.to).to_uppercase(),
            _ => notation::write(&position, mv, notation),
        };
        text.extend(comment(ply + 1));
        position.play_unchecked(mv);
    }
    text
}
