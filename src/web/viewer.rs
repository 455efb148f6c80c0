//! How one browser looks at one game, and what a fragment shows besides the game itself.

use std::hash::{DefaultHasher, Hash, Hasher};

use askama::Template;

use super::diff::Diff;
use super::form::Fields;
use super::language::Language;
use super::tabs::Tab;
use crate::games::{Millis, Seats};
use crate::sessions::{Access, Analyses, Chat, Line, Player, Presence};

#[derive(Clone)]
pub struct Viewer {
    pub t: &'static Language,
    pub player: Option<Player>,
    pub access: Access,
    /// The games' own preferences.
    pub choices: Fields,
    /// The game's view options in the page's address, which its links must keep.
    pub query: Fields,
}

impl Viewer {
    pub fn at_ply(&self, ply: impl ToString) -> String {
        self.query.query_with(&[("ply", &ply.to_string())])
    }

    pub fn playing_from(&self, ply: impl ToString) -> String {
        self.query
            .query_with(&[("ply", &ply.to_string()), ("play", "1")])
    }

    /// Equal for viewers who are sent the same bytes.
    pub fn cache_key(&self, seats: Seats) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.t.code, self.access, &self.choices, &self.query, seats).hash(&mut hasher);
        hasher.finish()
    }
}

pub struct RenderContext<'a> {
    pub t: &'static Language,
    pub viewer: &'a Viewer,
    pub key: &'a str,
    pub seats: Seats,
    pub has_play_key: bool,
    pub is_player: bool,
    pub is_secret: bool,
    pub may_chat: bool,
    pub your_turn: bool,
    /// The sound that the board shown calls for.
    pub cue: &'static str,
    pub first_tab: Tab,
    pub version: u64,
    pub ui_version: u64,
    pub chat: &'a Chat,
    pub seat_name: &'a dyn Fn(Seats) -> Option<String>,
    /// The key that this viewer may have of the game that follows.
    pub next_game: Option<&'a str>,
    pub presence: Presence,
    pub analyses: &'a Analyses,
    pub diff: Diff,
    // The rest is set by a page's address or by a playback, so no shared rendering depends on it.
    pub playing_through: bool,
    /// How far a playback has gone past the move shown.
    pub since_move: Millis,
    /// A page that has refreshed itself gives the focus back to the last move.
    pub focus_last: bool,
    pub page_options: Fields,
    /// This browser's, by level.
    pub best_times: Vec<(&'static str, Millis)>,
}

impl RenderContext<'_> {
    /// Renders into room for that many cells, since growing a buffer costs more than filling it.
    pub fn render(&self, fragment: &impl Template, cells: usize) -> askama::Result<String> {
        let cells = self.diff.base().map_or(cells, |_| 0);
        let mut html = String::with_capacity(4096 + 140 * cells);
        fragment.render_into(&mut html)?;
        Ok(html)
    }

    /// All that the chat's markup depends on.
    pub fn chat_inputs(&self) -> impl Hash {
        let names = [0, 1].map(|seat| (self.seat_name)(Seats::only(seat)));
        (self.lines_said(), self.chat.muted, names)
    }

    pub fn lines_said(&self) -> usize {
        self.chat.lines_said_to(self.seats)
    }

    pub fn has_muted_chat(&self) -> bool {
        self.chat.muted.overlaps(self.seats)
    }

    /// Differs for any two renderings of a game that could differ.
    pub fn versions_at(&self, ply: usize) -> (u64, u64, usize) {
        (self.version, self.ui_version, ply)
    }

    /// A seat has one name, on the board and in the chat. An account always has its own.
    pub fn speaker(&self, line: &Line) -> String {
        let given = || Some(line.name.clone()).filter(|name| !name.is_empty());
        let name = (self.seat_name)(line.seats)
            .filter(|_| !line.is_account)
            .or_else(given);
        name.unwrap_or_else(|| self.t.get("player").into())
    }
}
