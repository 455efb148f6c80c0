//! The order in which XQF and CCBridge store a tree.

use super::{
    Cause, MAX_MOVES, Place,
    draft::{Draft, Ply},
};
use crate::games::xiangqi::{Move, Tree};

/// The first node is the start. After each comes all that continues it, and then its alternative.
pub struct Node<'a> {
    /// `None` for a point off the board.
    pub mv: Option<Move>,
    pub continues: bool,
    pub has_alternative: bool,
    pub comment: &'a [u8],
}

/// The nodes of one tree, or as many as can be read.
pub fn read_nodes<'a>(mut read: impl FnMut() -> Option<Node<'a>>) -> Vec<Node<'a>> {
    let mut nodes = Vec::new();
    let mut unread = 1;
    // One move too many is enough for a refusal.
    while unread > 0
        && nodes.len() <= MAX_MOVES + 1
        && let Some(mut node) = read()
    {
        node.has_alternative &= !nodes.is_empty();
        unread = unread + usize::from(node.continues) + usize::from(node.has_alternative) - 1;
        nodes.push(node);
    }
    nodes
}

/// `end` is where the reading stopped. Damage in a variation costs the main line nothing.
pub fn add_nodes(draft: &mut Draft, nodes: &[Node], end: usize, text: impl Fn(&[u8]) -> String) {
    let mut parents = Vec::new();
    for node in nodes {
        let parent = parents.pop();
        let added = parent.map_or(Tree::START, |it| draft.add_ply(it, Ply::exact(node.mv)));
        draft.add_comment(added, &text(node.comment));
        parents.extend(parent.filter(|_| node.has_alternative));
        parents.extend(node.continues.then_some(added));
    }
    if nodes.iter().all(|node| node.continues) {
        draft.fail(Place::Byte(end), "", Cause::Damaged);
    }
    for parent in parents {
        draft.add_variation(parent, Ply::exact(None));
    }
}
