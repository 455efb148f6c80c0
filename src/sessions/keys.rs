//! The secrets: a game's keys, a seat's key and a browser's cookie.

use std::sync::Arc;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Lower case without look-alikes, so that a link can be read aloud.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
/// One letter for the kind, then 125 random bits.
const LENGTH: usize = 26;
const MASK: &str = "•••";

pub(super) const PLAY: char = 'p';
pub(super) const WATCH: char = 'w';
pub(super) const SEAT: char = 's';
const COOKIE: char = 'b';
const SECRET: char = 'x';

/// Which of its two keys a game was opened with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Access {
    Play,
    Watch,
}

impl Access {
    /// The one of a game's two keys that goes with this access.
    pub fn pick<'a>(self, play_key: &'a str, watch_key: &'a str) -> &'a str {
        match self {
            Access::Play => play_key,
            Access::Watch => watch_key,
        }
    }
}

/// A contest logs these before it starts their game.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Keys {
    pub play_key: String,
    pub watch_key: String,
}

impl Keys {
    pub fn random() -> Keys {
        Keys {
            play_key: new(PLAY),
            watch_key: new(WATCH),
        }
    }
}

pub fn new_seat_key() -> String {
    new(SEAT)
}

pub(super) fn new(kind: char) -> String {
    let mut rng = rand::rng();
    let random = (1..LENGTH).map(|_| char::from(ALPHABET[rng.random_range(..ALPHABET.len())]));
    std::iter::once(kind).chain(random).collect()
}

pub fn new_secret() -> String {
    new(SECRET)
}

/// The key in a seat's link, which changes with the secret of the seat's account.
pub(super) fn seat_link(key: &str, secret: &str) -> String {
    match secret {
        "" => key.into(),
        _ => std::iter::once(SEAT)
            .chain(hash(&[key, secret].concat()).skip(1))
            .collect(),
    }
}

fn hash(text: &str) -> impl Iterator<Item = char> + use<> {
    let bytes = Sha256::digest(text).into_iter().take(LENGTH);
    bytes.map(|byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()]))
}

pub(super) fn is_key(text: &str) -> bool {
    let is_letter = |byte| {
        matches!(byte, b'0'..=b'9' | b'a'..=b'z') && !matches!(byte, b'i' | b'l' | b'o' | b'u')
    };
    text.len() == LENGTH && text.bytes().all(is_letter)
}

/// Hides the `known` keys wherever they stand, and any word shaped like a play or seat key.
pub fn mask<'a>(text: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let lower = text.to_ascii_lowercase();
    let shaped = (lower.split(|letter: char| !letter.is_ascii_alphanumeric()))
        .filter(|word| is_key(word) && word.starts_with([PLAY, SEAT]));
    let mut text = text.to_owned();
    let mut hide = |key: &str| {
        while let Some(at) = text.to_ascii_lowercase().find(key) {
            text.replace_range(at..at + key.len(), MASK);
        }
    };
    shaped.for_each(&mut hide);
    known.into_iter().for_each(hide);
    text
}

/// The hash of a browser's cookie. The cookie itself is never stored.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Browser(pub(super) Arc<str>);

impl Browser {
    pub fn new_cookie() -> (String, Browser) {
        let cookie = new(COOKIE);
        let browser = Browser::of(&cookie);
        (cookie, browser)
    }

    pub fn from_cookie(cookie: &str) -> Option<Browser> {
        is_key(cookie).then(|| Browser::of(cookie))
    }

    fn of(cookie: &str) -> Browser {
        Browser(String::from_iter(hash(cookie)).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn play_and_seat_keys_are_masked_and_watch_keys_are_not() {
        let (play, seat, watch) = (new(PLAY), new(SEAT), new(WATCH));
        let text = format!("看 /g/{play}/seat/{} or /g/{watch}", seat.to_uppercase());
        assert_eq!(mask(&text, []), format!("看 /g/•••/seat/••• or /g/{watch}"));
    }

    #[test]
    fn a_known_key_is_masked_inside_a_word() {
        let play = new(PLAY);
        assert_eq!(mask(&format!("%2F{play}x"), [play.as_str()]), "%2F•••x");
    }
}
