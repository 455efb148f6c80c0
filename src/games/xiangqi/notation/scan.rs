//! Finds the move at the start of a text, whatever its notation.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::{
    absolute::{Absolute, file_of},
    characters::{fold, is_space},
    relative::{Direction, Place, Relative},
    vietnamese,
    written::Written,
};
use crate::games::xiangqi::{Piece, Role};

/// The characters in `Ch10->h10`.
const LONGEST_MOVE: usize = 9;

/// The move that `text` starts with, and the text after it and its `!`, `?` or check marks.
pub fn scan(text: &str) -> Option<(Written, &str)> {
    let (written, length) = in_symbols(text).or_else(|| {
        let (relative, length) = vietnamese::in_words(text)?;
        Some((Written::Vietnamese(relative), length))
    })?;
    let is_mark = |c| matches!(fold(c), '!' | '?' | '#');
    let rest = text[length..].trim_start_matches(is_mark);
    // A plus sign is a check, unless it begins the next WXF move.
    let rest = match rest.strip_prefix('+') {
        Some(after) if !after.starts_with(char::is_alphanumeric) => {
            after.trim_start_matches(is_mark)
        }
        _ => rest,
    };
    Some((written, rest))
}

/// A move in which each character has a meaning, and how many bytes it takes.
fn in_symbols(text: &str) -> Option<(Written, usize)> {
    // Books space Chinese moves out: `马 8 进 7`.
    let mut opening = text.chars();
    let is_spaced = !fold(opening.next()?).is_ascii() && opening.next().is_some_and(is_space);
    let (mut chars, mut ends) = (ArrayVec::<char, LONGEST_MOVE>::new(), [0; LONGEST_MOVE]);
    let kept = text.char_indices().take(3 * LONGEST_MOVE);
    let gap = spaced_sign(text).unwrap_or_default();
    for (at, c) in kept
        .filter(|&(at, c)| !(is_space(c) && (is_spaced || gap.contains(&at))))
        .take(LONGEST_MOVE)
    {
        ends[chars.len()] = at + c.len_utf8();
        chars.push(fold(c));
    }
    let (written, length) = match (relative(&chars), vietnamese::in_letters(&chars)) {
        (Some((wxf, length)), Some((other, _))) => (Written::Either(wxf, other), length),
        (Some((relative, length)), None) => (Written::Relative(relative), length),
        (None, Some((relative, length))) => (Written::Vietnamese(relative), length),
        (None, None) => absolute(&chars)?,
    };
    Some((written, ends[length - 1]))
}

/// Where the sign and the spaces around it are, in a move such as `h2 - e2` or `C2 = 5`.
fn spaced_sign(text: &str) -> Option<Range<usize>> {
    let is_digit = |c| fold(c).is_ascii_digit();
    let rank = text.strip_prefix(|c| fold(c).is_ascii_alphabetic())?;
    let gap = rank.strip_prefix(is_digit)?;
    let gap = gap.strip_prefix('0').unwrap_or(gap);
    let sign = gap.strip_prefix(is_space).unwrap_or(gap);
    let after = sign.strip_prefix(|c| matches!(fold(c), '-' | '+' | '=' | 'x'))?;
    let after = after.strip_prefix('>').unwrap_or(after);
    // In `c4+ 5. Ra1` the sign is a check.
    let is_check = gap.starts_with('+');
    let after = after.strip_prefix(is_space).unwrap_or(after);
    (!is_check).then(|| text.len() - gap.len()..text.len() - after.len())
}

/// Whether a word that is no move looks like a slip in typing one, rather than like prose.
pub fn is_damaged_move(word: &str) -> bool {
    let chars: Vec<char> = word.chars().take(LONGEST_MOVE).map(fold).collect();
    if chars.iter().all(char::is_ascii) {
        let letters = chars.iter().filter(|c| c.is_ascii_alphabetic()).count();
        return (2..=6).contains(&chars.len())
            && (1..=3).contains(&letters)
            && chars.iter().any(char::is_ascii_digit);
    }
    let is_known = |c: char| {
        role(c).is_some() || number(c).is_some() || direction(c).is_some() || place(c).is_some()
    };
    let known = chars.iter().filter(|&&c| is_known(c)).count();
    let starts_well = |&c: &char| role(c).is_some() || matches!(c, '前' | '后' | '後');
    (2..=5).contains(&chars.len())
        && known >= (chars.len() - 1).max(2)
        && (chars.first().is_some_and(starts_well) || chars.len() == 4 || known == chars.len())
}

