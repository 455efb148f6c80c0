//! Lights Out on the web.

use std::ops::RangeInclusive;

use askama::Template;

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
}

struct Light<'a> {
    cell: usize,
    lit: bool,
    hinted: bool,
    focused: bool,
    place: &'a str,
}

impl Fragment<'_> {
    fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Light<'_>>> {
        let View {
            board, hint, last, ..
        } = self.view;
        let hinted = hint.map(|hint| hint.cell);
        let focused = last.filter(|_| self.scene.focus_last);
        (0..board.rows()).map(move |row| {
            let cells = row * board.cols()..(row + 1) * board.cols();
            cells
                .zip(self.t.places(row))
                .map(move |(cell, place)| Light {
                    cell,
                    lit: board.is_lit(cell),
                    hinted: hinted == Some(cell),
                    focused: focused == Some(cell),
                    place,
                })
        })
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
