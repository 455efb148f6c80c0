//! What a game must bring to be played on the web.

use actix_web::web::Bytes;

use super::fields::Fields;
use super::language::{Language, Phrase};
use super::page::Page;
use super::problem::Problem;
use super::scene::Scene;
use super::start::Card;
use super::visitor::Preferences;
use crate::games::{Millis, Seats};
use crate::sessions::Hosted;

pub trait Front: Hosted {
    /// Whether the page shows this browser's best times.
    const TIMED: bool = false;
    const FILE_BYTES: usize = 256 * 1024;

    /// Reads the form that starts a game, and tells which seats its sender takes.
    fn setup(form: &Fields, me: &Preferences) -> Result<(Self::Setup, Seats), Problem>;

    /// Reads an uploaded or pasted file.
    fn import(file: &[u8], form: &Fields) -> Result<Self::Setup, Problem>;

    /// The file that a game came from, if it holds other games too.
    fn imported_file(_view: &Self::View<'_>) -> Option<Bytes> {
        None
    }

    /// Reads the form of a click or a button. `mask` hides this game's keys in a text.
    fn action(
        form: &Fields,
        me: &Preferences,
        mask: &dyn Fn(&str) -> String,
    ) -> Result<Self::Action, Problem>;

    fn refusal(refusal: Self::Refusal) -> Problem;

    fn summary(view: &Self::View<'_>, t: &Language) -> Summary;

    /// The part of the page that every click and every stream replaces.
    fn fragment(view: &Self::View<'_>, scene: &Scene) -> askama::Result<String>;

    fn page(view: &Self::View<'_>, page: &Page) -> askama::Result<String>;

    /// The game's card on the home page, with the form that starts it.
    fn card(card: &Card) -> askama::Result<String>;

    fn export(view: &Self::View<'_>, query: &Fields, started: Millis) -> Result<Download, Problem>;
}

/// A game in a few words, for titles, link previews and the list of recent games.
pub struct Summary {
    pub detail: String,
    pub status: Phrase,
    /// The moves up to the board shown, and in the whole game.
    pub ply: usize,
    pub moves: usize,
    pub your_turn: bool,
    /// Whether a player has nothing to do until somebody else acts.
    pub waiting: bool,
}

pub struct Download {
    pub extension: &'static str,
    pub content_type: &'static str,
    pub bytes: Vec<u8>,
}

impl Download {
    pub fn text(extension: &'static str, text: String) -> Download {
        Download {
            extension,
            content_type: "text/plain; charset=utf-8",
            bytes: text.into_bytes(),
        }
    }
}
