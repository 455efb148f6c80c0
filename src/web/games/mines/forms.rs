//! Reading Minesweeper's forms.

use serde::{Deserialize, Deserializer, Serialize};

use super::words;
use crate::games::mines::formats::{self, Import};
use crate::games::mines::{Action, Deal, LEVELS, Level, MAX_SIDE, Refusal, Setup, Size};
use crate::web::error::HttpError;
use crate::web::form::{Cell, Clamped, Within, one_of};

type Side = Within<2, MAX_SIDE>;

#[derive(Deserialize)]
pub struct SetupForm {
    #[serde(default, deserialize_with = "level")]
    level: Option<&'static Level>,
    rows: Option<Side>,
    cols: Option<Side>,
    mines: Option<Clamped>,
    #[serde(default)]
    no_guess: bool,
    board: Option<String>,
}

fn level<'de, D: Deserializer<'de>>(field: D) -> Result<Option<&'static Level>, D::Error> {
    one_of(field, LEVELS.iter().map(|level| (level.name, Some(level))))
}

impl SetupForm {
    pub fn setup(self) -> Result<Setup, HttpError> {
        let mines = self.mines.map(|mines| mines.0);
        if let Some(board) = &self.board {
            // A grid of dots is a layout without mines here, whatever the size fields say.
            let setup = import(board.as_bytes(), None).or_else(|_| import(board.as_bytes(), mines));
            return setup.map_err(|error| error.in_field("board"));
        }
        self.deal().map(Setup::Deal)
    }

    pub fn deal(&self) -> Result<Deal, HttpError> {
        let level = self.level.unwrap_or(&LEVELS[0]);
        let size = Size {
            rows: self.rows.map_or(level.size.rows, |rows| rows.0),
            cols: self.cols.map_or(level.size.cols, |cols| cols.0),
        };
        let as_dense = (level.mines * size.cells() / level.size.cells()).max(1);
        let deal = Deal {
            size,
            mines: self.mines.map_or(as_dense, |mines| mines.0),
            no_guess: self.no_guess,
        };
        Setup::deal(deal).map_err(|refusal: Refusal| words::refusal(refusal).in_field("mines"))?;
        Ok(deal)
    }
}

#[derive(Deserialize)]
pub struct ImportForm {
    pub mines: Option<Within<0, { MAX_SIDE * MAX_SIDE }>>,
}

pub fn import(file: &[u8], total: Option<usize>) -> Result<Setup, HttpError> {
    match formats::read(file, total).map_err(words::unreadable)? {
        Import::Layout { layout, first } => {
            Setup::given(layout, first, false).map_err(words::refusal)
        }
        Import::Position { position, flags } => Ok(Setup::Study { position, flags }),
    }
}

/// What a plain click on a hidden cell does.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    #[default]
    Dig,
    Flag,
}

impl Mode {
    pub fn is_dig(&self) -> bool {
        *self == Mode::Dig
    }
}

#[derive(Serialize, Deserialize)]
pub struct ViewOptions {
    #[serde(default, skip_serializing_if = "Mode::is_dig")]
    pub mode: Mode,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub zoom: bool,
}

#[derive(Deserialize)]
pub struct ActionForm {
    cell: Option<Cell>,
    flag: Option<Cell>,
    set: Option<bool>,
    /// The cells that had a flag on the sender's page. It tells `set` where there is no script.
    flagged: Option<String>,
    chord: Option<Cell>,
    #[serde(default)]
    mode: Mode,
    action: Option<Button>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Button {
    Undo,
    Hint,
    Chances,
    Again,
    Retry,
}

impl ActionForm {
    pub fn action(self) -> Result<Action, HttpError> {
        let button = self.action.as_ref().map(|button| match button {
            Button::Undo => Action::Undo,
            Button::Hint => Action::Hint,
            Button::Chances => Action::Chances,
            Button::Again => Action::Again,
            Button::Retry => Action::Retry,
        });
        let click = |Cell(cell)| match self.mode {
            Mode::Dig => Action::Dig(cell),
            Mode::Flag => Action::Tap(cell, self.wants_flag(cell)),
        };
        button
            .or(self
                .flag
                .map(|Cell(cell)| Action::Flag(cell, self.wants_flag(cell))))
            .or(self.chord.map(|cell| Action::Chord(cell.0)))
            .or(self.cell.map(click))
            .ok_or_else(|| HttpError::missing("cell, flag, chord, action"))
    }

    fn wants_flag(&self, cell: usize) -> Option<bool> {
        let lacks_it = |cells: &str| !cells.split('.').any(|other| other.parse() == Ok(cell));
        self.set.or(self.flagged.as_deref().map(lacks_it))
    }

    pub fn clicked_cell(&self) -> Option<usize> {
        self.cell.or(self.flag).or(self.chord).map(|cell| cell.0)
    }
}

#[derive(Deserialize)]
pub struct ExportQuery {
    #[serde(default)]
    pub format: Format,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    #[default]
    Mine,
    Text,
    Mbf,
    Board,
    Link,
    Tatham,
}
