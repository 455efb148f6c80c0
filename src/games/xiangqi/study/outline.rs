//! The part of a tree around one node, set out as in a book. The rest is folded, so the size of an
//! outline does not grow with its tree.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::games::xiangqi::{Notation, Position, Side, Tree, notation};

/// How many moves are shown of the reader's own line, and in all.
const MOST_IN_LINE: usize = 90;
const MOST_MOVES: usize = 130;

#[derive(Debug, PartialEq)]
pub enum Item {
    Move {
        node: usize,
        /// With the side to move. Black's move has one only after a break.
        number: Option<(u32, Side)>,
        text: String,
    },
    /// Stands for moves that are left out, the nearest of which leads to this node.
    Fold(usize),
    OpenVariation,
    CloseVariation,
}

pub fn outline(tree: &Tree, node: usize, notation: Notation) -> Vec<Item> {
    let line = own_line(tree, node);
    let top = line[0];
    let mut outline = Outline {
        tree,
        notation,
        shown: with_branches(tree, &line, node),
        items: Vec::from_iter((top != Tree::START).then_some(Item::Fold(top))),
    };
    outline.add_line(top, tree.position(top), true);
    outline.items
}

/// The nodes before and after the reader's, as evenly as the line allows.
fn own_line(tree: &Tree, node: usize) -> Vec<usize> {
    let ahead = Vec::from_iter(tree.line(node).skip(1).take(MOST_IN_LINE));
    let behind = MOST_IN_LINE - ahead.len().min(MOST_IN_LINE / 2);
    let mut line = Vec::from_iter(tree.ancestors(node).take(behind + 1));
    line.reverse();
    line.extend(ahead);
    line.truncate(MOST_IN_LINE + 1);
    line
}

/// Adds a move to each branch in turn, beginning with those that fork nearest to the reader.
fn with_branches(tree: &Tree, line: &[usize], node: usize) -> FxHashSet<usize> {
    let mut shown = FxHashSet::from_iter(line.iter().copied());
    let mut nearest_first = line.to_vec();
    nearest_first.sort_by_key(|&it| tree.depth(it).abs_diff(tree.depth(node)));
    let mut waiting = VecDeque::from(nearest_first);
    while let Some(parent) = waiting.pop_front() {
        // The reader's line is folded at its far end, however much room is left.
        if Some(&parent) == line.last() {
            continue;
        }
        for &child in tree.children(parent) {
            if shown.len() > MOST_MOVES {
                return shown;
            }
            if shown.insert(child) {
                waiting.push_back(child);
            }
        }
    }
    shown
}

struct Outline<'a> {
    tree: &'a Tree,
    notation: Notation,
    shown: FxHashSet<usize>,
    items: Vec<Item>,
}

impl Outline<'_> {
    /// All that follows `parent`. It recurses no deeper than there are moves shown.
    fn add_line(&mut self, mut parent: usize, mut position: Position, mut after_break: bool) {
        while let [next, variations @ ..] = self.tree.children(parent) {
            let before = position.clone();
            let goes_on = self.shown.contains(next);
            match goes_on {
                true => after_break = self.add_move(*next, &mut position, after_break),
                false => self.items.push(Item::Fold(*next)),
            }
            let (shown, folded): (Vec<usize>, Vec<usize>) =
                (variations.iter().copied()).partition(|it| self.shown.contains(it));
            for &first in &shown {
                let mut position = before.clone();
                self.items.push(Item::OpenVariation);
                let after_comment = self.add_move(first, &mut position, true);
                self.add_line(first, position, after_comment);
                self.items.push(Item::CloseVariation);
            }
            if let Some(&first) = folded.first().filter(|_| goes_on) {
                let fold = [Item::OpenVariation, Item::Fold(first), Item::CloseVariation];
                self.items.extend(fold);
            }
            if !goes_on {
                break;
            }
            (parent, after_break) = (*next, after_break || !variations.is_empty());
        }
    }

    /// Returns whether a comment follows it.
    fn add_move(&mut self, node: usize, position: &mut Position, after_break: bool) -> bool {
        if let Some(mv) = self.tree.move_to(node) {
            let number = (position.move_number(), position.turn());
            self.items.push(Item::Move {
                node,
                number: (after_break || position.turn() == Side::Red).then_some(number),
                text: notation::write(position, mv, self.notation),
            });
            position.play_unchecked(mv);
        }
        !self.tree.annotation(node).comment.is_empty()
    }
}
