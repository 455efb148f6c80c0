//! Lights Out on the web.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use askama::Template;
use rustc_hash::FxHashMap;

use super::grid;
use crate::games::lights::{Action, Board, Lights, MAX_SIDE, Refusal, Setup, Start, View};
use crate::games::{Millis, Seats};
use crate::web::call::Shell;
use crate::web::fields::{Fields, missing};
use crate::web::front::{Download, Front, Summary};
use crate::web::language::{Language, Phrase};
use crate::web::page::Page;
use crate::web::problem::Problem;
use crate::web::scene::Scene;
use crate::web::start::Card;
use crate::web::visitor::Preferences;

const SIDES: RangeInclusive<usize> = 2..=MAX_SIDE;
const USUAL_SIDE: usize = 10;

impl Front for Lights {
    fn setup(form: &Fields, _: &Preferences) -> Result<(Setup, Seats), Problem> {
        if form.has("board") {
            return Ok((
                Self::import(form.typed("board").as_bytes(), form)?,
                Seats::NONE,
            ));
        }
        let size = form.clamped("size", SIDES)?.unwrap_or(USUAL_SIDE);
        let rows = form.clamped("rows", SIDES)?.unwrap_or(size);
        let cols = form.clamped("cols", SIDES)?.unwrap_or(size);
        let setup = match form.choice(
            "start",
            &[("dark", Start::Dark), ("scramble", Start::Scramble)],
        )? {
            Some(Start::Scramble) => Setup::new(
                Start::Scramble,
                Board::scramble(rows, cols, &mut rand::rng()),
            ),
            _ => Setup::new(Start::Dark, Board::dark(rows, cols)),
        };
        Ok((setup.map_err(Self::refusal)?, Seats::NONE))
    }

    fn import(file: &[u8], _: &Fields) -> Result<Setup, Problem> {
        let board = Board::read(file).map_err(|error| {
            Problem::unreadable(grid::at(error.line, error.column, grid::cause(error.cause)))
        })?;
        Setup::new(Start::Given, board).map_err(Self::refusal)
    }

    fn action(
        form: &Fields,
        _: &Preferences,
        _: &dyn Fn(&str) -> String,
    ) -> Result<Action, Problem> {
        let buttons = [
            ("undo", Action::Undo),
            ("restart", Action::Restart),
            ("hint", Action::Hint),
            ("again", Action::Again),
        ];
        let press = form.cell("cell")?.map(Action::Press);
        form.choice("action", &buttons)?
            .or(press)
            .ok_or_else(|| missing("cell, action"))
    }

    fn refusal(refusal: Refusal) -> Problem {
        match refusal {
            Refusal::Unsolvable => Problem::unreadable(phrase!("lights-unsolvable")),
            Refusal::AlreadyLit => Problem::unreadable(phrase!("lights-already-lit")),
            Refusal::NoSuchCell => Problem::unreadable(phrase!("no-such-cell")),
            Refusal::Won => Problem::not_now(phrase!("game-over")),
            Refusal::NothingToUndo => Problem::not_now(phrase!("nothing-to-undo")),
        }
    }

    fn summary(view: &View, _: &Language) -> Summary {
        Summary {
            detail: format!("{}×{}", view.board.cols(), view.board.rows()),
            status: if view.won {
                phrase!("solved")
            } else {
                phrase!("in-progress")
            },
            ply: view.ply,
            moves: view.moves,
            your_turn: false,
            waiting: false,
        }
    }

    fn fragment(view: &View, scene: &Scene) -> askama::Result<String> {
        scene.render(
            &Fragment {
                view,
                scene,
                t: scene.t,
                drawn: drawn(scene.t, view.board.cols()),
            },
            view.board.cells(),
        )
    }

    fn page(view: &View, page: &Page) -> askama::Result<String> {
        let (shell, t) = (&page.shell, page.shell.t);
        let size = view.board.rows().max(view.board.cols()).to_string();
        GamePage {
            view,
            page,
            shell,
            t,
            size,
        }
        .render()
    }

