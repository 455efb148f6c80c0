//! Lights Out on the web.

pub(super) mod forms;
mod fragment;
pub(super) mod words;

use askama::Template;

use self::forms::{ActionForm, Button, ExportQuery, Format, SetupForm, ViewOptions};
use self::fragment::Fragment;
use super::{grid, runs};
use crate::games::lights::{self, Action, Goal, Lights, Refusal, Setup, Start, Variant, View};
use crate::games::{Millis, Seats};
use crate::web::error::HttpError;
use crate::web::form::{Cell, Fields};
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::page::{Page, Summary};
use crate::web::preferences::Preferences;
use crate::web::viewer::RenderContext;
use crate::web::web_game::{Card, Download, WebGame};

impl WebGame for Lights {
    const IMPORT_BYTES: Option<usize> = Some(grid::FILE_BYTES);

    type SetupForm = SetupForm;
    type ActionForm = ActionForm;
    type ViewOptions = ViewOptions;

    fn setup(form: SetupForm, _: &Preferences) -> Result<(Setup, Seats), HttpError> {
        Ok((form.setup()?, Seats::NONE))
    }

    fn import(file: &[u8], form: &Fields) -> Result<Setup, HttpError> {
        forms::import(file, form.parse::<SetupForm>()?.variant())
    }

    fn action(form: ActionForm, _: &Preferences) -> Result<Action, HttpError> {
        Ok(match (form.action, form.cell) {
            (Some(Button::Undo), _) => Action::Undo,
            (Some(Button::Restart), _) => Action::Restart,
            (Some(Button::Hint), _) => Action::Hint,
            (Some(Button::Again), _) => Action::Again,
            (None, Some(Cell(cell))) => Action::Press(cell),
            (None, None) => return Err(HttpError::missing("cell, action")),
        })
    }

    fn clicked_cell(form: &ActionForm) -> Option<usize> {
        form.cell.map(|cell| cell.0)
    }

    fn refusal(refusal: Refusal) -> HttpError {
        forms::refusal(refusal)
    }

    fn summary(view: &View, t: &Language) -> Summary {
        Summary {
            detail: words::board(view.board.rows(), view.board.cols(), view.variant, t),
            status: runs::status(words::status(view)),
            code: words::status(view).name(),
            ply: view.ply,
            moves: view.moves,
            waiting: false,
        }
    }

    fn is_secret(view: &View) -> bool {
        view.secrecy.is_some()
    }

    fn cue(view: &View) -> &'static str {
        if (view.won || view.stopped) && view.ply == view.moves {
            "end"
        } else {
            "move"
        }
    }

    fn fragment(
        view: &View,
        options: &ViewOptions,
        context: &RenderContext,
    ) -> askama::Result<String> {
        context.render(&Fragment::new(view, options, context), view.board.cells())
    }

    fn page(view: &View, _: &ViewOptions, page: &Page, fragment: String) -> askama::Result<String> {
        let size = view.board.rows().max(view.board.cols()).to_string();
        let start = if view.start == Start::Scramble {
            "scramble"
        } else {
            ""
        };
        let variant = view.variant;
        let form = &page.form_or([
            ("size", &size),
            ("start", start),
            ("wrap", if variant.wraps { "on" } else { "" }),
            ("colours", &variant.colours().to_string()),
            ("goal", variant.goal.name()),
        ]);
        let (layout, t) = (&page.layout, page.layout.t);
        GamePage {
            page,
            fragment,
            layout,
            t,
            form,
            variant,
            par_is_bound: view.par_is_bound,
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
        match query.parse::<ExportQuery>()?.format {
            _ if view.secrecy.is_some() => Err(runs::withheld()),
            None | Some(Format::Text) => Ok(Download::text(
                "txt",
                lights::write(&view.board, view.variant),
            )),
        }
    }
}

#[derive(Template)]
#[template(path = "lights/page.html")]
struct GamePage<'a> {
    page: &'a Page<'a>,
    layout: &'a Layout<'a>,
    t: &'a Language,
    fragment: String,
    form: &'a Fields,
    variant: Variant,
    par_is_bound: bool,
}

#[derive(Template)]
#[template(path = "lights/card.html")]
struct HomeCard<'a> {
    card: &'a Card<'a>,
    t: &'a Language,
    form: &'a Fields,
}
