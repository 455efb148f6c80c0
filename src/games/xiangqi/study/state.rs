//! A study as its log leaves it.

use serde::{Deserialize, Serialize};

use super::chapter::{Chapter, Editor, Edits, Place, Revision};
use super::event::Event;
use crate::games::xiangqi::{Point, Tree};

/// A study has one seat, and watchers follow whoever holds it.
pub const LEADER: usize = 0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    pub title: String,
    /// One at least.
    pub chapters: Vec<Chapter>,
    /// Where it opens, until the leader moves.
    pub opening: Place,
}

pub struct Study {
    pub(super) title: String,
    /// By their numbers, removed ones too.
    pub(super) chapters: Vec<Chapter>,
    /// The numbers of those that are not removed.
    pub(super) order: Vec<usize>,
    /// Each with the index that it had in the list. The latest is last.
    pub(super) removed: Vec<(usize, usize)>,
    /// The first of the chapters that were added last.
    pub(super) last_added: usize,
    pub(super) opening: Place,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct UiState {
    pub leaders_place: Option<Place>,
    /// For a move or an arrow that comes in two requests. The latest is last.
    pub selections: Vec<(Editor, Place, Point)>,
    pub analysing: bool,
}

impl UiState {
    pub(super) fn selected(&self, editor: Editor, place: Place) -> Option<Point> {
        let mut all = self.selections.iter();
        Some(all.find(|it| (it.0, it.1) == (editor, place))?.2)
    }
}

impl Study {
    pub(super) fn new(setup: Setup) -> Study {
        let mut study = Study {
            title: setup.title,
            chapters: Vec::new(),
            order: Vec::new(),
            removed: Vec::new(),
            last_added: 0,
            opening: setup.opening,
        };
        study.apply(Event::ChaptersAdded(setup.chapters));
        study
    }

    /// A removed one too.
    pub(super) fn find(&self, chapter: usize) -> Option<&Chapter> {
        self.chapters.get(chapter.checked_sub(1)?)
    }

    /// Panics if no chapter ever had that number.
    pub(super) fn chapter(&self, chapter: usize) -> &Chapter {
        &self.chapters[chapter - 1]
    }

    /// Where the chapter stands in the list, unless it is removed.
    pub(super) fn index(&self, chapter: usize) -> Option<usize> {
        self.order.iter().position(|&it| it == chapter)
    }

    fn parts(&mut self, place: Place) -> (&mut Tree, &mut Edits) {
        let chapter = &mut self.chapters[place.chapter - 1];
        (&mut chapter.record.tree, &mut chapter.edits)
    }

    fn tree(&mut self, place: Place) -> &mut Tree {
        self.parts(place).0
    }

    pub(super) fn apply(&mut self, event: Event) {
        match event {
            Event::Played(at, moves) => {
                let tree = self.tree(at);
                (moves.into_iter()).fold(at.node, |node, mv| tree.add(node, mv));
            }
            Event::Promoted(at) => {
                self.tree(at).promote(at.node);
            }
            Event::Deleted(at) => {
                let (tree, edits) = self.parts(at);
                (edits.deleted).extend(tree.delete(at.node).map(|index| (at.node, index)));
            }
            Event::Restored(at) => {
                let (tree, edits) = self.parts(at);
                tree.restore(at.node, take_index(&mut edits.deleted, at.node));
                edits.last_restored = at.node;
            }
            Event::Commented(at, text, writer) => {
                let (tree, edits) = self.parts(at);
                tree.annotate(at.node).comment = text;
                let revision = edits.comments.entry(at.node).or_default();
                let number = revision.number + 1;
                *revision = Revision { number, writer };
            }
            Event::MarkToggled(at, mark) => self.tree(at).annotate(at.node).toggle_mark(mark),
            Event::ShapeToggled(at, shape) => self.tree(at).annotate(at.node).toggle_shape(shape),
            Event::ShapesErased(at) => self.tree(at).annotate(at.node).shapes.clear(),
            Event::ChaptersAdded(chapters) => {
                self.last_added = self.chapters.len() + 1;
                for chapter in chapters {
                    // A copy begins with nothing to undo, as it would if it were read from the log.
                    let edits = Edits::default();
                    self.chapters.push(Chapter { edits, ..chapter });
                    self.order.push(self.chapters.len());
                }
            }
            Event::ChapterNamed(chapter, name) => self.chapters[chapter - 1].name = name,
            Event::ChapterMoved(chapter, index) => self.list_at(chapter, index),
            Event::ChapterRemoved(chapter) => {
                let index = self.index(chapter);
                self.removed.extend(index.map(|index| (chapter, index)));
                self.order.retain(|&it| it != chapter);
            }
            Event::ChapterRestored(chapter) => {
                let index = take_index(&mut self.removed, chapter);
                self.list_at(chapter, index);
            }
            Event::Titled(title) => self.title = title,
            Event::LeadTaken => {}
        }
    }

    fn list_at(&mut self, chapter: usize, index: usize) {
        self.order.retain(|&it| it != chapter);
        self.order.insert(index.min(self.order.len()), chapter);
    }
}

/// Takes a deleted node or a removed chapter off its list, and gives the index that it once had.
fn take_index(gone: &mut Vec<(usize, usize)>, number: usize) -> usize {
    let at = gone.iter().rposition(|it| it.0 == number);
    at.map_or(0, |at| gone.remove(at).1)
}
