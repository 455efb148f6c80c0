//! One chapter of a study, and what it remembers of its edits.

use std::collections::HashMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::games::xiangqi::records::Cut;
use crate::games::xiangqi::{Record, Score, Tree};

pub const MAX_CHAPTERS: usize = 64;
/// In all chapters together.
pub const MAX_STUDY_MOVES: usize = 60_000;
/// The most characters that one edit may write.
pub const MAX_COMMENT: usize = 5_000;

/// Tells one browser's edits from another's.
pub type Editor = u64;

/// Chapters are numbered from 1 in the order in which they were added. Like nodes, they keep their
/// numbers, so a place means the same whatever others do meanwhile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    pub chapter: usize,
    pub node: usize,
}

impl Place {
    pub const fn start_of(chapter: usize) -> Place {
        let node = Tree::START;
        Place { chapter, node }
    }

    pub fn with(self, node: usize) -> Place {
        Place { node, ..self }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.chapter, self.node)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chapter {
    /// It may be empty.
    pub name: String,
    /// The watch key of the game or study that it was made from.
    pub source: Option<String>,
    #[serde(with = "NumberedRecord")]
    pub record: Record,
    #[serde(skip)]
    pub(super) edits: Edits,
}

/// A record's own stored form may number its nodes afresh.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Record")]
struct NumberedRecord {
    tags: Vec<(String, String)>,
    tree: Tree,
    result: Option<Score>,
    cuts: Vec<Cut>,
    dropped_variations: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Edits {
    /// The first node of each deleted branch, with its place among its siblings. The latest is last.
    pub deleted: Vec<(usize, usize)>,
    pub last_restored: usize,
    pub comments: HashMap<usize, Revision>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Revision {
    pub number: usize,
    /// Nobody, if the comment holds the words of several.
    pub writer: Option<Editor>,
}

impl Chapter {
    /// It is named by the record's title, its players or its event.
    pub fn new(record: Record, source: Option<String>) -> Chapter {
        Chapter {
            name: usual_name(&record),
            source,
            record,
            edits: Edits::default(),
        }
    }

    pub fn tree(&self) -> &Tree {
        &self.record.tree
    }

    /// How often the node's comment has been edited.
    pub fn revision(&self, node: usize) -> usize {
        self.edits.comments.get(&node).map_or(0, |it| it.number)
    }

    /// The first node of the branch that an undo brings back.
    pub fn last_deleted(&self) -> Option<usize> {
        self.edits.deleted.last().map(|&(node, _)| node)
    }

    /// A record from which [`Chapter::new`] makes this chapter again.
    pub fn to_record(&self) -> Record {
        let mut record = self.record.clone();
        if self.name != usual_name(&record) {
            (record.tags).retain(|(name, _)| !name.eq_ignore_ascii_case("Title"));
            let title = (!self.name.is_empty()).then(|| ("Title".into(), self.name.clone()));
            record.tags.extend(title);
        }
        record
    }
}

fn usual_name(record: &Record) -> String {
    let players = record.tag("Red").zip(record.tag("Black"));
    (record.tag("Title").map(String::from))
        .or_else(|| players.map(|(red, black)| format!("{red} – {black}")))
        .or_else(|| record.tag("Event").map(String::from))
        .unwrap_or_default()
}

#[derive(Debug, PartialEq)]
pub enum TooLarge {
    Chapters,
    Moves,
}

/// Whether one study may hold all these chapters.
pub fn check_size<'a>(chapters: impl IntoIterator<Item = &'a Chapter>) -> Result<(), TooLarge> {
    let sizes = Vec::from_iter(chapters.into_iter().map(|it| it.tree().moves()));
    match (sizes.len(), sizes.iter().sum::<usize>()) {
        (chapters, _) if chapters > MAX_CHAPTERS => Err(TooLarge::Chapters),
        (_, moves) if moves > MAX_STUDY_MOVES => Err(TooLarge::Moves),
        _ => Ok(()),
    }
}
