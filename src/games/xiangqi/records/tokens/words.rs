//! Move numbers, moves and results, which real records run together in every way.

use super::token::{Kind, judgement};
use crate::games::xiangqi::{
    notation::{fold, scan},
    records::tags,
    tree::Mark,
};

const CHINESE_MOVE_BYTES: usize = "炮二平五".len();

/// Words that say nothing about the moves: checks, and the framing of engine commands.
const PASSED_OVER: [&str; 10] = [
    "+", "#", "position", "startpos", "fen", "fen:", "moves", "moves:", "<br>", "<br/>",
];

pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(fold(c), ',' | '、' | '。' | '|' | '"' | '\u{200b}')
}

fn is_word_end(rest: &str) -> bool {
    let ends_word = |c| is_separator(c) || matches!(fold(c), '(' | ')' | '{' | '}' | ';');
    rest.chars().next().is_none_or(ends_word) || rest.starts_with("/*")
}

pub fn first_word(text: &str) -> (&str, &str) {
    let end = text
        .char_indices()
        .find(|&(at, _)| is_word_end(&text[at..]));
    text.split_at(end.map_or(text.len(), |(at, _)| at))
}

/// `12.` or `炮二平五` before a space or a line end, with its text and what follows. Large
/// collections hold little else, and this finds it far sooner than [`split`] would.
pub fn plain(text: &str) -> Option<(Kind<'_>, &str, &str)> {
    let mut bytes = text.bytes().take(CHINESE_MOVE_BYTES + 1);
    let (word, rest) = text.split_at(bytes.position(|byte| matches!(byte, b' ' | b'\n'))?);
    let is_wide = || word.chars().all(|c| c.len_utf8() == 3);
    let kind = match word.strip_suffix('.') {
        Some(digits) if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            Kind::Number(digits.parse::<u32>().ok()? as usize)
        }
        None if word.len() == CHINESE_MOVE_BYTES && is_wide() => {
            Kind::Move(scan(word).filter(|(_, after)| after.is_empty())?.0)
        }
        _ => return None,
    };
    Some((kind, word, rest))
}

/// The tokens of the word that `text` starts with, and the text after it.
pub fn split(text: &str) -> (Vec<(Kind<'_>, &str)>, &str) {
    let (word, after) = first_word(text);
    if let Some(score) = tags::score(word) {
        return (vec![(Kind::Result(Some(score)), word)], after);
    }
    if word == "*" || word == "＊" {
        return (vec![(Kind::Result(None), word)], after);
    }
    if let Some(mark) = symbol(word) {
        return (vec![(Kind::Mark(mark), word)], after);
    }
    if is_passed_over(word) {
        return (Vec::new(), after);
    }
    let mut tokens = Vec::new();
    let mut rest = text;
    // Where the last move or its number began: what is at fault if the word goes wrong.
    let mut suspect = (0, text);
    loop {
        rest = take_marks(rest, &mut tokens);
        if is_word_end(rest) {
            return (tokens, rest);
        }
        let Some((kind, after)) = piece(rest, tokens.is_empty()) else {
            tokens.truncate(suspect.0);
            let (word, after) = first_word(suspect.1);
            tokens.push((Kind::Word, word));
            return (tokens, after);
        };
        suspect = match kind {
            Kind::Move(_) => (tokens.len(), rest),
            _ => (tokens.len() + 1, after),
        };
        tokens.push((kind, &rest[..rest.len() - after.len()]));
        rest = after;
    }
}

/// A judgement of the position, such as `+=`.
fn symbol(word: &str) -> Option<Mark> {
    if word.starts_with(char::is_alphanumeric) {
        return None;
    }
    Mark::from_symbol(match word {
        "+/=" | "⩲" => "+=",
        "=/+" | "⩱" => "=+",
        "+/-" => "±",
        "-/+" => "∓",
        _ => word,
    })
}

fn is_passed_over(word: &str) -> bool {
    let is_stroke = |c| matches!(fold(c), '=' | '-' | '_' | '*' | '~' | '`' | '#' | '─' | '━');
    let is_rule = word.chars().all(is_stroke) && word.chars().count() > 2;
    // A move number may repeat without its dot after a comment.
    let is_digit = |c| fold(c).is_ascii_digit();
    let is_bare_number = word.chars().all(is_digit) && word.chars().count() <= 3;
    is_rule
        || is_bare_number
        || PASSED_OVER
            .iter()
            .any(|known| known.eq_ignore_ascii_case(word))
}

/// Takes `!`, `?!` and `$14`, and skips the `*` or `①` that points to a comment.
fn take_marks<'a>(text: &'a str, tokens: &mut Vec<(Kind<'a>, &'a str)>) -> &'a str {
    let mut rest = text;
    for _ in 0..2 {
        rest = rest
            .strip_prefix(|c| matches!(fold(c), '!' | '?' | '*' | '①'..='⑳'))
            .unwrap_or(rest);
    }
    let signs = &text[..text.len() - rest.len()];
    tokens.extend(judgement(signs).map(|mark| (Kind::Mark(mark), signs)));
    while let Some(glyph) = rest.strip_prefix('$') {
        let after = glyph.trim_start_matches(|c: char| c.is_ascii_digit());
        let text = &rest[..rest.len() - after.len()];
        let number = text[1..].parse().ok().filter(|&number| number > 0);
        tokens.extend(number.map(|number| (Kind::Mark(Mark(number)), text)));
        rest = after;
    }
    rest
}

fn piece(text: &str, starts_word: bool) -> Option<(Kind<'_>, &str)> {
    let number = number(text, starts_word);
    // `12.5` is a pawn's move, but `12.15+1` is move 12.
    if let Some((_, after)) = number
        && (after.starts_with(' ') && text.starts_with(|c: char| c.is_ascii_digit())
            || scan(after).is_some())
    {
        return number;
    }
    if let Some((written, after)) = scan(text) {
        return Some((Kind::Move(written), after));
    }
    for result in ["1-0", "0-1", "1/2-1/2"] {
        if let Some(after) = text.strip_prefix(result) {
            return Some((Kind::Result(tags::score(result)), after));
        }
    }
    number.or_else(|| {
        let after = text.trim_start_matches(|c| matches!(fold(c), '.' | '…' | '⋯'));
        (after.len() < text.len()).then_some((Kind::Ellipsis, after))
    })
}

/// `12.`, or `12` at the start of a word and right before a move.
fn number(text: &str, starts_word: bool) -> Option<(Kind<'_>, &str)> {
    let mut value = 0u32;
    let mut rest = text;
    while let Some(c) = rest.chars().next()
        && let Some(digit) = fold(c).to_digit(10)
    {
        value = value.checked_mul(10)?.checked_add(digit)?;
        rest = &rest[c.len_utf8()..];
    }
    let after = match rest.strip_prefix(|c| matches!(fold(c), '.' | ':' | '、')) {
        Some(after) => after,
        None if starts_word && (scan(rest).is_some() || rest.starts_with('…')) => rest,
        None => return None,
    };
    (rest.len() < text.len()).then_some((Kind::Number(value as usize), after))
}
