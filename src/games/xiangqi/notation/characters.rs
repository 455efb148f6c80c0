//! Characters that are typed in more than one way.

/// Turns full-width forms and typographic dashes into plain ASCII.
pub fn fold(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
        '\u{2010}'..='\u{2015}' | '−' | '→' => '-',
        _ => c,
    }
}

pub fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\u{3000}' | '\u{a0}')
}
