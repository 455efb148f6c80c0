//! Reading the form of a move or a button.

use serde::Deserialize;

use crate::games::xiangqi::puzzle::Action;
use crate::games::xiangqi::study::MAX_CHAPTERS;
use crate::games::xiangqi::{Move, Notation};
use crate::web::error::HttpError;
use crate::web::form::{Cell, Line, Within};
use crate::web::games::xiangqi::forms::point;

#[derive(Deserialize)]
pub struct ActionForm {
    pub cell: Option<Cell>,
    from: Option<Cell>,
    #[serde(rename = "move")]
    typed: Option<Line<40>>,
    action: Option<Button>,
    task: Option<Within<1, MAX_CHAPTERS>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Button {
    Retry,
    Hint,
    Solution,
}

impl ActionForm {
    pub fn action(self, usual: Notation) -> Result<Action, HttpError> {
        Ok(match self {
            ActionForm {
                action: Some(Button::Retry),
                ..
            } => Action::Retry,
            ActionForm {
                action: Some(Button::Hint),
                ..
            } => Action::Hint,
            ActionForm {
                action: Some(Button::Solution),
                ..
            } => Action::Solution,
            ActionForm {
                task: Some(number), ..
            } => Action::Open(number.0 - 1),
            ActionForm {
                cell: Some(to),
                from: Some(from),
                ..
            } => Action::Move(Move {
                from: point(from)?,
                to: point(to)?,
            }),
            ActionForm {
                cell: Some(cell), ..
            } => Action::Click(point(cell)?),
            ActionForm {
                typed: Some(Line(text)),
                ..
            } => Action::Type(text, usual),
            _ => return Err(HttpError::unreadable(phrase!("move-missing")).in_field("move")),
        })
    }
}
