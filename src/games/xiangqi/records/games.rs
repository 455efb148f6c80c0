//! Tells a file's format, and goes through its games.

use std::mem;

use super::{
    Cause, Listing, MAX_BYTES, MAX_GAME_BYTES, MAX_GAMES, Place, Record, RecordError, ccbridge,
    dhtmlxq,
    draft::{Draft, Leading},
    error::excerpt,
    pfc, replay, text, xqf,
};
use crate::games::text::decode;

/// One game of a file, whether or not its moves can be read.
pub struct Game {
    draft: Draft,
    source: Vec<u8>,
}

impl Game {
    fn new(source: Vec<u8>, read: impl FnOnce(&[u8]) -> Draft) -> Game {
        let mut draft = read(&source[..source.len().min(MAX_GAME_BYTES)]);
        if source.len() > MAX_GAME_BYTES {
            draft.fault = Some(RecordError::of_file(Cause::GameTooLarge));
        }
        Game { draft, source }
    }

    /// A file that holds only this game.
    pub fn source(&self) -> &[u8] {
        &self.source
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        let mut tags = self.draft.tags.iter();
        Some(&tags.rfind(|tag| tag.0.eq_ignore_ascii_case(name))?.1)
    }

    pub fn listing(&self) -> Listing {
        let text = |value: Option<&str>| excerpt(value.unwrap_or_default());
        Listing {
            red: text(self.tag("Red")),
            black: text(self.tag("Black")),
            event: text(self.tag("Event").or(self.tag("Title"))),
            date: text(self.tag("Date")),
            result: self.draft.result,
        }
    }

    pub fn into_record(self) -> Result<Record, RecordError> {
        replay::record(self.draft)
    }
}

/// The games of a file, read one at a time. An error is about the whole file, and comes last.
pub struct Games {
    rest: Rest,
    count: usize,
}

enum Rest {
    Nothing,
    One(Vec<u8>, fn(&[u8]) -> Draft),
    Text(Text),
    Library(ccbridge::Library),
}

/// Refuses at once a file that is plainly past the limits.
pub fn games(bytes: &[u8]) -> Result<Games, RecordError> {
    if bytes.len() > MAX_BYTES {
        return Err(RecordError::of_file(Cause::TooLarge));
    }
    let rest = if xqf::is_xqf(bytes) {
        Rest::One(bytes.to_vec(), xqf::read)
    } else if ccbridge::is_record(bytes) {
        Rest::One(bytes.to_vec(), ccbridge::read_record)
    } else if ccbridge::is_library(bytes) {
        Rest::Library(ccbridge::Library::open(bytes)?)
    } else {
        let text = plain_text(bytes)?;
        match pfc::is_pfc(&text) {
            true => Rest::One(text.into_bytes(), pfc::read),
            false => Rest::Text(Text::new(text)?),
        }
    };
    Ok(Games { rest, count: 0 })
}

impl Games {
    /// How much has been read, and of how much.
    pub fn progress(&self) -> (usize, usize) {
        match &self.rest {
            Rest::Nothing => (1, 1),
            Rest::One(..) => (0, 1),
            Rest::Text(text) => (text.at, text.text.len()),
            Rest::Library(library) => (self.count, self.count + library.games_left()),
        }
    }

    fn next_game(&mut self) -> Result<Option<Game>, RecordError> {
        let is_first = self.count == 0;
        let game = match &mut self.rest {
            Rest::Nothing => return Ok(None),
            Rest::One(source, read) => is_first.then(|| Game::new(mem::take(source), *read)),
            Rest::Text(text) => text.next_game()?,
            Rest::Library(library) => library.next().map(|(source, read)| Game::new(source, read)),
        };
        match game {
            None if is_first => Err(RecordError::of_file(Cause::NoGame)),
            Some(_) if self.count == MAX_GAMES => Err(RecordError::of_file(Cause::TooManyGames)),
            game => Ok(game),
        }
    }
}

impl Iterator for Games {
    type Item = Result<Game, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = self.next_game().transpose();
        match game {
            Some(Ok(_)) => self.count += 1,
            _ => self.rest = Rest::Nothing,
        }
        game
    }
}

/// A text, and where its next game starts.
struct Text {
    text: String,
    is_dhtmlxq: bool,
    at: usize,
    line: usize,
}

impl Text {
    fn new(text: String) -> Result<Text, RecordError> {
        // A game has each of these once at most, and counting them is far quicker than reading.
        let mut counts = ["[Game ", "[Event ", "[Red ", "[Result ", "[FEN "].map(|tag| (tag, 0));
        for line in text.lines().filter(|line| line.starts_with('[')) {
            for (tag, count) in &mut counts {
                *count += usize::from(line.starts_with(*tag));
            }
        }
        if counts.iter().any(|&(_, count)| count > MAX_GAMES) {
            return Err(RecordError::of_file(Cause::TooManyGames));
        }
        Ok(Text {
            is_dhtmlxq: dhtmlxq::is_dhtmlxq(&text),
            text,
            at: 0,
            line: 1,
        })
    }

    fn next_game(&mut self) -> Result<Option<Game>, RecordError> {
        let (rest, is_first) = (&self.text[self.at..], self.at == 0);
        let window = &rest[..rest.floor_char_boundary(MAX_GAME_BYTES)];
        let Leading { draft, mut length } = match self.is_dhtmlxq {
            true => dhtmlxq::read(window, self.line),
            false => text::read(window, self.line, is_first),
        };
        let draft = if length == window.len() && length < rest.len() {
            length += (rest[length..].find("\n[")).map_or(rest.len() - length, |at| at + 1);
            let mut draft = draft.unwrap_or_default();
            let place = Place::Line(self.line);
            draft.fault = Some(RecordError::new(place, "", Cause::GameTooLarge));
            Some(draft)
        } else {
            draft
        };
        // Markup may show a FEN and keep its moves where we do not look.
        let is_whole = is_first && length == rest.len();
        if is_whole && !self.is_dhtmlxq && is_markup(rest) && !draft.iter().any(Draft::has_move) {
            return Err(RecordError::of_file(Cause::UnknownFormat));
        }
        if draft.is_none() && is_first {
            return Err(no_game(rest));
        }
        let source = &rest.as_bytes()[..length];
        self.at += length;
        self.line += source.iter().filter(|&&byte| byte == b'\n').count();
        let source = source.to_vec();
        Ok(draft.map(|draft| Game { draft, source }))
    }
}

fn plain_text(bytes: &[u8]) -> Result<String, RecordError> {
    // Old programs pad their files with these.
    const PADDING: [char; 2] = ['\0', '\u{1a}'];
    let mut text = decode(bytes);
    text.truncate(text.trim_end_matches(PADDING).len());
    // A text may hold a stray control character, but other files are full of them.
    let is_control = |byte: &u8| byte.is_ascii_control() && !matches!(byte, b'\t'..=b'\r');
    let controls = text.bytes().filter(is_control).count();
    if controls > 1 + text.chars().count() / 100 {
        return Err(RecordError::of_file(Cause::UnknownFormat));
    }
    if controls > 0 {
        text.retain(|c| !PADDING.contains(&c));
    }
    Ok(text)
}

fn is_markup(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.trim_end().ends_with('>')
}

fn no_game(text: &str) -> RecordError {
    let mut lines = text.lines().zip(1..);
    match lines.find(|(line, _)| !line.trim().is_empty()) {
        Some((line, number)) => RecordError::new(Place::Line(number), line, Cause::NoGame),
        None => RecordError::of_file(Cause::NoGame),
    }
}
