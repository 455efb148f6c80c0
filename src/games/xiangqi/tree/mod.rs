//! The moves of a record or a study, with all their variations.
//!
//! A line may be 20,000 moves long, so nothing here recurses.

mod annotation;
mod stored;
mod walk;

use std::iter;

pub use annotation::{Annotation, Colour, Mark, Shape};
pub use walk::Step;

use super::{Move, Position};

/// The most moves in one tree, not counting deleted ones.
pub const MAX_MOVES: usize = 20_000;

/// At every so many plies a node keeps its position, so that none is far from a kept one.
const PLIES_BETWEEN_POSITIONS: usize = 64;

/// Nodes are numbered in the order in which they were added, and keep their numbers.
///
/// Methods that take a number panic if no node ever had it: check a user's with [`Tree::has`].
#[derive(Clone, Debug)]
pub struct Tree {
    start: Position,
    nodes: Vec<Node>,
    moves: usize,
}

#[derive(Clone, Debug, Default)]
struct Node {
    mv: Option<Move>,
    parent: usize,
    depth: usize,
    children: Vec<usize>,
    is_deleted: bool,
    annotation: Option<Box<Annotation>>,
    position: Option<Box<Position>>,
}

impl Tree {
    /// The node of the starting position.
    pub const START: usize = 0;

    pub fn new(start: Position) -> Tree {
        Tree {
            start,
            nodes: vec![Node::default()],
            moves: 0,
        }
    }

