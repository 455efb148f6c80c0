//! An account's name, in any script.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::sessions::mask;

pub const LONGEST_NAME: usize = 40;
const PUNCTUATION: &str = " -_.'’·・\u{200c}\u{200d}";

pub struct AccountName {
    pub shown: String,
    pub(super) key: String,
}

impl AccountName {
    /// Takes letters and digits, with spaces and a little punctuation after the first.
    pub fn parse(typed: &str) -> Option<AccountName> {
        let shown = Vec::from_iter(typed.split_whitespace()).join(" ");
        let shown: String = shown.nfc().collect();
        let key = name_key(&shown);
        let is_allowed = |letter: char| {
            letter.is_alphanumeric() || is_combining_mark(letter) || PUNCTUATION.contains(letter)
        };
        let is_good = key.starts_with(char::is_alphanumeric)
            && shown.nfkc().all(is_allowed)
            && shown.chars().count() <= LONGEST_NAME
            && mask(&shown, []) == shown;
        is_good.then_some(AccountName { shown, key })
    }
}

/// Equal for names that differ only in case, in width, or in what cannot be seen.
pub fn name_key(name: &str) -> String {
    // By way of upper case, so that ß meets ss, and ς meets σ.
    let folded = String::from_iter(name.nfkc())
        .to_lowercase()
        .to_uppercase()
        .to_lowercase();
    let key: String = folded
        .nfkc()
        .filter(|&letter| !is_invisible(letter))
        .collect();
    Vec::from_iter(key.split_whitespace()).join(" ")
}

/// Joiners, fillers, marks of direction and variation selectors.
fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}'
        | '\u{200b}'..='\u{200f}' | '\u{ad}' | '\u{2060}' | '\u{feff}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(name: &str) -> Option<String> {
        AccountName::parse(name).map(|name| name.key)
    }

    #[test]
    fn names_that_differ_in_case_width_or_nothing_visible_are_one() {
        for (one, other) in [
            ("Lin Mei", " ｌｉｎ\u{3000} ＭＥＩ"),
            ("Straße", "STRAẞE"),
            ("Οδυσσέας", "ΟΔΥΣΣΈΑΣ"),
            ("Nguyễn", "NGUYE\u{302}\u{303}N"),
            ("ガク", "ｶﾞｸ"),
            ("胡荣华", "胡\u{fe00}荣华\u{3164}"),
            ("दीपा", "दीपा\u{200d}"),
        ] {
            assert!(key(one).is_some(), "{one}");
            assert_eq!(key(one), key(other));
        }
        assert_ne!(key("Nguyễn"), key("Nguyen"));
    }

    #[test]
    fn a_name_is_letters_and_digits() {
        for name in [
            "",
            " ",
            "\u{3164}",
            "..",
            "a/b",
            "<b>",
            "a\0",
            "a\u{202e}b",
            "a ✓",
            &"a".repeat(41),
        ] {
            assert_eq!(key(name), None, "{name}");
        }
    }
}
