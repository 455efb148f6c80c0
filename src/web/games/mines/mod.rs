//! Minesweeper on the web: its forms and its files.

mod fragment;
mod words;

use askama::Template;

use self::fragment::Fragment;
use crate::games::mines::formats::{self, Import};
use crate::games::mines::{
    Action, Cell, Deal, End, LEVELS, MAX_SIDE, Mines, Refusal, Setup, Size, View,
};
use crate::games::{Millis, Seats};
use crate::web::call::Shell;
use crate::web::fields::{Fields, missing};
use crate::web::front::{Download, Front, Summary};
use crate::web::language::Language;
use crate::web::page::Page;
use crate::web::problem::Problem;
use crate::web::scene::Scene;
use crate::web::start::Card;
use crate::web::visitor::Preferences;

impl Front for Mines {
    const TIMED: bool = true;

    fn setup(form: &Fields, _: &Preferences) -> Result<(Setup, Seats), Problem> {
        let no_guess = form.switch("no_guess")?;
        if form.has("board") {
            // A grid of dots is a layout without mines here, whatever the size fields say.
            let board = form.typed("board").as_bytes();
            let setup =
                Self::import(board, &Fields::default()).or_else(|_| Self::import(board, form))?;
            return Ok((setup, Seats::NONE));
        }
        let levels = LEVELS.each_ref().map(|level| (level.name, level));
        let level = form.choice("level", &levels)?.unwrap_or(&LEVELS[0]);
        let size = Size {
            rows: form
                .within("rows", 2..=MAX_SIDE)?
                .unwrap_or(level.size.rows),
            cols: form
                .within("cols", 2..=MAX_SIDE)?
                .unwrap_or(level.size.cols),
        };
        let as_dense = (level.mines * size.cells() / level.size.cells()).max(1);
        let mines = form.clamped("mines", 0..=usize::MAX)?.unwrap_or(as_dense);
        let setup = Setup::deal(Deal {
            size,
            mines,
            no_guess,
        });
        Ok((setup.map_err(Self::refusal)?, Seats::NONE))
    }

    fn import(file: &[u8], form: &Fields) -> Result<Setup, Problem> {
        let total = form.within("mines", 0..=MAX_SIDE * MAX_SIDE)?;
        match formats::read(file, total).map_err(words::unreadable)? {
            Import::Layout { layout, first } => {
                Setup::given(layout, first, false).map_err(Self::refusal)
            }
            Import::Position { position, flags } => Ok(Setup::Study { position, flags }),
        }
    }

    fn action(
        form: &Fields,
        _: &Preferences,
        _: &dyn Fn(&str) -> String,
    ) -> Result<Action, Problem> {
        let buttons = [
            ("undo", Action::Undo),
            ("hint", Action::Hint),
            ("chances", Action::Chances),
            ("again", Action::Again),
            ("retry", Action::Retry),
        ];
        let flagging = form.choice("mode", &[("dig", false), ("flag", true)])? == Some(true);
        (form.choice("action", &buttons)?)
            .or(form.cell("flag")?.map(Action::Flag))
            .or(form.cell("chord")?.map(Action::Chord))
            .or(form
                .cell("cell")?
                .map(if flagging { Action::Tap } else { Action::Dig }))
            .ok_or_else(|| missing("cell, flag, chord, action"))
    }

    fn refusal(refusal: Refusal) -> Problem {
        words::refusal(refusal)
    }

    fn summary(view: &View, t: &Language) -> Summary {
        let Size { rows, cols } = view.position.size;
        let level = view.deal.and_then(|deal| deal.level_name());
        let size = || {
            t.say(&phrase!(
                "mines-size",
                cols = cols,
                rows = rows,
                n = view.position.mines
            ))
        };
        Summary {
            detail: level.map_or_else(size, |level| t.get(level).into()),
            status: match view.outcome.as_ref().map(|outcome| outcome.end) {
                Some(End::Won) => phrase!("solved"),
                Some(End::Lost { .. }) => phrase!("lost"),
                None if view.study => phrase!("mines-study"),
                None => phrase!("in-progress"),
            },
            ply: view.ply,
            moves: view.moves,
            your_turn: false,
            waiting: false,
        }
    }

    fn fragment(view: &View, scene: &Scene) -> askama::Result<String> {
        scene.render(&Fragment::new(view, scene), view.cells.len())
    }

    fn page(view: &View, page: &Page) -> askama::Result<String> {
        let mut form = page.form.clone();
        if let Some(deal) = view.deal.filter(|_| !form.has("after")) {
            form.set("level", deal.level().map_or("", |level| level.name));
            form.set("no_guess", if deal.no_guess { "on" } else { "" });
            form.set("rows", &deal.size.rows.to_string());
            form.set("cols", &deal.size.cols.to_string());
            form.set("mines", &deal.mines.to_string());
        }
        let (shell, t) = (&page.shell, page.shell.t);
        GamePage {
            page,
            shell,
            t,
            form: &form,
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
        let names = ["mine", "text", "mbf", "board", "link", "tatham"].map(|name| (name, name));
        let format = query.choice("format", &names)?.unwrap_or("mine");
        if format == "mine" {
            let is_flag = |cell: &Cell| matches!(cell, Cell::Flag | Cell::WrongFlag);
            let flagged: Vec<bool> = view.cells.iter().map(is_flag).collect();
            return Ok(Download::text(
                "mine",
                formats::mine(&view.position, &flagged),
            ));
        }
        let Some(outcome) = &view.outcome else {
            let why = if view.study {
                phrase!("mines-no-layout")
            } else {
                phrase!("mines-layout-secret")
            };
            return Err(Problem::not_now(why));
        };
        let layout = outcome.layout;
        Ok(match format {
            "mbf" => Download {
                extension: "mbf",
                content_type: "application/octet-stream",
                bytes: formats::mbf(layout),
            },
            "board" => Download::text("board", formats::board(layout)),
            "link" => Download::text("txt", formats::link(layout)),
            "tatham" => Download::text("txt", formats::tatham(layout, outcome.first_click)),
            _ => Download::text("txt", formats::text(layout)),
        })
    }
}

#[derive(Template)]
#[template(path = "mines/page.html")]
struct GamePage<'a> {
    page: &'a Page<'a>,
    shell: &'a Shell<'a>,
    t: &'a Language,
    form: &'a Fields,
}

#[derive(Template)]
#[template(path = "mines/card.html")]
struct HomeCard<'a> {
    card: &'a Card<'a>,
    t: &'a Language,
    form: &'a Fields,
}
