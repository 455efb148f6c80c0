//! Names as a search compares them: case, width and the form of a Chinese character do not matter.

use std::sync::LazyLock;

use hanconv::RawDictionary;
use rustc_hash::FxHashMap;

use crate::games::xiangqi::notation::fold;

static SIMPLIFIED: LazyLock<FxHashMap<char, char>> = LazyLock::new(|| {
    let pairs = RawDictionary::TSCharacters.iter();
    (pairs.filter_map(|(old, new)| old.chars().next().zip(new.chars().next()))).collect()
});

pub fn push_plain(plain: &mut String, text: &str) {
    for letter in text.chars().map(fold) {
        match letter {
            _ if letter.is_ascii() => plain.push(letter.to_ascii_lowercase()),
            '\u{3400}'.. => plain.push(*SIMPLIFIED.get(&letter).unwrap_or(&letter)),
            _ => plain.extend(letter.to_lowercase()),
        }
    }
}
