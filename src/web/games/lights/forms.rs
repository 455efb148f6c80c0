//! Reading the forms of Lights Out.

use serde::{Deserialize, Serialize};

use crate::games::lights::{self, BoardCause, Goal, MAX_SIDE, Refusal, Setup, Start, Variant};
use crate::web::error::HttpError;
use crate::web::form::{Cell, Clamped, Within};
use crate::web::games::{grid, runs};

pub const MIN_SIDE: usize = 2;
const USUAL_SIDE: usize = 10;

/// An import reads it too, for the variant.
#[derive(Deserialize)]
pub struct SetupForm {
    size: Option<Clamped>,
    rows: Option<Clamped>,
    cols: Option<Clamped>,
    start: Option<StartChoice>,
    board: Option<String>,
    #[serde(default)]
    wrap: bool,
    colours: Option<Within<2, 3>>,
    #[serde(default)]
    goal: Goal,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum StartChoice {
    Dark,
    Scramble,
}

impl SetupForm {
    pub fn variant(&self) -> Variant {
        Variant {
            wraps: self.wrap,
            three_colours: self.colours == Some(Within(3)),
            goal: self.goal,
        }
    }

    fn asked_size(&self) -> [usize; 2] {
        [self.rows, self.cols].map(|side| side.or(self.size).map_or(USUAL_SIDE, |side| side.0))
    }

    /// The rows and the columns, clamped.
    pub fn size(&self) -> [usize; 2] {
        self.asked_size().map(|side| side.clamp(MIN_SIDE, MAX_SIDE))
    }

    pub fn setup(self) -> Result<Setup, HttpError> {
        let variant = self.variant();
        if let Some(board) = &self.board {
            return import(board.as_bytes(), variant).map_err(|error| error.in_field("board"));
        }
        let [rows, cols] = self.size();
        let scramble = || Setup::scramble(rows, cols, variant, &mut rand::rng());
        let setup = match self.start {
            Some(StartChoice::Dark) => Setup::plain(rows, cols, variant),
            Some(StartChoice::Scramble) => scramble(),
            None => Setup::plain(rows, cols, variant).or_else(|_| scramble()),
        };
        let mut setup = setup.map_err(refusal)?;
        setup.clamped = self.asked_size() != [rows, cols];
        Ok(setup)
    }
}

pub fn import(file: &[u8], variant: Variant) -> Result<Setup, HttpError> {
    let (board, variant) = lights::read(file, variant).map_err(|error| {
        let cause = grid::cause(error.cause);
        HttpError::unreadable(match error.cause {
            BoardCause::NoBoard | BoardCause::UnknownFormat => {
                phrase!("board-unreadable", cause = cause)
            }
            _ => grid::at(error.line, error.column, cause),
        })
    })?;
    Setup::new(Start::Given, board, variant).map_err(refusal)
}

pub fn refusal(refusal: Refusal) -> HttpError {
    match refusal {
        Refusal::Unsolvable(goal) => {
            HttpError::unreadable(phrase!("lights-unsolvable", goal = goal.name()))
        }
        Refusal::AlreadySolved(Goal::Lit) => HttpError::unreadable(phrase!("lights-already-lit")),
        Refusal::AlreadySolved(Goal::Dark) => HttpError::unreadable(phrase!("lights-already-dark")),
        Refusal::NoSuchCell => HttpError::unreadable(phrase!("no-such-cell")),
        Refusal::Withheld => runs::withheld(),
        Refusal::Ended => HttpError::not_now(phrase!("game-over")),
        Refusal::NothingToUndo => HttpError::not_now(phrase!("nothing-to-undo")),
    }
}

#[derive(Serialize, Deserialize)]
pub struct ViewOptions {
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub zoom: bool,
}

#[derive(Deserialize)]
pub struct ActionForm {
    pub cell: Option<Cell>,
    pub action: Option<Button>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Button {
    Undo,
    Restart,
    Hint,
    Again,
}

#[derive(Deserialize)]
pub struct ExportQuery {
    pub format: Option<Format>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Text,
}
