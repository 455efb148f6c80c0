//! A tree as the log holds it: about four bytes a move, and every node under its own number.

use std::{borrow::Cow, collections::HashMap, fmt::Write};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Annotation, Tree};
use crate::games::xiangqi::{Move, Position};

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    start: Cow<'a, Position>,
    /// The move of each node from 1 on, in ICCS, with nothing between them.
    moves: String,
    /// Each node whose parent is not the node before it, with that parent.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    parents: Vec<(usize, usize)>,
    /// Each node that has lost a child or has them out of their first order, with its children.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    children: Vec<(usize, Vec<usize>)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    annotations: Vec<(usize, Cow<'a, Annotation>)>,
}

impl<'a> Stored<'a> {
    fn new(tree: &'a Tree) -> Stored<'a> {
        let mut stored = Stored {
            start: Cow::Borrowed(&tree.start),
            moves: String::new(),
            parents: Vec::new(),
            children: Vec::new(),
            annotations: Vec::new(),
        };
        let mut added = vec![0; tree.nodes.len()];
        for (number, node) in tree.nodes.iter().enumerate() {
            let Some(mv) = node.mv else { continue };
            let _ = write!(stored.moves, "{mv}");
            added[node.parent] += 1;
            if node.parent + 1 != number {
                stored.parents.push((number, node.parent));
            }
        }
        for (number, node) in tree.nodes.iter().enumerate() {
            if node.children.len() != added[number] || !node.children.is_sorted() {
                stored.children.push((number, node.children.clone()));
            }
            let annotation = tree.annotation(number);
            if !annotation.is_empty() {
                stored.annotations.push((number, Cow::Borrowed(annotation)));
            }
        }
        stored
    }

    fn into_tree(self) -> Option<Tree> {
        let mut tree = Tree::new(self.start.into_owned());
        let parents: HashMap<usize, usize> = self.parents.into_iter().collect();
        for (text, node) in self.moves.as_bytes().chunks(4).zip(1..) {
            let mv: Move = str::from_utf8(text).ok()?.parse().ok()?;
            let parent = parents.get(&node).copied().unwrap_or(node - 1);
            tree.push((parent < node).then_some(parent)?, mv);
        }
        for (node, children) in self.children {
            let added = tree.nodes.get(node)?.children.clone();
            if !children.iter().all(|child| added.contains(child)) {
                return None;
            }
            for &lost in added.iter().filter(|child| !children.contains(child)) {
                tree.delete(lost);
            }
            tree.nodes[node].children = children;
        }
        for (node, annotation) in self.annotations {
            tree.nodes.get_mut(node)?.annotation = Some(Box::new(annotation.into_owned()));
        }
        Some(tree)
    }
}

impl Serialize for Tree {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Stored::new(self).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Tree, D::Error> {
        let tree = Stored::deserialize(from)?.into_tree();
        tree.ok_or_else(|| de::Error::custom("the nodes do not form a tree"))
    }
}
