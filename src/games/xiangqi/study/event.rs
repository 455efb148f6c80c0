//! What a study's log holds. `docs/storage.md` has the rules for altering it.

use serde::{Deserialize, Serialize};

use super::chapter::{Chapter, Editor, Place};
use crate::games::xiangqi::Move;
use crate::games::xiangqi::tree::{Mark, Shape};

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// A line, of which the first moves may be there already.
    Played(Place, Vec<Move>),
    Promoted(Place),
    Deleted(Place),
    Restored(Place),
    /// The whole comment, and who wrote it if one editor did.
    Commented(Place, String, Option<Editor>),
    MarkToggled(Place, Mark),
    ShapeToggled(Place, Shape),
    ShapesErased(Place),
    ChaptersAdded(Vec<Chapter>),
    ChapterNamed(usize, String),
    /// A chapter, and its new index in the list.
    ChapterMoved(usize, usize),
    ChapterRemoved(usize),
    ChapterRestored(usize),
    Titled(String),
    /// The seat that is taken with it says by whom.
    LeadTaken,
}
