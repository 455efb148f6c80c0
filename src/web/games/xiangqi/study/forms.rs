//! Reading the form of a step or an edit.

use serde::de::value::BorrowedStrDeserializer;
use serde::{Deserialize, Deserializer};

use super::options::{self, CellNumber, Number};
use super::words::NAME_LETTERS;
use crate::games::xiangqi::study::{Action, Command, Direction, Place};
use crate::games::xiangqi::tree::{Colour, Mark};
use crate::games::xiangqi::{Notation, Point};
use crate::web::error::HttpError;
use crate::web::form::{Line, Within, one_of};

pub type Name = Line<NAME_LETTERS>;

#[derive(Deserialize)]
pub struct ActionForm {
    chapter: Option<Number>,
    node: Option<Number>,
    go: Option<Go>,
    action: Option<Button>,
    pub cell: Option<CellNumber>,
    from: Option<CellNumber>,
    selected: Option<CellNumber>,
    #[serde(rename = "move")]
    typed: Option<Line<400>>,
    comment: Option<String>,
    seen: Option<Number>,
    mark: Option<MarkField>,
    unmark: Option<MarkField>,
    tail: Option<CellNumber>,
    head: Option<CellNumber>,
    pen: Option<Colour>,
    restore: Option<Number>,
    restore_chapter: Option<Number>,
    chapter_name: Option<Name>,
    title: Option<Name>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Button {
    Promote,
    Delete,
    Undo,
    Comment,
    Erase,
    StopDrawing,
    NameChapter,
    ChapterUp,
    ChapterDown,
    RemoveChapter,
    Title,
    Lead,
    Analyse,
    StopAnalysis,
}

enum Go {
    By(Direction),
    To(Place),
}

impl<'de> Deserialize<'de> for Go {
    fn deserialize<D: Deserializer<'de>>(field: D) -> Result<Go, D::Error> {
        let typed = <&str>::deserialize(field)?;
        let place = typed.trim().split_once('.').and_then(|(chapter, node)| {
            let (chapter, node) = (chapter.parse().ok()?, node.parse().ok()?);
            Some(Go::To(Place { chapter, node }))
        });
        let directions = [
            ("first", Direction::First),
            ("previous", Direction::Previous),
            ("next", Direction::Next),
            ("last", Direction::Last),
            ("up", Direction::Up),
            ("down", Direction::Down),
            ("leader", Direction::Here),
        ];
        let direction = || one_of(BorrowedStrDeserializer::new(typed), directions).map(Go::By);
        place.map_or_else(direction, Ok)
    }
}

/// A symbol such as `!?`, or the number that PGN gives it.
struct MarkField(Mark);

impl<'de> Deserialize<'de> for MarkField {
    fn deserialize<D: Deserializer<'de>>(field: D) -> Result<MarkField, D::Error> {
        let typed = <&str>::deserialize(field)?;
        let number = || Within::<1, 255>::deserialize(BorrowedStrDeserializer::new(typed));
        match Mark::from_symbol(typed.trim()) {
            Some(mark) => Ok(MarkField(mark)),
            None => number().map(|number| MarkField(Mark(number.0 as u8))),
        }
    }
}

pub fn point(cell: Option<CellNumber>) -> Option<Point> {
    Point::new(cell?.0)
}

impl ActionForm {
    pub fn action(self, usual: Notation) -> Result<Action, HttpError> {
        let mut place = options::place(self.chapter, self.node);
        // A step comes first, since it is all that a watcher may send.
        let command = match (&self.go, self.restore_chapter) {
            (&Some(Go::By(direction)), _) => Some(Command::Go(direction)),
            (&Some(Go::To(other)), _) => {
                place = other;
                Some(Command::Go(Direction::Here))
            }
            (None, Some(chapter)) => {
                place = Place::start_of(chapter.0);
                Some(Command::RestoreChapter)
            }
            (None, None) => self.edit(usual),
        };
        let missing = || HttpError::unreadable(phrase!("move-missing")).in_field("move");
        Ok(Action {
            editor: 0,
            place,
            command: command.ok_or_else(missing)?,
        })
    }

    fn edit(self, usual: Notation) -> Option<Command> {
        if let Some(button) = self.action {
            return Some(self.press(button));
        }
        if self.comment.is_some() {
            return Some(self.press(Button::Comment));
        }
        let (from, tail) = (point(self.from.or(self.selected)), point(self.tail));
        let colour = self.pen.unwrap_or_default();
        let shape = |from, to| Command::EndShape { from, to, colour };
        let click = |to| match self.pen {
            Some(_) => shape(from, to),
            None => Command::Click { from, to },
        };
        (point(self.cell).map(click))
            .or(self.typed.map(|typed| Command::Type(typed.0, usual)))
            .or(self.mark.map(|mark| Command::Mark(mark.0, true)))
            .or(self.unmark.map(|mark| Command::Mark(mark.0, false)))
            .or(point(self.head).map(|head| shape(tail, head)))
            .or(tail.map(Command::BeginShape))
            .or(self.restore.map(|node| Command::Undo(Some(node.0))))
            .or(self.pen.map(|_| Command::Go(Direction::Here)))
    }

    fn press(self, button: Button) -> Command {
        let text = |name: Option<Name>| name.map(|name| name.0).unwrap_or_default();
        match button {
            Button::Promote => Command::Promote,
            Button::Delete => Command::Delete,
            Button::Undo => Command::Undo(None),
            Button::Comment => Command::Comment {
                text: plain_lines(&self.comment.unwrap_or_default()),
                seen: self.seen.map(|seen| seen.0),
            },
            Button::Erase => Command::EraseShapes,
            Button::StopDrawing => Command::Go(Direction::Here),
            Button::NameChapter => Command::NameChapter(text(self.chapter_name)),
            Button::ChapterUp => Command::MoveChapter(-1),
            Button::ChapterDown => Command::MoveChapter(1),
            Button::RemoveChapter => Command::RemoveChapter,
            Button::Title => Command::Title(text(self.title)),
            Button::Lead => Command::Lead,
            Button::Analyse => Command::Analyse(true),
            Button::StopAnalysis => Command::Analyse(false),
        }
    }
}

fn plain_lines(text: &str) -> String {
    let plain = |line: &str| line.replace(char::is_control, " ").trim_end().to_owned();
    Vec::from_iter(text.trim().lines().map(plain)).join("\n")
}
