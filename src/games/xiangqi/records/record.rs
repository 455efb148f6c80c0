//! A game as a file records it.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::games::xiangqi::{Move, Position, Side, Tree};

/// One game's moves and variations, with what is known about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// By their PGN names, such as `Red`, `Black`, `Event`, `Date`, `Site` and `Title`.
    /// The start and the result are not among them.
    pub tags: Vec<(String, String)>,
    /// As read from a file, the nodes of its main line are numbered by their plies.
    pub tree: Tree,
    pub result: Option<Score>,
    pub cuts: Vec<Cut>,
    /// How many lines of the file are not in the tree: it did not say where they branch, or it
    /// was stored by a version that kept only the main line.
    pub dropped_variations: usize,
}

/// Where a variation ends early, because its next move cannot be read or is not legal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cut {
    /// The last node that was kept.
    pub after: usize,
    /// Empty where the file is damaged.
    pub text: String,
}

impl Record {
    pub fn new(tree: Tree) -> Record {
        Record {
            tags: Vec::new(),
            tree,
            result: None,
            cuts: Vec::new(),
            dropped_variations: 0,
        }
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        let tag = self
            .tags
            .iter()
            .find(|tag| tag.0.eq_ignore_ascii_case(name))?;
        Some(&tag.1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Score {
    RedWins,
    BlackWins,
    Draw,
}

impl Score {
    /// The score of a finished game; no winner is a draw.
    pub fn of(winner: Option<Side>) -> Score {
        match winner {
            Some(Side::Red) => Score::RedWins,
            Some(Side::Black) => Score::BlackWins,
            None => Score::Draw,
        }
    }
}

/// Enough of a game to pick it by. The texts are cut short, and empty where unknown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub red: String,
    pub black: String,
    /// The title, if the event is not named.
    pub event: String,
    pub date: String,
    pub result: Option<Score>,
}

/// A record as the log holds it. Earlier versions read its main line and pass over the rest.
#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    tags: Cow<'a, [(String, String)]>,
    start: Position,
    moves: Vec<Move>,
    /// By the number of plies before them: 0 is the introduction.
    comments: Vec<(usize, String)>,
    result: Option<Score>,
    variations: usize,
    /// Only if there is more to it than `moves` and `comments`. It then holds the comments.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tree: Option<Cow<'a, Tree>>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    cuts: Cow<'a, [Cut]>,
}

impl Stored<'_> {
    fn main_line(&self) -> Tree {
        let mut tree = Tree::from_line(self.start.clone(), &self.moves);
        for (ply, comment) in &self.comments {
            tree.annotate(self.moves.len().min(*ply))
                .add_comment(comment);
        }
        tree
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let tree = &self.tree;
        let comments = (tree.line(Tree::START)).map(|node| tree.annotation(node).comment.clone());
        let mut stored = Stored {
            tags: Cow::Borrowed(&self.tags),
            start: tree.start().clone(),
            moves: tree.main_line().collect(),
            comments: (comments.enumerate().filter(|(_, text)| !text.is_empty())).collect(),
            result: self.result,
            variations: self.dropped_variations,
            tree: None,
            cuts: Cow::Borrowed(&self.cuts),
        };
        if stored.main_line() != *tree {
            stored.comments.clear();
            stored.tree = Some(Cow::Borrowed(tree));
        }
        stored.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Record, D::Error> {
        let mut stored = Stored::deserialize(from)?;
        Ok(Record {
            tree: (stored.tree.take()).map_or_else(|| stored.main_line(), Cow::into_owned),
            tags: stored.tags.into_owned(),
            result: stored.result,
            cuts: stored.cuts.into_owned(),
            dropped_variations: stored.variations,
        })
    }
}
