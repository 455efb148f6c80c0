//! HTML character references, as in records cut from web pages.
//!
//! PGN has no way to put a brace in a comment or a line end in a name, so exports use them too.

use std::fmt::Write;

const NAMED: [(&str, char); 5] = [
    ("amp", '&'),
    ("lt", '<'),
    ("gt", '>'),
    ("quot", '"'),
    ("nbsp", ' '),
];

/// Trims the text, and resolves its references.
pub fn decode(text: &str) -> String {
    let mut pieces = text.trim().split('&');
    let mut plain = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (c, rest) = reference(piece).unwrap_or(('&', piece));
        plain.push(c);
        plain.push_str(rest);
    }
    plain
}

/// Writes text so that [`decode`] gives it back, with no `is_reserved` character left in it.
pub fn encode(text: &str, is_reserved: impl Fn(char) -> bool) -> String {
    let mut encoded = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let rest = &text[at + c.len_utf8()..];
        let would_be_lost = match c {
            '&' => reference(rest).is_some(),
            _ if c.is_whitespace() && (at == 0 || rest.is_empty()) => true,
            '\n' | '\t' => false,
            _ => c.is_control() || matches!(c, '\u{2028}' | '\u{feff}'),
        };
        if would_be_lost || is_reserved(c) {
            let _ = write!(encoded, "&#{};", u32::from(c));
        } else {
            encoded.push(c);
        }
    }
    encoded
}

/// The character that the text after an `&` names, and what follows the `;`.
fn reference(text: &str) -> Option<(char, &str)> {
    let end = text
        .bytes()
        .take("#1114111;".len())
        .position(|byte| byte == b';')?;
    let (name, rest) = (&text[..end], &text[end + 1..]);
    let Some(number) = name.strip_prefix('#') else {
        let (_, c) = NAMED.iter().find(|named| named.0 == name)?;
        return Some((*c, rest));
    };
    let code = match number.strip_prefix(['x', 'X']) {
        Some(hex) => u32::from_str_radix(hex, 16),
        None => number.parse(),
    };
    Some((char::from_u32(code.ok()?)?, rest))
}
