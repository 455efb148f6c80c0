//! Cutting users' text down to size, so that a page stays bounded.

use std::borrow::Cow;

/// What askama writes for each of these: `&#60;` and the like.
const ESCAPED: [char; 5] = ['<', '>', '&', '"', '\''];
const ESCAPE_BYTES: usize = 5;

/// As much of the text as takes that many bytes in a page.
pub fn clip(text: &str, most: usize) -> Cow<'_, str> {
    let mut bytes = 0;
    let past_the_end = text.find(|letter: char| {
        bytes += if ESCAPED.contains(&letter) {
            ESCAPE_BYTES
        } else {
            letter.len_utf8()
        };
        bytes > most
    });
    past_the_end.map_or(text.into(), |end| format!("{}…", &text[..end]).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_cut_by_its_size_in_a_page() {
        assert_eq!(clip("炮二平五", 12), "炮二平五");
        assert_eq!(clip("炮二平五", 11), "炮二平…");
        assert_eq!(clip("a<<b", 10), "a<…");
    }
}
