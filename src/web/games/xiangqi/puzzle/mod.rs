//! Puzzles, lessons and a pupil's homework on the web.

pub mod create;
mod forms;
mod fragment;
pub mod lessons;
mod page;
pub mod words;

use askama::Template;

pub use self::create::rating_beside;
use self::forms::ActionForm;
use self::fragment::Fragment;
use self::page::PuzzlePage;
use super::files::{ExportQuery, Format};
use super::options::{Style, ViewOptions, export_notation, typed_notation};
use crate::games::xiangqi::Tree;
use crate::games::xiangqi::puzzle::{Action, Puzzle, Refusal, Setup, Status, View};
use crate::games::xiangqi::records::{self, Record};
use crate::games::{Millis, Seats};
use crate::web::error::HttpError;
use crate::web::form::{Fields, NoFields};
use crate::web::language::Language;
use crate::web::page::{Page, Summary};
use crate::web::preferences::Preferences;
use crate::web::viewer::RenderContext;
use crate::web::web_game::{Card, Download, WebGame};

impl WebGame for Puzzle {
    type SetupForm = NoFields;
    type ActionForm = ActionForm;
    type ViewOptions = ViewOptions;

    /// A puzzle takes a search or the player's history, so it has routes of its own.
    fn setup(_: NoFields, _: &Preferences) -> Result<(Setup, Seats), HttpError> {
        Err(HttpError::no_such_page())
    }

    fn action(form: ActionForm, me: &Preferences) -> Result<Action, HttpError> {
        form.action(typed_notation(me))
    }

    fn clicked_cell(form: &ActionForm) -> Option<usize> {
        form.cell.map(|cell| cell.0)
    }

    fn refusal(refusal: Refusal) -> HttpError {
        words::refusal(refusal)
    }

    fn summary(view: &View, t: &Language) -> Summary {
        let (puzzle, tasks) = (view.puzzle, view.puzzle.attempts.len());
        Summary {
            detail: words::title(puzzle, t),
            status: match tasks {
                1 => words::status(puzzle),
                _ => phrase!("tasks-solved", n = puzzle.solved(), of = tasks),
            },
            code: words::status_code(puzzle),
            ply: view.ply,
            moves: view.moves,
            waiting: false,
        }
    }

    fn cue(view: &View) -> &'static str {
        match view.puzzle.attempt().status {
            Status::Solved if view.ply == view.moves => "end",
            _ if view.position.in_check() => "check",
            _ => "move",
        }
    }

    fn fragment(
        view: &View,
        options: &ViewOptions,
        context: &RenderContext,
    ) -> askama::Result<String> {
        context.render(
            &Fragment::new(view, Style::new(options, context.viewer), context),
            90,
        )
    }

    fn page(
        view: &View,
        options: &ViewOptions,
        page: &Page,
        fragment: String,
    ) -> askama::Result<String> {
        PuzzlePage::new(view, *options, page, fragment).render()
    }

    /// Xiangqi's card leads to puzzles.
    fn card(_: &Card) -> askama::Result<String> {
        Ok(String::new())
    }

    /// Only what the board has shown.
    fn export(view: &View, query: &Fields, _: Millis, t: &Language) -> Result<Download, HttpError> {
        let ExportQuery { format, notation } = query.parse()?;
        if format == Some(Format::Fen) {
            return Ok(Download::text("fen", view.position.fen()));
        }
        let record = Record::new(Tree::from_line(
            view.puzzle.task().start.clone(),
            &view.puzzle.attempt().moves,
        ));
        Ok(Download::text(
            "pgn",
            records::write_pgn(&record, export_notation(notation, t)),
        ))
    }
}