fn relative(chars: &[char]) -> Option<(Relative, usize)> {
    [3, 2].into_iter().find_map(|length| {
        let (role, place, file) = piece(chars.get(..length)?)?;
        let relative = Relative {
            role,
            place,
            file,
            direction: direction(*chars.get(length)?)?,
            number: number(*chars.get(length + 1)?)?,
        };
        Some((relative, length + 2))
    })
}

/// The kind, place and file of the piece to move.
fn piece(chars: &[char]) -> Option<(Role, Option<Place>, Option<u8>)> {
    let numbered = |c| number(c).filter(|&n| n <= 5).map(Place::Number);
    match *chars {
        // 前兵七
        [a, b, c] => Some((role(b)?, Some(place(a)?), Some(number(c)?))),
        [a, b] => match (role(a), role(b)) {
            // 炮二, C2
            (Some(role), _) if number(b).is_some() => Some((role, None, number(b))),
            // P., Pa
            (Some(Role::Pawn), _) if place(b).is_none() => {
                let place = match b {
                    '.' | '=' => Place::Middle,
                    _ => Place::Number(file_of(b).filter(|&n| n < 5)? + 1),
                };
                Some((Role::Pawn, Some(place), None))
            }
            // C+
            (Some(role), _) => Some((role, Some(place(b)?), None)),
            // 前兵, 三兵
            (None, Some(Role::Pawn)) => Some((Role::Pawn, Some(place(a).or(numbered(a))?), None)),
            // 前炮, +C
            (None, Some(role)) => Some((role, Some(place(a)?), None)),
            // 前七, 15
            (None, None) => Some((
                Role::Pawn,
                Some(place(a).or(numbered(a))?),
                Some(number(b)?),
            )),
        },
        _ => None,
    }
}

fn role(c: char) -> Option<Role> {
    Some(match c {
        '帅' | '帥' | '将' | '將' => Role::King,
        '仕' | '士' => Role::Advisor,
        '相' | '象' => Role::Elephant,
        '马' | '馬' | '傌' | '㐷' => Role::Horse,
        '车' | '車' | '俥' | '伡' => Role::Rook,
        '炮' | '砲' | '包' => Role::Cannon,
        '兵' | '卒' => Role::Pawn,
        _ => Piece::from_letter(c)?.role,
    })
}

fn place(c: char) -> Option<Place> {
    match c {
        '前' | '+' => Some(Place::Front),
        '中' => Some(Place::Middle),
        '后' | '後' | '-' => Some(Place::Rear),
        _ => None,
    }
}

fn direction(c: char) -> Option<Direction> {
    match c {
        '进' | '進' | '+' => Some(Direction::Forward),
        '退' | '-' => Some(Direction::Back),
        '平' | '=' | '.' => Some(Direction::Sideways),
        _ => None,
    }
}

pub const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// 1 to 9.
fn number(c: char) -> Option<u8> {
    match c {
        '1'..='9' => Some(c as u8 - b'0'),
        _ => Some(NUMERALS.iter().position(|&numeral| numeral == c)? as u8 + 1),
    }
}

/// Tries the forms from the fullest down: `Ch2e2`, `Che2`, `h2e2`, `Ce2`, `e4`.
fn absolute(chars: &[char]) -> Option<(Written, usize)> {
    const FORMS: [[bool; 3]; 5] = [
        [true, true, true],
        [true, true, false],
        [true, false, true],
        [true, false, false],
        [false, false, false],
    ];
    FORMS
        .into_iter()
        .find_map(|[has_letter, has_file, has_rank]| {
            let mut rest = chars;
            let is_letter = |&c: &char| Piece::from_letter(c).is_some() || file_of(c).is_some();
            let (mut letter, mut from_file, mut from_rank) = (None, None, None);
            if has_letter {
                letter = Some(rest.split_off_first().copied().filter(is_letter)?);
                if has_file {
                    from_file = Some(file_of(*rest.split_off_first()?)?);
                }
                if has_rank {
                    from_rank = Some(rank(&mut rest)?);
                }
                if let ['-', '>', after @ ..] | ['-' | 'x' | 'X' | ':', after @ ..] = rest {
                    rest = after;
                }
            }
            let absolute = Absolute {
                letter,
                from_file,
                from_rank,
                to_file: file_of(*rest.split_off_first()?)?,
                to_rank: rank(&mut rest)?,
            };
            Some((Written::Absolute(absolute), chars.len() - rest.len()))
        })
}

fn rank(chars: &mut &[char]) -> Option<u8> {
    if let ['1', '0', rest @ ..] = *chars {
        *chars = rest;
        return Some(10);
    }
    Some(chars.split_off_first()?.to_digit(10)? as u8)
}
