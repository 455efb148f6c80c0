//! Lights Out on the web.

use std::borrow::Cow;
use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

use askama::Template;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::grid;
use crate::games::lights::{
    Action, Board, BoardCause, Lights, MAX_SIDE, Refusal, Setup, Start, View,
};
use crate::games::{Millis, Seats};
use crate::web::error::HttpError;
use crate::web::form::{Cell, Clamped, Fields};
use crate::web::language::{Language, Phrase};
use crate::web::layout::Layout;
use crate::web::page::{Page, Summary};
use crate::web::preferences::Preferences;
use crate::web::viewer::RenderContext;
use crate::web::web_game::{Card, Download, WebGame};

const MIN_SIDE: usize = 2;
const USUAL_SIDE: usize = 10;

#[derive(Deserialize)]
pub struct SetupForm {
    size: Option<Clamped>,
    rows: Option<Clamped>,
    cols: Option<Clamped>,
    start: Option<StartChoice>,
    board: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum StartChoice {
    Dark,
    Scramble,
}

#[derive(Serialize, Deserialize)]
pub struct ViewOptions {
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    zoom: bool,
}

#[derive(Deserialize)]
pub struct ActionForm {
    cell: Option<Cell>,
    action: Option<Button>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Button {
    Undo,
    Restart,
    Hint,
    Again,
}

#[derive(Deserialize)]
struct ExportQuery {
    format: Option<Format>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Format {
    Text,
}

impl WebGame for Lights {
    const IMPORT_BYTES: Option<usize> = Some(grid::FILE_BYTES);

    type SetupForm = SetupForm;
    type ActionForm = ActionForm;
    type ViewOptions = ViewOptions;

    fn setup(form: SetupForm, _: &Preferences) -> Result<(Setup, Seats), HttpError> {
        if let Some(board) = form.board {
            let setup = Self::import(board.as_bytes(), &Fields::default());
            return Ok((setup.map_err(|error| error.in_field("board"))?, Seats::NONE));
        }
        let asked =
            [form.rows, form.cols].map(|side| side.or(form.size).map_or(USUAL_SIDE, |side| side.0));
        let [rows, cols] = asked.map(|side| side.clamp(MIN_SIDE, MAX_SIDE));
        let setup = match form.start.unwrap_or(StartChoice::Dark) {
            StartChoice::Dark => Setup::new(Start::Dark, Board::dark(rows, cols)),
            StartChoice::Scramble => Setup::new(
                Start::Scramble,
                Board::scramble(rows, cols, &mut rand::rng()),
            ),
        };
        let mut setup = setup.map_err(Self::refusal)?;
        setup.clamped = asked != [rows, cols];
        Ok((setup, Seats::NONE))
    }

    fn import(file: &[u8], _: &Fields) -> Result<Setup, HttpError> {
        let board = Board::read(file).map_err(|error| {
            let cause = grid::cause(error.cause);
            HttpError::unreadable(match error.cause {
                BoardCause::NoBoard | BoardCause::UnknownFormat => {
                    phrase!("board-unreadable", cause = cause)
                }
                _ => grid::at(error.line, error.column, cause),
            })
        })?;
        Setup::new(Start::Given, board).map_err(Self::refusal)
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
        match refusal {
            Refusal::Unsolvable => HttpError::unreadable(phrase!("lights-unsolvable")),
            Refusal::AlreadyLit => HttpError::unreadable(phrase!("lights-already-lit")),
            Refusal::NoSuchCell => HttpError::unreadable(phrase!("no-such-cell")),
            Refusal::Won => HttpError::not_now(phrase!("game-over")),
            Refusal::NothingToUndo => HttpError::not_now(phrase!("nothing-to-undo")),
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
            code: if view.won { "won" } else { "playing" },
            ply: view.ply,
            moves: view.moves,
            waiting: false,
        }
    }

