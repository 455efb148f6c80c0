//! What can be asked of a study, and why it may be refused.

use std::sync::Arc;

use super::chapter::{Chapter, Editor, Place, TooLarge};
use crate::games::xiangqi::tree::{Colour, Mark};
use crate::games::xiangqi::{Illegal, MoveError, Notation, Point};

#[derive(Debug, Clone)]
pub struct Action {
    pub editor: Editor,
    pub place: Place,
    pub command: Command,
}

#[derive(Debug, Clone)]
pub enum Command {
    /// Changes nothing. Only the place reached differs.
    Go(Direction),
    /// Tells where the editor is now, and which point they have selected there.
    Arrive(Option<Point>),
    /// Selects a piece, or moves the one on `from` or else the selected one.
    Click {
        from: Option<Point>,
        to: Point,
    },
    /// Moves in any notation, parted by spaces, and the notation that the editor is used to.
    Type(String, Notation),
    Promote,
    Delete,
    /// Brings back the branch that begins at that node, or else the chapter's last deleted one.
    Undo(Option<usize>),
    /// `seen` is the revision that the editor began with.
    Comment {
        text: String,
        seen: Option<usize>,
    },
    /// Sets a mark, or takes it off.
    Mark(Mark, bool),
    /// Selects the point at which an arrow begins.
    BeginShape(Point),
    /// Draws or erases a shape that begins at `from`, or else at the selected point.
    EndShape {
        from: Option<Point>,
        to: Point,
        colour: Colour,
    },
    EraseShapes,
    AddChapters(Arc<[Chapter]>),
    NameChapter(String),
    /// By that many places toward the end of the list.
    MoveChapter(isize),
    RemoveChapter,
    RestoreChapter,
    Title(String),
    Lead,
    Analyse(bool),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Direction {
    Here,
    First,
    Previous,
    Next,
    Last,
    /// To the variation before or after the one that holds the node.
    Up,
    Down,
}

#[derive(Debug, PartialEq)]
pub enum Refusal {
    NoSuchChapter,
    ChapterRemoved,
    NoSuchNode,
    NodeDeleted,
    Illegal(Illegal),
    Typed(String, MoveError),
    Diagram,
    ChapterFull,
    TooLarge(TooLarge),
    /// The start can be neither deleted nor marked.
    NotAMove,
    NothingToUndo,
    CommentTooLong,
    LastChapter,
}
