//! The ways in which a text states a fact about a game.

use super::words;
use crate::games::xiangqi::{
    notation::{fold, scan},
    records::tags,
};

/// A name, its value, and the text after them.
type Fact<'a> = (&'a str, &'a str, &'a str);

const SPACES: [char; 4] = [' ', '\t', '\u{a0}', '\u{3000}'];
const QUOTES: [char; 3] = ['"', '“', '”'];
const LONGEST_NAME: usize = 40;
/// The slashes of a FEN that may be mistyped, and something between them.
const SHORTEST_BOARD: usize = 11;
const EPD_OPCODES: [&str; 12] = [
    "acd", "acn", "am", "bm", "c0", "ce", "dm", "fmvn", "hmvc", "id", "pv", "sm",
];

/// `[Red "Lü Qin"]`. Real files leave quotes unescaped, curl them, or have none.
pub fn bracketed(text: &str) -> Option<Fact<'_>> {
    let inside = text.strip_prefix(['[', '［'])?.trim_start_matches(' ');
    let (name, rest) = name(inside)?;
    let rest = rest.trim_start_matches(SPACES);
    let mut chars = rest.chars();
    let closer = match chars.next()? {
        '“' => '”',
        quote @ ('"' | '＂' | '\'') => quote,
        _ => {
            tags::known(name)?;
            let (value, after) = rest.split_at(rest.find([']', '\n']).unwrap_or(rest.len()));
            return Some((name, value, after.strip_prefix(']').unwrap_or(after)));
        }
    };
    let inside = chars.as_str();
    let mut is_escaped = false;
    for (at, c) in inside.char_indices().take_while(|&(_, c)| c != '\n') {
        if c == closer && !is_escaped {
            let after = inside[at + c.len_utf8()..].trim_start_matches(' ');
            if let Some(rest) = after.strip_prefix([']', '］']) {
                return Some((name, &inside[..at], rest));
            }
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    let (line, _) = rest_of_line(inside);
    let (value, rest) = inside.split_at(line.rfind(']').map_or(line.len(), |at| at + 1));
    Some((name, value.trim_end_matches([']', ' ', closer]), rest))
}

/// `红方: 吕钦`, or in a WXF file `RED  Lü Qin ; 2600 ;;`.
pub fn line(text: &str, is_wxf_header: bool) -> Option<Fact<'_>> {
    let (name, after) = name(text)?;
    let known = tags::known(name)?;
    let (value, _) = rest_of_line(after);
    let mut starts = value.match_indices(['S', 's']).map(|(at, _)| at);
    let moves = starts.find(|&at| start_of_wxf_moves(&value[at..]).is_some());
    let (value, rest) = after.split_at(moves.unwrap_or(value.len()));
    if known == "FEN" {
        // Moves may follow on the same line.
        let value = value.trim_start_matches([':', '：']).trim_start();
        let found = fen(&text[text.len() - rest.len() - value.len()..]);
        return found.or(Some((name, value, rest)).filter(|_| value.contains('/')));
    }
    if let Some(value) = value.trim_start().strip_prefix([':', '：']) {
        // `Red: h2e2` is a move rather than a name.
        let is_move = matches!(known, "Red" | "Black")
            && scan(value.trim()).is_some_and(|(written, _)| !written.is_algebraic());
        return (!is_move).then_some((name, value, rest));
    }
    let opens_header = known == "Format" && value.trim().eq_ignore_ascii_case("WXF");
    let is_keyword = is_wxf_header || name.chars().all(|c| c.is_ascii_uppercase());
    let value = match known {
        "Red" | "Black" => value.split(';').next()?,
        _ => value,
    };
    (opens_header || is_keyword).then_some((name, value, rest))
}

/// A FEN on its own or after a label, with as many of its fields as follow.
pub fn fen(text: &str) -> Option<Fact<'_>> {
    let (word, _) = words::first_word(text);
    if word.len() < SHORTEST_BOARD {
        return None;
    }
    let board = word.rsplit([':', '：']).next()?;
    if board.matches('/').count() < 6 || board.contains("//") || board.contains(['.', '=']) {
        return None;
    }
    let start = word.len() - board.len();
    let mut rest = &text[word.len()..];
    let mut counters = 0;
    loop {
        let (field, after) = words::first_word(rest.trim_start_matches(SPACES));
        let is_counter = field.bytes().all(|byte| byte.is_ascii_digit());
        counters += usize::from(is_counter);
        let is_sign = (field.len() == 1 && field != "*") || field.chars().map(fold).eq(['-']);
        let belongs = is_counter || field == "[]" || is_sign;
        if field.is_empty() || counters > 2 || !belongs {
            return Some(("FEN", &text[start..text.len() - rest.len()], rest));
        }
        rest = after;
    }
}

/// Whether the text after a FEN is the operations of an EPD line: `bm a1d1; id "mate in 1";`.
pub fn starts_operations(text: &str) -> bool {
    let (opcode, _) = words::first_word(text.trim_start_matches(SPACES));
    let is_closed = || rest_of_line(text).0.contains(';');
    // `c0` may also be a pawn's move.
    EPD_OPCODES.contains(&opcode) && (opcode != "c0" || is_closed())
}

/// The next of them on this line. `id` is the title.
pub fn operation(text: &str) -> Option<Fact<'_>> {
    let (opcode, rest) = name(text.trim_start_matches(SPACES))?;
    let mut is_quoted = false;
    let end = rest.find(|c| {
        is_quoted ^= QUOTES.contains(&c);
        c == '\n' || (c == ';' && !is_quoted)
    });
    let (value, rest) = rest.split_at(end.unwrap_or(rest.len()));
    if !rest.starts_with(';') && !EPD_OPCODES.contains(&opcode) {
        return None;
    }
    let name = if opcode == "id" { "Title" } else { opcode };
    Some((
        name,
        value.trim().trim_matches(QUOTES),
        rest.strip_prefix(';').unwrap_or(rest),
    ))
}

/// The text after `START{`.
pub fn start_of_wxf_moves(text: &str) -> Option<&str> {
    keyword(text, "START")?
        .trim_start_matches([' ', '\t'])
        .strip_prefix('{')
}

/// The text after a keyword in any case.
pub fn keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(keyword.len())?;
    start.eq_ignore_ascii_case(keyword).then_some(rest)
}

/// Splits before the next line end.
pub fn rest_of_line(text: &str) -> (&str, &str) {
    text.split_at(text.find('\n').unwrap_or(text.len()))
}

fn name(text: &str) -> Option<(&str, &str)> {
    let mut chars = text.char_indices().take(LONGEST_NAME);
    let (end, _) = chars.find(|&(_, c)| !tags::is_name_char(fold(c)))?;
    text.starts_with(char::is_alphabetic)
        .then(|| text.split_at(end))
}
