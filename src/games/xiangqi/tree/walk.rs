//! The orders in which a tree is gone through.

use std::iter;

use super::Tree;

/// A piece of a tree as PGN and books set it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The move that leads to this node.
    Move(usize),
    OpenVariation,
    CloseVariation,
}

impl Tree {
    /// The node and all below it, each line to its end before its variations.
    pub fn branch(&self, node: usize) -> impl Iterator<Item = usize> {
        let mut waiting = vec![node];
        iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(self.children(node).iter().rev());
            Some(node)
        })
    }

    /// Every move, each followed by the variations that could replace it.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let next = |node| self.children(node).first().map(|&next| Step::Move(next));
        let mut waiting = Vec::from_iter(next(Tree::START));
        iter::from_fn(move || {
            let step = waiting.pop()?;
            if let Step::Move(node) = step {
                waiting.extend(next(node));
                for &other in self.variations(node).iter().rev() {
                    waiting.extend([Step::CloseVariation, Step::Move(other), Step::OpenVariation]);
                }
            }
            Some(step)
        })
    }

    /// The alternatives to a move that continues its line. A variation's first move has none.
    pub fn variations(&self, node: usize) -> &[usize] {
        match self.parent(node).map(|parent| self.children(parent)) {
            Some([first, others @ ..]) if *first == node => others,
            _ => &[],
        }
    }
}
