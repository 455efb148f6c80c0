//! The whole page around a game's fragment: links to share, forms, and what it does without script.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::form::{Fields, Ply};
use super::language::Phrase;
use super::layout::Layout;
use super::tabs::Tab;
use super::viewer::RenderContext;
use crate::games::Millis;

/// What any game's page reads from its address.
#[derive(Deserialize)]
pub struct PageQuery {
    pub ply: Option<Ply>,
    /// Play through from there.
    pub play: Option<IgnoredAny>,
    /// With no script: this is a refresh.
    pub waiting: Option<IgnoredAny>,
    /// With no script: do not refresh.
    pub still: Option<IgnoredAny>,
}

/// A game in a few words, for titles, link previews and lists of games.
pub struct Summary {
    pub detail: String,
    pub status: Phrase,
    /// The same as a fixed word: the `data-status` of the present board.
    pub code: &'static str,
    /// The moves up to the board shown, and in the whole game.
    pub ply: usize,
    pub moves: usize,
    /// Whether a player has nothing to do until somebody else acts.
    pub waiting: bool,
}

/// The paths to share beside the page's own.
pub struct Links {
    pub watch: String,
    pub seat: Option<String>,
    pub loopback_only: Option<u16>,
}

/// What a page is made from, apart from its game.
pub struct PageParts<'a> {
    pub layout: Layout<'a>,
    pub query: PageQuery,
    pub options: Fields,
    pub show: Fields,
    /// Whether an analysis on the page is still under way.
    pub is_deepening: bool,
    pub links: Links,
    pub beside: String,
    pub best_times: Vec<(&'static str, Millis)>,
    /// What was typed into a form that was refused.
    pub form: &'a Fields,
}

pub struct Page<'a> {
    pub layout: Layout<'a>,
    pub context: RenderContext<'a>,
    pub kind: &'static str,
    pub description: String,
    pub path: String,
    /// The view options, and at an earlier position its ply and page options.
    pub query: Fields,
    pub links: Links,
    /// The markup of the standings, in a race.
    pub beside: String,
    /// Whether the board shown is the present one.
    pub live: bool,
    /// Where a browser with no script goes by itself, and after how many seconds.
    pub refresh: Option<(u8, String)>,
    /// The name of the open tab.
    tab: &'a str,
    show: Fields,
    pub form: &'a Fields,
}

impl<'a> Page<'a> {
    pub fn new(
        kind: &'static str,
        summary: Summary,
        mut context: RenderContext<'a>,
        parts: PageParts<'a>,
    ) -> Self {
        let PageParts {
            mut layout,
            query: asked,
            options,
            show,
            is_deepening,
            links,
            beside,
            best_times,
            form,
        } = parts;
        let (t, viewer) = (context.t, context.viewer);
        let path = format!("/g/{}", context.key);
        let live = summary.ply == summary.moves;
        context.playing_through = asked.play.is_some() && !live;
        context.focus_last = asked.waiting.is_some();
        context.best_times = best_times;
        if !live {
            context.page_options = options;
        }
        let ply = (!live).then(|| ("ply", summary.ply.to_string()));
        let query = Fields::from_iter(ply)
            .or(&context.page_options)
            .or(&viewer.query);

        let waiting = summary.waiting || is_deepening || (live && !context.has_play_key);
        let refresh = if context.playing_through {
            Some((1, viewer.playing_from(summary.ply + 1)))
        } else if waiting && layout.error.is_none() && asked.still.is_none() {
            Some((3, query.or(&show).query_with(&[("waiting", "1")])))
        } else {
            None
        };
        let tab = if form.is("action", "new") || form.is("action", "rename") {
            Tab::Options.name()
        } else {
            viewer.query.typed_or("tab", context.first_tab.name())
        };
        layout.title = format!("{} · {}", t.get(kind), summary.detail);
        layout.your_turn = context.your_turn;
        layout.here = format!("{path}{query}");
        let invitation = match context.has_play_key {
            true => t.get("invited-to-play"),
            false => t.get("invited-to-watch"),
        };
        let description = format!("{invitation} {}", t.say(&summary.status));
        Page {
            layout,
            context,
            kind,
            description,
            path,
            query,
            links,
            beside,
            live,
            refresh,
            tab,
            show,
            form,
        }
    }

    /// The first tab stays out of the address, so that its reader follows when it changes.
    pub fn tab_link(&self, name: &str) -> String {
        let tab = (name != self.context.first_tab.name()).then_some(("tab", name));
        let query = self.query.without("tab").or(&Fields::from_iter(tab));
        format!("{}{query}", self.path)
    }

    pub fn is_on(&self, tab: &str) -> bool {
        self.tab == tab
    }

    pub fn shows(&self, id: &str) -> bool {
        self.show.is("show", id)
    }

    pub fn show_link(&self, id: &str) -> String {
        format!("{}{}", self.path, self.query.query_with(&[("show", id)]))
    }

    /// The link that exports the position shown.
    pub fn export_link(&self, format: &str) -> String {
        let query = self.query.without("tab").query_with(&[("format", format)]);
        format!("{}/export{query}", self.path)
    }

    /// The form for a new game: as it was refused, or else with this game's settings.
    pub fn form_or<const N: usize>(&self, settings: [(&str, &str); N]) -> Fields {
        match settings
            .iter()
            .any(|(name, _)| self.form.has(name) || self.form.is_invalid(name))
        {
            true => self.form.clone(),
            false => self.form.or(&Fields::from_iter(settings)),
        }
    }
}