    /// One line of legal moves, in which each node's number is its depth.
    pub fn from_line(start: Position, moves: &[Move]) -> Tree {
        let mut tree = Tree::new(start);
        tree.nodes.reserve(moves.len());
        (moves.iter()).fold(Tree::START, |node, &mv| tree.push(node, mv));
        tree
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    /// How many moves all its lines hold.
    pub fn moves(&self) -> usize {
        self.moves
    }

    pub fn is_full(&self) -> bool {
        self.moves >= MAX_MOVES
    }

    /// The number that the next new node will get.
    pub fn next_node(&self) -> usize {
        self.nodes.len()
    }

    /// Whether there is such a node, and it is not deleted.
    pub fn has(&self, node: usize) -> bool {
        self.nodes.get(node).is_some_and(|node| !node.is_deleted)
    }

    /// The move that leads to the node. The start has none.
    pub fn move_to(&self, node: usize) -> Option<Move> {
        self.nodes[node].mv
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        (node != Tree::START).then(|| self.nodes[node].parent)
    }

    /// The first continues the line, and the others are its variations.
    pub fn children(&self, node: usize) -> &[usize] {
        &self.nodes[node].children
    }

    /// The child that this move leads to.
    pub fn child(&self, node: usize, mv: Move) -> Option<usize> {
        let mut children = self.children(node).iter().copied();
        children.find(|&child| self.move_to(child) == Some(mv))
    }

    /// The plies from the start.
    pub fn depth(&self, node: usize) -> usize {
        self.nodes[node].depth
    }

    pub fn annotation(&self, node: usize) -> &Annotation {
        static NONE: Annotation = Annotation::NONE;
        self.nodes[node].annotation.as_deref().unwrap_or(&NONE)
    }

    pub fn annotate(&mut self, node: usize) -> &mut Annotation {
        self.nodes[node].annotation.get_or_insert_default()
    }

    /// It takes no longer deep in a tree than near its start.
    pub fn position(&self, node: usize) -> Position {
        let mut moves = Vec::new();
        let mut position = &self.start;
        for node in self.ancestors(node).map(|node| &self.nodes[node]) {
            if let Some(kept) = &node.position {
                position = kept;
                break;
            }
            moves.extend(node.mv);
        }
        let mut position = position.clone();
        for &mv in moves.iter().rev() {
            position.play_unchecked(mv);
        }
        position
    }

    /// The node itself, its parent, and so on up to the start.
    pub fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(node), |&node| self.parent(node))
    }

    /// The node itself, its first child, and so on to the end of its line.
    pub fn line(&self, node: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(node), |&node| self.children(node).first().copied())
    }

    pub fn main_line(&self) -> impl Iterator<Item = Move> {
        self.line(Tree::START).filter_map(|node| self.move_to(node))
    }

    /// Whether the node's move is an alternative to the one that continues its parent's line.
    pub fn starts_variation(&self, node: usize) -> bool {
        (self.parent(node)).is_some_and(|parent| self.children(parent).first() != Some(&node))
    }

    /// Follows a legal move if it is there, and else adds it as the last child.
    /// The caller sees to it that the tree is not [full](Tree::is_full).
    pub fn add(&mut self, node: usize, mv: Move) -> usize {
        self.child(node, mv).unwrap_or_else(|| self.push(node, mv))
    }

    /// Adds a legal move even if it is there: books give one move twice, to part two lines early.
    pub fn push(&mut self, parent: usize, mv: Move) -> usize {
        let (node, depth) = (self.next_node(), self.depth(parent) + 1);
        let keeps_position = depth.is_multiple_of(PLIES_BETWEEN_POSITIONS);
        let is_deleted = !self.has(parent);
        self.nodes.push(Node {
            mv: Some(mv),
            parent,
            depth,
            is_deleted,
            position: keeps_position.then(|| Box::new(self.position(parent).after(mv))),
            ..Node::default()
        });
        self.nodes[parent].children.push(node);
        self.moves += usize::from(!is_deleted);
        node
    }

    /// Makes the variation that holds the node continue the line that it branched from.
    /// Returns `false` for a node of the main line, and for a deleted one.
    pub fn promote(&mut self, node: usize) -> bool {
        let first = (self.ancestors(node)).find(|&node| self.starts_variation(node));
        let Some(first) = first.filter(|_| self.has(node)) else {
            return false;
        };
        let siblings = self.siblings(first);
        siblings.retain(|&sibling| sibling != first);
        siblings.insert(0, first);
        true
    }

    /// Deletes a move and all that follows it. Returns its place among its parent's children.
    pub fn delete(&mut self, node: usize) -> Option<usize> {
        let siblings = self.children(self.parent(node).filter(|_| self.has(node))?);
        let place = siblings.iter().position(|&sibling| sibling == node)?;
        self.siblings(node).remove(place);
        self.moves -= self.set_deleted(node, true);
        Some(place)
    }

    /// Whether the node is deleted, its parent is not, and there is room for its branch.
    pub fn can_restore(&self, node: usize) -> bool {
        !self.has(node)
            && self.parent(node).is_some_and(|parent| self.has(parent))
            && self.moves + self.branch(node).count() <= MAX_MOVES
    }

    /// Undoes [`Tree::delete`], if that [can be done](Tree::can_restore).
    pub fn restore(&mut self, node: usize, place: usize) {
        if self.can_restore(node) {
            // If the move has been played again meanwhile, that newer work stays the one to follow.
            let replayed = (self.parent(node).zip(self.move_to(node)))
                .and_then(|(parent, mv)| self.child(parent, mv));
            let siblings = self.siblings(node);
            siblings.insert(
                replayed.map_or(place, |_| usize::MAX).min(siblings.len()),
                node,
            );
            self.moves += self.set_deleted(node, false);
        }
    }

    fn siblings(&mut self, node: usize) -> &mut Vec<usize> {
        let parent = self.nodes[node].parent;
        &mut self.nodes[parent].children
    }

    /// Returns how many nodes the branch holds.
    fn set_deleted(&mut self, node: usize, is_deleted: bool) -> usize {
        let branch: Vec<usize> = self.branch(node).collect();
        for &node in &branch {
            self.nodes[node].is_deleted = is_deleted;
        }
        branch.len()
    }
}

/// Trees are equal if they read the same, however their nodes are numbered.
impl PartialEq for Tree {
    fn eq(&self, other: &Tree) -> bool {
        fn content(tree: &Tree) -> impl Iterator<Item = (usize, Option<Move>, &Annotation)> {
            (tree.branch(Tree::START))
                .map(|node| (tree.depth(node), tree.move_to(node), tree.annotation(node)))
        }
        self.start == other.start && content(self).eq(content(other))
    }
}

impl Eq for Tree {}

#[cfg(test)]
mod tests;
