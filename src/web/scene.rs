//! What a fragment shows besides the game itself, and the ways in which two viewers can differ.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use askama::Template;

use super::call::Call;
use super::front::Front;
use super::language::Language;
use super::problem::Problem;
use super::visitor::NOTATIONS;
use crate::games::xiangqi::Notation;
use crate::games::{Now, Seats};
use crate::sessions::{Access, Browser, Door, Line, Presence, Session, Table};

/// How one browser looks at one game.
#[derive(Clone)]
pub struct Viewer {
    pub t: &'static Language,
    pub browser: Option<Browser>,
    pub access: Access,
    pub symbols: bool,
    pub notation: Notation,
    pub flip: bool,
    /// What the page's own address asked for, which its links must keep, as `&name=value`.
    pub kept: String,
}

impl Viewer {
    fn new(call: &Call, access: Access) -> Result<Viewer, Problem> {
        let flip = call.query.switch("flip")?;
        let notation = call.query.choice("notation", &NOTATIONS)?;
        let mut kept = String::from(if flip { "&flip=1" } else { "" });
        if let Some((name, _)) = NOTATIONS.iter().find(|(_, known)| Some(*known) == notation) {
            kept = format!("{kept}&notation={name}");
        }
        Ok(Viewer {
            t: call.t(),
            // The watch link only shows the game, even to one of its players.
            browser: call
                .visitor
                .browser
                .clone()
                .filter(|_| access == Access::Play),
            access,
            symbols: call.visitor.preferences.symbols,
            notation: notation.unwrap_or_else(|| call.visitor.notation()),
            flip,
            kept,
        })
    }

    /// The query, if any, that keeps this way of looking.
    pub fn query(&self) -> String {
        self.kept.replacen('&', "?", 1)
    }

    /// Equal for viewers who are sent the same bytes.
    pub fn likeness(&self, seats: Seats) -> u64 {
        let mut hasher = DefaultHasher::new();
        (
            &self.t.code,
            self.access,
            self.symbols,
            self.notation,
            &self.kept,
            seats,
        )
            .hash(&mut hasher);
        hasher.finish()
    }
}

/// A game, opened by one viewer.
pub struct Visit<G: Front> {
    pub session: Arc<Session<G>>,
    pub viewer: Viewer,
}

impl<G: Front> Visit<G> {
    /// Gives nothing if the door leads to another kind of game.
    pub fn through(door: &Door, call: &Call) -> Result<Option<Self>, Problem> {
        let viewer = Viewer::new(call, door.access)?;
        Ok(door.session().map(|session| Visit { session, viewer }))
    }

    pub fn key(&self) -> &str {
        let header = &self.session.header;
        self.viewer.access.pick(&header.play_key, &header.watch_key)
    }

    pub fn path(&self) -> String {
        format!("/g/{}", self.key())
    }

    pub fn seats(&self) -> Seats {
        self.session
            .read(|table, _| table.seats(self.viewer.browser.as_ref()))
    }

    /// Calls `show` with the viewer's view of the game, now or after `ply` moves.
    pub fn look<T>(&self, ply: Option<usize>, show: impl FnOnce(&G::View<'_>, Scene) -> T) -> T {
        let presence = self.session.presence();
        self.session.read(|table: &Table<G>, now: Now| {
            let viewer = &self.viewer;
            let seats = table.seats(viewer.browser.as_ref());
            let next = table.next.as_ref();
            let scene = Scene {
                t: viewer.t,
                viewer,
                key: self.key(),
                seats,
                has_play_key: viewer.access == Access::Play,
                is_player: viewer.access == Access::Play && table.admits(seats),
                version: table.version,
                view: table.view(),
                chat: &table.chat,
                next: next.map(|next| viewer.access.pick(&next.play_key, &next.watch_key)),
                presence,
                flag_mode: false,
                playing_through: false,
                focus_last: false,
            };
            show(&table.game.view(table.marks(), seats, ply, now), scene)
        })
    }

    pub fn fragment(&self) -> askama::Result<String> {
        self.look(None, |view, scene| G::fragment(view, &scene))
    }
}

pub struct Scene<'a> {
    pub t: &'static Language,
    pub viewer: &'a Viewer,
    pub key: &'a str,
    pub seats: Seats,
    pub has_play_key: bool,
    pub is_player: bool,
    pub version: u64,
    pub view: u64,
    pub chat: &'a VecDeque<Line>,
    /// The key that this viewer may have of the game that follows.
    pub next: Option<&'a str>,
    pub presence: Presence,
    // The rest is set by a page's address alone, so no stream depends on it.
    pub flag_mode: bool,
    pub playing_through: bool,
    /// A page that has refreshed itself gives the focus back to the last move.
    pub focus_last: bool,
}

impl Scene<'_> {
    /// Renders into room for that many cells, since growing a buffer costs more than filling it.
    pub fn render(&self, fragment: &impl Template, cells: usize) -> askama::Result<String> {
        let mut html = String::with_capacity(4096 + 140 * cells);
        fragment.render_into(&mut html)?;
        Ok(html)
    }

    pub fn speaker<'a>(&'a self, line: &'a Line) -> &'a str {
        match line.seats {
            _ if !line.name.is_empty() => &line.name,
            seats if seats == Seats::only(0) => self.t.get("red"),
            seats if seats == Seats::only(1) => self.t.get("black"),
            _ => self.t.get("player"),
        }
    }
}
