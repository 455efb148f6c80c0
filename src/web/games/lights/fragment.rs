//! A board of lights, made ready for its template.

use std::borrow::Cow;
use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

use askama::Template;
use rustc_hash::FxHashMap;

use super::forms::{MIN_SIDE, ViewOptions};
use super::words;
use crate::games::lights::{Goal, Lamp, MAX_SIDE, View};
use crate::web::games::runs;
use crate::web::language::{Language, Phrase};
use crate::web::viewer::RenderContext;

#[derive(Template)]
#[template(path = "lights/board.html")]
pub struct Fragment<'a> {
    view: &'a View,
    options: &'a ViewOptions,
    context: &'a RenderContext<'a>,
    t: &'a Language,
    drawn: Drawn,
    changed: Vec<usize>,
}

#[derive(Template)]
#[template(path = "lights/light.html")]
struct Light<'a> {
    t: &'a Language,
    cell: usize,
    cols: usize,
    look: Look,
}

#[derive(Default, Hash, PartialEq)]
struct Look {
    lamp: Lamp,
    hinted: bool,
    focused: bool,
    replayed: bool,
}

impl Look {
    fn of(cell: usize, view: &View, context: &RenderContext) -> Look {
        Look {
            lamp: view.board.lamps()[cell],
            hinted: view.hint.is_some_and(|hint| hint.cell == cell),
            focused: context.focus_last && view.last == Some(cell),
            replayed: view.ply != view.moves,
        }
    }

    fn plain(lamp: Lamp) -> Look {
        Look {
            lamp,
            ..Look::default()
        }
    }
}

/// Each cell's markup, in each colour.
type Drawn = Rc<[[String; Lamp::ALL.len()]]>;

/// Draws the plain lights once for each language and width, since a whole fragment shows them all.
fn drawn(t: &'static Language, cols: usize) -> Drawn {
    thread_local! {
        static DRAWN: RefCell<FxHashMap<(&'static str, usize), Drawn>> = RefCell::default();
    }
    let draw = |cell| {
        Lamp::ALL.map(Look::plain).map(|look| {
            Light {
                t,
                cell,
                cols,
                look,
            }
            .to_string()
        })
    };
    let draw_all = || (0..MAX_SIDE * cols).map(draw).collect();
    DRAWN.with_borrow_mut(|all| all.entry((&t.code, cols)).or_insert_with(draw_all).clone())
}

impl<'a> Fragment<'a> {
    pub fn new(view: &'a View, options: &'a ViewOptions, context: &'a RenderContext<'a>) -> Self {
        let shown = (0..view.board.cells()).filter(|_| !view.is_veiled());
        let looks = shown.map(|cell| Look::of(cell, view, context));
        Fragment {
            view,
            options,
            context,
            t: context.t,
            drawn: drawn(context.t, view.board.cols()),
            changed: context.diff.changed_cells(looks),
        }
    }

    fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Cow<'_, str>>> {
        let rows = self.changed.chunks(self.view.board.cols());
        rows.map(|row| row.iter().map(|&cell| self.light(cell)))
    }

    fn light(&self, cell: usize) -> Cow<'_, str> {
        let look = Look::of(cell, self.view, self.context);
        if look == Look::plain(look.lamp) {
            return Cow::Borrowed(&self.drawn[cell][look.lamp as usize]);
        }
        let (t, cols) = (self.t, self.view.board.cols());
        Cow::Owned(
            Light {
                t,
                cell,
                cols,
                look,
            }
            .to_string(),
        )
    }

    /// While the game is simply being played, its panel stays as it is.
    fn status_inputs(&self) -> impl Hash {
        let view = self.view;
        let is_plain = !view.won
            && !view.stopped
            && !view.clamped
            && view.hint.is_none()
            && view.ply == view.moves;
        (
            view.assisted,
            (!is_plain).then(|| self.context.versions_at(view.ply)),
        )
    }

    fn lit(&self) -> usize {
        self.view.board.count(Lamp::On)
    }

    fn half_lit(&self) -> Option<usize> {
        (self.view.variant.three_colours).then(|| self.view.board.count(Lamp::Half))
    }

    fn dark(&self) -> usize {
        self.view.board.count(Lamp::Off)
    }

    fn goal(&self) -> &str {
        self.t.get(match self.view.variant.goal {
            Goal::Lit => "lights-goal",
            Goal::Dark => "lights-goal-dark",
        })
    }

    /// The headline and the verdict, if the board shown is the one on which the game was won.
    fn result(&self) -> Option<(&str, String)> {
        let (moves, par) = (self.view.moves, self.view.par?);
        let (headline, verdict) = match moves.saturating_sub(par) {
            _ if self.view.ply != moves => return None,
            _ if self.view.stopped => ("run-stopped", phrase!("run-stopped-why")),
            _ if !self.view.won => return None,
            _ if !self.context.is_player => (
                "puzzle-won",
                phrase!("lights-took", moves = moves, par = par),
            ),
            0 if self.view.par_is_bound => (
                "you-win",
                phrase!("lights-within-bound", moves = moves, par = par),
            ),
            0 => ("you-win", phrase!("lights-on-par", par = par)),
            over => (
                "you-win",
                phrase!("lights-over-par", moves = moves, over = over, par = par),
            ),
        };
        Some((self.t.get(headline), self.t.say(&verdict)))
    }

    fn run_headline(&self) -> Option<String> {
        let view = self.view;
        runs::headline(
            view.secrecy.filter(|_| view.ply == view.moves),
            view.time,
            self.t,
        )
    }

    fn seconds(&self) -> i64 {
        self.view.time.unwrap_or(0) / 1000
    }

    fn clamped(&self) -> String {
        let (rows, cols) = (self.view.board.rows(), self.view.board.cols());
        self.t.say(&phrase!(
            "lights-clamped",
            least = MIN_SIDE,
            most = MAX_SIDE,
            rows = rows,
            cols = cols
        ))
    }

    fn hint(&self) -> Option<Phrase> {
        let hint = self.view.hint?;
        let place = self.t.place(hint.cell, self.view.board.cols());
        let id = match hint.needed {
            1 if self.view.variant.goal == Goal::Dark => "lights-hint-last-dark",
            2.. if self.view.par_is_bound => "lights-hint-bound",
            _ => "lights-hint",
        };
        Some(phrase!(id, place = place, n = hint.needed))
    }

    fn last_place(&self) -> Option<&str> {
        Some(self.t.place(self.view.last?, self.view.board.cols()))
    }
}
