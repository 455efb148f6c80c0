//! A study's refusals and names, as phrases.

use crate::games::xiangqi::study::{
    Chapter, MAX_CHAPTERS, MAX_COMMENT, MAX_STUDY_MOVES, Refusal, TooLarge, View,
};
use crate::games::xiangqi::tree::{MAX_MOVES, Shape};
use crate::games::xiangqi::{self, Notation, Side, Tree, notation};
use crate::web::clip::clip;
use crate::web::error::HttpError;
use crate::web::games::xiangqi::words;
use crate::web::language::{Language, Phrase};

pub const NAME_LETTERS: usize = 100;
const NAME_BYTES: usize = 3 * NAME_LETTERS;

pub fn refusal(refusal: Refusal) -> HttpError {
    match refusal {
        Refusal::NoSuchChapter => {
            HttpError::unreadable(phrase!("no-such-chapter")).in_field("chapter")
        }
        Refusal::NoSuchNode => HttpError::unreadable(phrase!("no-such-node")).in_field("node"),
        Refusal::ChapterRemoved => HttpError::not_now(phrase!("chapter-removed")),
        Refusal::NodeDeleted => HttpError::not_now(phrase!("node-deleted")),
        Refusal::Illegal(why) => words::refusal(xiangqi::Refusal::Illegal(why)),
        Refusal::Typed(text, why) => words::refusal(xiangqi::Refusal::Typed(text, why)),
        Refusal::Diagram => HttpError::not_now(phrase!("record-diagram")),
        Refusal::ChapterFull => HttpError::unreadable(phrase!("chapter-full", most = MAX_MOVES)),
        Refusal::TooLarge(what) => too_large(what),
        Refusal::NotAMove => HttpError::not_now(phrase!("not-a-move")),
        Refusal::NothingToUndo => HttpError::not_now(phrase!("nothing-to-undo")),
        Refusal::CommentTooLong => {
            HttpError::unreadable(phrase!("comment-too-long", most = MAX_COMMENT))
                .in_field("comment")
        }
        Refusal::LastChapter => HttpError::not_now(phrase!("last-chapter")),
    }
}

pub fn too_large(what: TooLarge) -> HttpError {
    HttpError::unreadable(match what {
        TooLarge::Chapters => phrase!("too-many-chapters", most = MAX_CHAPTERS),
        TooLarge::Moves => phrase!("study-full", most = MAX_STUDY_MOVES),
    })
}

/// A study with no title goes by its first chapter's name.
pub fn title(view: &View, t: &Language) -> String {
    let first = view.chapters().next().map(|(_, it)| it.name.as_str());
    let mut names = [view.title()].into_iter().chain(first);
    let name = names.find(|name| !name.is_empty());
    clip(name.unwrap_or(t.get("untitled")), NAME_BYTES).into()
}

pub fn chapter_name(number: usize, chapter: &Chapter, t: &Language) -> String {
    match chapter.name.as_str() {
        "" => t.count("chapter-number", number),
        name => clip(name, NAME_BYTES).into(),
    }
}

pub fn move_number((number, side): (u32, Side)) -> String {
    format!("{number}{}", ['.', '…'][side.index()])
}

/// The node's move with its number, as in `3… H8+7`.
pub fn node_name(tree: &Tree, node: usize, notation: Notation, t: &Language) -> String {
    let Some((parent, mv)) = tree.parent(node).zip(tree.move_to(node)) else {
        return t.get("start-position").into();
    };
    let before = tree.position(parent);
    let number = move_number((before.move_number(), before.turn()));
    format!("{number} {}", notation::write(&before, mv, notation))
}

pub fn shape(shape: &Shape, t: &Language) -> Phrase {
    let (colour, from) = (
        t.variant("colour", shape.colour.name()),
        shape.from.to_string(),
    );
    match shape.is_ring() {
        true => phrase!("said-ring", colour = colour, point = from),
        false => phrase!(
            "said-arrow",
            colour = colour,
            from = from,
            to = shape.to.to_string()
        ),
    }
}

/// As much of a name from a file as a form takes back.
pub fn editable(name: &str) -> &str {
    (name.char_indices().nth(NAME_LETTERS)).map_or(name, |(end, _)| &name[..end])
}
