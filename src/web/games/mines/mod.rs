//! Minesweeper on the web.

mod analysis;
mod figures;
pub(super) mod forms;
mod fragment;
pub(super) mod words;

use std::ops::Range;

use actix_web::web::{ServiceConfig, resource};
use askama::Template;

use self::forms::{ActionForm, ExportQuery, Format, ImportForm, SetupForm, ViewOptions};
use self::fragment::Fragment;
use super::{grid, runs};
use crate::games::mines::{Action, Cell, End, LEVELS, Mines, Refusal, Setup, View, formats};
use crate::games::{Millis, Seats};
use crate::web::error::HttpError;
use crate::web::form::Fields;
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::page::{Page, Summary};
use crate::web::preferences::Preferences;
use crate::web::routes::{configure_kind, get};
use crate::web::viewer::RenderContext;
use crate::web::web_game::{Card, Download, WebGame};

pub fn routes(config: &mut ServiceConfig) {
    configure_kind::<Mines>(config);
    config.service(resource("/g/{key}/analysis").route(get(analysis::page)));
}

impl WebGame for Mines {
    const IMPORT_BYTES: Option<usize> = Some(formats::MAX_REPLAY_BYTES);

    type SetupForm = SetupForm;
    type ActionForm = ActionForm;
    type ViewOptions = ViewOptions;

    fn setup(form: SetupForm, _: &Preferences) -> Result<(Setup, Seats), HttpError> {
        Ok((form.setup()?, Seats::NONE))
    }

    fn import(file: &[u8], form: &Fields) -> Result<Setup, HttpError> {
        if let Some(replay) = formats::read_replay(file, &mut rand::rng()) {
            return replay.map(Setup::Replay).map_err(words::unreadable_replay);
        }
        if file.len() > grid::FILE_BYTES {
            return Err(HttpError::too_large(grid::FILE_BYTES));
        }
        forms::import(file, form.parse::<ImportForm>()?.mines.map(|total| total.0))
    }

    fn action(form: ActionForm, _: &Preferences) -> Result<Action, HttpError> {
        form.action()
    }

    fn clicked_cell(form: &ActionForm) -> Option<usize> {
        form.clicked_cell()
    }

    fn timed_levels() -> Vec<&'static str> {
        LEVELS
            .iter()
            .flat_map(|level| [level.name, level.no_guess_name])
            .collect()
    }

    fn refusal(refusal: Refusal) -> HttpError {
        words::refusal(refusal)
    }

    fn summary(view: &View, t: &Language) -> Summary {
        let level = view.deal.and_then(|deal| deal.level_name());
        let mut detail = words::board(level, view.position.size, view.position.mines, t);
        if view.replay.is_some() {
            detail = format!("{detail} · {}", t.get("recording"));
        }
        Summary {
            detail,
            status: match view.outcome.as_ref().map(|outcome| outcome.end) {
                Some(End::Won) => phrase!("solved"),
                Some(End::Lost { .. }) => phrase!("lost"),
                Some(End::Unfinished) if view.is_run => phrase!("run-stopped"),
                Some(End::Unfinished) => phrase!("recording-unfinished"),
                None if view.study => phrase!("mines-study"),
                None => runs::status(view.secrecy.map(|it| it.status).unwrap_or_default()),
            },
            code: words::status_code(view),
            ply: view.ply,
            moves: view.moves,
            waiting: false,
        }
    }

    fn is_secret(view: &View) -> bool {
        view.secrecy.is_some()
    }

    fn cue(view: &View) -> &'static str {
        if !view.study && words::status_code(view) != "playing" && view.ply == view.moves {
            "end"
        } else {
            "move"
        }
    }

    fn move_times(view: &View) -> Option<Range<Millis>> {
        Some(view.time?..view.next_time?)
    }

    fn fragment(
        view: &View,
        options: &ViewOptions,
        context: &RenderContext,
    ) -> askama::Result<String> {
        context.render(&Fragment::new(view, options, context), view.cells.len())
    }

    fn page(view: &View, _: &ViewOptions, page: &Page, fragment: String) -> askama::Result<String> {
        let level = view
            .deal
            .and_then(|deal| deal.level())
            .map_or("", |level| level.name);
        let no_guess = if view.deal.is_some_and(|deal| deal.no_guess) {
            "on"
        } else {
            ""
        };
        let form = &page.form_or([("level", level), ("no_guess", no_guess)]);
        let (layout, t) = (&page.layout, page.layout.t);
        GamePage {
            page,
            fragment,
            layout,
            t,
            form,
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

    fn export(view: &View, query: &Fields, _: Millis, _: &Language) -> Result<Download, HttpError> {
        let ExportQuery { format } = query.parse()?;
        if view.secrecy.is_some() {
            return Err(runs::withheld());
        }
        if format == Format::Mine {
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
            return Err(HttpError::not_now(why));
        };
        let layout = outcome.layout;
        Ok(match format {
            Format::Mbf => Download {
                extension: "mbf",
                content_type: "application/octet-stream",
                bytes: formats::mbf(layout),
            },
            Format::Board => Download::text("board", formats::board(layout)),
            Format::Link => Download::text("txt", formats::link(layout)),
            Format::Tatham => Download::text("txt", formats::tatham(layout, outcome.first_click)),
            Format::Text | Format::Mine => Download::text("txt", formats::text(layout)),
        })
    }
}

#[derive(Template)]
#[template(path = "mines/page.html")]
struct GamePage<'a> {
    page: &'a Page<'a>,
    fragment: String,
    layout: &'a Layout<'a>,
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
