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
        Ok(match (self.action, self.task, self.cell, self.typed) {
            (Some(Button::Retry), ..) => Action::Retry,
            (Some(Button::Hint), ..) => Action::Hint,
            (Some(Button::Solution), ..) => Action::Solution,
            (_, Some(number), ..) => Action::Open(number.0 - 1),
            (.., Some(to), _) => match self.from {
                Some(from) => Action::Move(Move {
                    from: point(from)?,
                    to: point(to)?,
                }),
                None => Action::Click(point(to)?),
            },
            (.., Some(Line(text))) => Action::Type(text, usual),
            _ => return Err(HttpError::unreadable(phrase!("move-missing")).in_field("move")),
        })
    }
}
