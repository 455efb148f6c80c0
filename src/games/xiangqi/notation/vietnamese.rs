//! Vietnamese moves: `P2-5`, or in words, `Pháo 2 bình 5`. They have the four fields of WXF.

use arrayvec::{ArrayString, ArrayVec};
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use super::{
    characters::{fold, is_space},
    relative::{Direction, Place, Relative},
};
use crate::games::xiangqi::Role;

/// The letters in `Tướng trước thoái 1`, with room to spare.
const LONGEST_MOVE: usize = 20;

// Words are matched without their accents, which many leave out. Where one begins another, the
// longer comes first.
const PIECE_WORDS: [(&str, Role); 10] = [
    ("tuong", Role::Elephant),
    ("voi", Role::Elephant),
    ("si", Role::Advisor),
    ("sy", Role::Advisor),
    ("ma", Role::Horse),
    ("xe", Role::Rook),
    ("phao", Role::Cannon),
    ("binh", Role::Pawn),
    ("tot", Role::Pawn),
    ("chot", Role::Pawn),
];
const PIECE_LETTERS: [(&str, Role); 9] = [
    ("tg", Role::King),
    ("t", Role::Elephant),
    ("v", Role::Elephant),
    ("s", Role::Advisor),
    ("m", Role::Horse),
    ("x", Role::Rook),
    ("p", Role::Cannon),
    ("b", Role::Pawn),
    ("c", Role::Pawn),
];
const PLACE_WORDS: [(&str, Place); 3] = [
    ("truoc", Place::Front),
    ("giua", Place::Middle),
    ("sau", Place::Rear),
];
const PLACE_LETTERS: [(&str, Place); 3] = [
    ("t", Place::Front),
    ("g", Place::Middle),
    ("s", Place::Rear),
];
const DIRECTIONS: [(&str, Direction); 8] = [
    (".", Direction::Forward),
    ("/", Direction::Back),
    ("-", Direction::Sideways),
    ("tan", Direction::Forward),
    ("tien", Direction::Forward),
    ("thoai", Direction::Back),
    ("lui", Direction::Back),
    ("binh", Direction::Sideways),
];

/// The move in letters that `chars` start with, and how many of them it takes.
pub fn in_letters(chars: &[char]) -> Option<(Relative, usize)> {
    let mut plain = ArrayString::<LONGEST_MOVE>::new();
    for c in chars.iter().take_while(|c| c.is_ascii()).take(LONGEST_MOVE) {
        plain.push(c.to_ascii_lowercase());
    }
    fields(&plain, &PIECE_LETTERS, &PLACE_LETTERS)
}

/// The move in words that `text` starts with, and how many bytes it takes.
pub fn in_words(text: &str) -> Option<(Relative, usize)> {
    let mut opening = text.chars();
    if !opening.next()?.is_ascii_alphabetic() || !opening.next()?.is_alphabetic() {
        return None;
    }
    let mut plain = ArrayString::<LONGEST_MOVE>::new();
    let mut ends = ArrayVec::<usize, LONGEST_MOVE>::new();
    let chars = text.char_indices().take(3 * LONGEST_MOVE);
    let kept = chars.filter(|&(_, c)| !is_space(c) && !is_combining_mark(c));
    for (at, c) in kept.take(LONGEST_MOVE) {
        let mut base = None;
        decompose_canonical(fold(c), |part| base = base.or(Some(part)));
        plain.push(
            base.filter(char::is_ascii)
                .unwrap_or('?')
                .to_ascii_lowercase(),
        );
        ends.push(at + c.len_utf8());
    }
    let (mut relative, length) = fields(&plain, &PIECE_WORDS, &PLACE_WORDS)?;
    if relative.is_sideways_elephant() {
        relative.role = Role::King;
    }
    Some((relative, ends[length - 1]))
}

fn fields(
    text: &str,
    pieces: &[(&str, Role)],
    places: &[(&str, Place)],
) -> Option<(Relative, usize)> {
    let mut rest = text;
    let role = take(&mut rest, pieces)?;
    // Stacked pawns on two files are `Bt7` or `B7t`.
    let place = take(&mut rest, places);
    let file = digit(&mut rest);
    let direction = take(&mut rest, &DIRECTIONS);
    let place = place.or_else(|| direction.is_none().then(|| take(&mut rest, places))?);
    let direction = direction.or_else(|| take(&mut rest, &DIRECTIONS))?;
    let number = digit(&mut rest)?;
    // Without accents the general and the elephant have one name, but never the same move.
    let is_general = role == Role::Elephant
        && direction != Direction::Sideways
        && matches!((file, number), (Some(4..=6), 1));
    let relative = Relative {
        role: if is_general { Role::King } else { role },
        place,
        file,
        direction,
        number,
    };
    let is_named = place.is_some() || file.is_some() || role == Role::King;
    is_named.then_some((relative, text.len() - rest.len()))
}

fn take<T: Copy>(text: &mut &str, names: &[(&str, T)]) -> Option<T> {
    let &(name, value) = names.iter().find(|(name, _)| text.starts_with(name))?;
    *text = &text[name.len()..];
    Some(value)
}

fn digit(text: &mut &str) -> Option<u8> {
    let digit = text
        .bytes()
        .next()
        .filter(|byte| matches!(byte, b'1'..=b'9'))?;
    *text = &text[1..];
    Some(digit - b'0')
}