    fn card(card: &Card) -> askama::Result<String> {
        HomeCard {
            card,
            t: card.t,
            form: card.form,
        }
        .render()
    }

    fn export(view: &View, query: &Fields, _: Millis) -> Result<Download, Problem> {
        query.choice("format", &[("text", ())])?;
        Ok(Download::text("txt", view.board.text()))
    }
}

#[derive(Template)]
#[template(path = "lights/board.html")]
struct Fragment<'a> {
    view: &'a View,
    scene: &'a Scene<'a>,
    t: &'a Language,
    drawn: Drawn,
}

#[derive(Template)]
#[template(path = "lights/light.html")]
struct Light<'a> {
    t: &'a Language,
    cell: usize,
    place: &'a str,
    lit: bool,
    hinted: bool,
    focused: bool,
    replayed: bool,
}

impl<'a> Light<'a> {
    fn plain(t: &'a Language, cols: usize, cell: usize, lit: bool) -> Self {
        Light {
            t,
            cell,
            place: t.place(cell, cols),
            lit,
            hinted: false,
            focused: false,
            replayed: false,
        }
    }
}

/// Each cell's markup, dark and lit.
type Drawn = Rc<[[String; 2]]>;

/// Draws the plain lights once for each language and width, since a click shows them all again.
fn drawn(t: &'static Language, cols: usize) -> Drawn {
    thread_local! {
        static DRAWN: RefCell<FxHashMap<(&'static str, usize), Drawn>> = RefCell::default();
    }
    let draw = |cell| [false, true].map(|lit| Light::plain(t, cols, cell, lit).to_string());
    let draw_all = || (0..MAX_SIDE * cols).map(draw).collect();
    DRAWN.with_borrow_mut(|all| all.entry((&t.code, cols)).or_insert_with(draw_all).clone())
}

impl Fragment<'_> {
    fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Cow<'_, str>>> {
        let (rows, cols) = (self.view.board.rows(), self.view.board.cols());
        (0..rows).map(move |row| (row * cols..(row + 1) * cols).map(|cell| self.light(cell)))
    }

    fn light(&self, cell: usize) -> Cow<'_, str> {
        let view = self.view;
        let lit = view.board.is_lit(cell);
        let hinted = view.hint.is_some_and(|hint| hint.cell == cell);
        let focused = self.scene.focus_last && view.last == Some(cell);
        let replayed = view.ply != view.moves;
        if !(hinted || focused || replayed) {
            return Cow::Borrowed(&self.drawn[cell][usize::from(lit)]);
        }
        let light = Light {
            hinted,
            focused,
            replayed,
            ..Light::plain(self.t, view.board.cols(), cell, lit)
        };
        Cow::Owned(light.to_string())
    }

    fn dark(&self) -> usize {
        self.view.board.cells() - self.view.board.lit()
    }

    fn verdict(&self) -> String {
        let View { moves, par, .. } = *self.view;
        self.t.say(&match moves.saturating_sub(par) {
            0 => phrase!("lights-on-par", par = par),
            over => phrase!("lights-over-par", moves = moves, over = over, par = par),
        })
    }

    fn hint(&self) -> Option<Phrase> {
        let hint = self.view.hint?;
        let place = self.t.place(hint.cell, self.view.board.cols());
        Some(phrase!("lights-hint", place = place, n = hint.needed))
    }

    fn last_place(&self) -> Option<&str> {
        Some(self.t.place(self.view.last?, self.view.board.cols()))
    }
}

#[derive(Template)]
#[template(path = "lights/page.html")]
struct GamePage<'a> {
    view: &'a View,
    page: &'a Page<'a>,
    shell: &'a Shell<'a>,
    t: &'a Language,
    size: String,
}

#[derive(Template)]
#[template(path = "lights/card.html")]
struct HomeCard<'a> {
    card: &'a Card<'a>,
    t: &'a Language,
    form: &'a Fields,
}
