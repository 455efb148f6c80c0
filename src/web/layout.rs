//! What the layout around every page needs.

use askama::Template;

use super::assets::Assets;
use super::error::HttpError;
use super::language::{LANGUAGES, Language};
use super::preferences::Preferences;

pub struct Layout<'a> {
    pub t: &'static Language,
    pub assets: &'a Assets,
    pub me: &'a Preferences,
    pub title: String,
    /// What absolute links start with.
    pub base: String,
    /// This page's address, to which a change of preferences leads back.
    pub here: String,
    pub error: Option<ErrorMessage<'a>>,
    /// How many games wait for the visitor's move, apart from the one on this page.
    pub waiting: usize,
    /// Whether that one does.
    pub your_turn: bool,
    /// Whether the visitor has a cookie, and so can have games.
    pub is_known: bool,
    pub has_lobby: bool,
    pub has_signups: bool,
}

impl Layout<'_> {
    pub fn all_waiting(&self) -> usize {
        self.waiting + usize::from(self.your_turn)
    }

    /// Where signing in leads: here, without a query, which can be long.
    pub fn way_back(&self) -> &str {
        self.here.split('?').next().unwrap_or("/")
    }

    pub fn languages(&self) -> &'static [Language] {
        &LANGUAGES
    }
}

#[derive(Template)]
#[template(path = "error-message.html")]
pub struct ErrorMessage<'a> {
    pub t: &'static Language,
    pub error: &'a HttpError,
}