    fn cue(view: &View) -> &'static str {
        if view.won && view.ply == view.moves {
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
        context.render(
            &Fragment {
                view,
                options,
                context,
                t: context.t,
                drawn: drawn(context.t, view.board.cols()),
                changed: context.diff.changed_cells(
                    (0..view.board.cells()).map(|cell| Look::of(cell, view, context)),
                ),
            },
            view.board.cells(),
        )
    }

    fn page(view: &View, _: &ViewOptions, page: &Page, fragment: String) -> askama::Result<String> {
        let size = view.board.rows().max(view.board.cols()).to_string();
        let start = if view.start == Start::Scramble {
            "scramble"
        } else {
            ""
        };
        let form = &page.form_or([("size", &size), ("start", start)]);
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

    fn export(view: &View, query: &Fields, _: Millis) -> Result<Download, HttpError> {
        match query.parse::<ExportQuery>()?.format {
            None | Some(Format::Text) => Ok(Download::text("txt", view.board.text())),
        }
    }
}

#[derive(Template)]
#[template(path = "lights/board.html")]
struct Fragment<'a> {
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
    lit: bool,
    hinted: bool,
    focused: bool,
    replayed: bool,
}

impl Look {
    fn of(cell: usize, view: &View, context: &RenderContext) -> Look {
        Look {
            lit: view.board.is_lit(cell),
            hinted: view.hint.is_some_and(|hint| hint.cell == cell),
            focused: context.focus_last && view.last == Some(cell),
            replayed: view.ply != view.moves,
        }
    }

    fn plain(lit: bool) -> Look {
        Look {
            lit,
            ..Look::default()
        }
    }
}

/// Each cell's markup, dark and lit.
type Drawn = Rc<[[String; 2]]>;

/// Draws the plain lights once for each language and width, since a whole fragment shows them all.
fn drawn(t: &'static Language, cols: usize) -> Drawn {
    thread_local! {
        static DRAWN: RefCell<FxHashMap<(&'static str, usize), Drawn>> = RefCell::default();
    }
    let draw = |cell| {
        [false, true].map(Look::plain).map(|look| {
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

impl Fragment<'_> {
    fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Cow<'_, str>>> {
        let rows = self.changed.chunks(self.view.board.cols());
        rows.map(|row| row.iter().map(|&cell| self.light(cell)))
    }

    fn light(&self, cell: usize) -> Cow<'_, str> {
        let look = Look::of(cell, self.view, self.context);
        if look == Look::plain(look.lit) {
            return Cow::Borrowed(&self.drawn[cell][usize::from(look.lit)]);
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
        let is_plain = !view.won && !view.clamped && view.hint.is_none() && view.ply == view.moves;
        (
            view.assisted,
            (!is_plain).then(|| self.context.versions_at(view.ply)),
        )
    }

    fn dark(&self) -> usize {
        self.view.board.cells() - self.view.board.lit()
    }

    /// The headline and the verdict, if the board shown is the one on which the game was won.
    fn result(&self) -> Option<(&str, String)> {
        let View { moves, par, .. } = *self.view;
        let (headline, verdict) = match moves.saturating_sub(par) {
            _ if !self.view.won || self.view.ply != moves => return None,
            _ if !self.context.is_player => (
                "puzzle-won",
                phrase!("lights-took", moves = moves, par = par),
            ),
            0 => ("you-win", phrase!("lights-on-par", par = par)),
            over => (
                "you-win",
                phrase!("lights-over-par", moves = moves, over = over, par = par),
            ),
        };
        Some((self.t.get(headline), self.t.say(&verdict)))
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
        Some(phrase!("lights-hint", place = place, n = hint.needed))
    }

    fn last_place(&self) -> Option<&str> {
        Some(self.t.place(self.view.last?, self.view.board.cols()))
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
}

#[derive(Template)]
#[template(path = "lights/card.html")]
struct HomeCard<'a> {
    card: &'a Card<'a>,
    t: &'a Language,
    form: &'a Fields,
}
