//! What a game must bring to be played on the web. What has a default may be left out.

use std::ops::Range;

use actix_web::web::Bytes;
use serde::Serialize;
use serde::de::DeserializeOwned;
use time::{OffsetDateTime, UtcOffset};

use super::error::HttpError;
use super::form::Fields;
use super::language::Language;
use super::page::{Page, Summary};
use super::preferences::{ChoicePicker, Preferences};
use super::tabs::Tab;
use super::viewer::RenderContext;
use crate::games::{Game, Millis, Seats};
use crate::jobs::Job;
use crate::sessions::{Analyses, Browser, Look, Looker};

pub trait WebGame: Game<Job: Job<Self::Action>> {
    /// The size of the largest file that [`WebGame::import`] reads, if it reads any.
    const IMPORT_BYTES: Option<usize> = None;
    /// What a browser may prefer for all games of this kind.
    const PREFERENCES: Option<ChoicePicker> = None;
    /// What the address of an earlier position may add, and the links to other positions drop.
    const PAGE_OPTIONS: Option<ChoicePicker> = None;
    /// Whether the view options hold the reader's place, at which an action is taken, and which
    /// it changes. See [`WebGame::reached`].
    const KEEPS_PLACE: bool = false;

    /// The ids of what results are counted under, beside the timed levels.
    const CATEGORIES: &'static [&'static str] = &[];

    /// Whether it fills [`WebGame::look`].
    const HAS_ANALYSIS: bool = false;

    /// The form that starts a game.
    type SetupForm: DeserializeOwned + 'static;
    /// The form of a click or a button.
    type ActionForm: DeserializeOwned;
    /// The ways of looking at a game, which a page keeps in its address.
    type ViewOptions: DeserializeOwned + Serialize;

    /// Also tells which seats the sender takes.
    fn setup(form: Self::SetupForm, me: &Preferences) -> Result<(Self::Setup, Seats), HttpError>;

    fn action(form: Self::ActionForm, me: &Preferences) -> Result<Self::Action, HttpError>;

    /// Adds who is acting, and hides the keys in any text that watchers will read.
    fn prepare(_action: &mut Self::Action, _by: Option<&Browser>, _mask: &dyn Fn(&str) -> String) {}

    /// Where an action that was just taken with this form leaves its sender.
    fn reached(
        _view: &Self::View<'_>,
        _action: Self::Action,
        _form: &Fields,
    ) -> Option<Reached<Self::Action>> {
        None
    }

    /// A player's view options with a place in them, if they name none.
    fn pinned(_view: &Self::View<'_>, _options: &Fields) -> Option<Fields> {
        None
    }

    /// With no script, the focus goes back to this cell.
    fn clicked_cell(_form: &Self::ActionForm) -> Option<usize> {
        None
    }

    /// Whether even the watch key may send this form now.
    fn is_open_to_watchers(_view: &Self::View<'_>, _form: &Fields) -> bool {
        false
    }

    /// Gets the analysis of the position shown going, if one is wanted.
    fn look(
        _view: &Self::View<'_>,
        _options: &Self::ViewOptions,
        _analyses: &Analyses,
        _looker: Looker,
    ) -> Option<Look> {
        None
    }

    fn refusal(refusal: Self::Refusal) -> HttpError;

    fn summary(view: &Self::View<'_>, t: &Language) -> Summary;

    fn is_your_turn(_view: &Self::View<'_>) -> bool {
        false
    }

    /// Whether a contest that is under way keeps the game's help and its moves from others.
    fn is_secret(_view: &Self::View<'_>) -> bool {
        false
    }

    /// What the holder of these seats is called.
    fn seat_name(_view: &Self::View<'_>, _seats: Seats, _t: &Language) -> Option<String> {
        None
    }

    /// The tab that a page opens on. An open page turns to it when it changes.
    fn first_tab(_view: &Self::View<'_>) -> Tab {
        Tab::Game
    }

    /// The sound for the board shown: `move`, `check` or `end`.
    fn cue(_view: &Self::View<'_>) -> &'static str {
        "move"
    }

    /// The timer's readings at the move shown and at the next, to play a game back in its real time.
    fn move_times(_view: &Self::View<'_>) -> Option<Range<Millis>> {
        None
    }

    /// The part of the page that every click and every stream replaces.
    fn fragment(
        view: &Self::View<'_>,
        options: &Self::ViewOptions,
        context: &RenderContext,
    ) -> askama::Result<String>;

    fn page(
        view: &Self::View<'_>,
        options: &Self::ViewOptions,
        page: &Page,
        fragment: String,
    ) -> askama::Result<String>;

    /// The game's card on the home page, with the form that starts it.
    fn card(card: &Card) -> askama::Result<String>;

    /// The ids of the levels that keep best times.
    fn timed_levels() -> Vec<&'static str> {
        Vec::new()
    }

    /// Reads an uploaded or pasted file.
    fn import(_file: &[u8], _form: &Fields) -> Result<Self::Setup, HttpError> {
        Err(HttpError::no_such_page())
    }

    /// The file that a game came from, if it holds other games too.
    fn imported_file(_view: &Self::View<'_>) -> Option<Bytes> {
        None
    }

    fn export(
        _view: &Self::View<'_>,
        _query: &Fields,
        _started: Millis,
        _t: &Language,
    ) -> Result<Download, HttpError> {
        Err(HttpError::no_such_page())
    }
}

pub struct Reached<Action> {
    /// The view options of the page to show.
    pub options: Fields,
    /// Tells the game where the sender is now.
    pub follow_up: Action,
}

pub struct Card<'a> {
    pub t: &'static Language,
    pub me: &'a Preferences,
    /// What was typed into each form. They are kept apart, since both may have a field of one name.
    pub form: &'a Fields,
    pub import_form: &'a Fields,
    pub has_lobby: bool,
    /// The categories in which the visitor has a win.
    pub won: &'a [String],
    /// Whether the options, and the form for a file, are folded out.
    pub options: bool,
    pub importing: bool,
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

/// That moment in the host's time zone.
pub fn local_time(at: Millis) -> OffsetDateTime {
    let utc = OffsetDateTime::from_unix_timestamp(at / 1000).unwrap_or(OffsetDateTime::UNIX_EPOCH);
    utc.to_offset(UtcOffset::local_offset_at(utc).unwrap_or(UtcOffset::UTC))
}
