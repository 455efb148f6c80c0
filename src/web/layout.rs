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
}

impl Layout<'_> {
    pub fn other_languages(&self) -> impl Iterator<Item = &'static Language> {
        LANGUAGES
            .iter()
            .filter(|language| language.code != self.t.code)
    }
}

#[derive(Template)]
#[template(path = "error-message.html")]
pub struct ErrorMessage<'a> {
    pub t: &'static Language,
    pub error: &'a HttpError,
}
