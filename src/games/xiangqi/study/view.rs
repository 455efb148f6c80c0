//! Reading a study, and finding one's way in it.

use super::action::{Action, Command, Direction};
use super::chapter::{Chapter, Place};
use super::state::{Study, UiState};
use crate::games::xiangqi::{
    History, Move, MoveError, NO_CAPTURE_LIMIT, Notation, Point, Position, Tree, notation,
};

/// How far back a fork is looked for, so that a step in a long line costs no more than in a short one.
const FARTHEST_FORK: usize = 400;

pub struct View<'a> {
    pub(super) study: &'a Study,
    pub(super) ui_state: &'a UiState,
    pub is_leader: bool,
}

impl<'a> View<'a> {
    pub fn title(&self) -> &'a str {
        &self.study.title
    }

    /// In their order, each with its number.
    pub fn chapters(&self) -> impl ExactSizeIterator<Item = (usize, &'a Chapter)> + use<'a> {
        let study = self.study;
        (study.order.iter()).map(|&number| (number, study.chapter(number)))
    }

    /// Takes the number from a place that this view gave.
    pub fn chapter(&self, number: usize) -> &'a Chapter {
        self.study.chapter(number)
    }

    pub fn last_removed_chapter(&self) -> Option<usize> {
        self.study.removed.last().map(|&(chapter, _)| chapter)
    }

    pub fn is_analysing(&self) -> bool {
        self.ui_state.analysing
    }

    pub fn leaders_place(&self) -> Place {
        self.nearest(self.ui_state.leaders_place.unwrap_or(self.study.opening))
    }

    /// The place itself if it is there, and else the last one before it that is.
    pub fn nearest(&self, place: Place) -> Place {
        if self.study.index(place.chapter).is_none() {
            return Place::start_of(self.study.order.first().copied().unwrap_or(1));
        }
        let tree = self.chapter(place.chapter).tree();
        let known = (place.node < tree.next_node()).then_some(place.node);
        let kept = known.and_then(|node| tree.ancestors(node).find(|&node| tree.has(node)));
        place.with(kept.unwrap_or(Tree::START))
    }

    /// The moves that lead to the place, as far back as a ruling can depend on them.
    pub fn history(&self, place: Place) -> History {
        let tree = self.chapter(place.chapter).tree();
        let quiet = tree
            .position(place.node)
            .quiet_plies()
            .min(NO_CAPTURE_LIMIT);
        let mut nodes = Vec::from_iter(tree.ancestors(place.node).take(quiet as usize + 1));
        let mut history = History::new(tree.position(nodes.pop().unwrap_or(place.node)));
        let moves = nodes
            .into_iter()
            .rev()
            .filter_map(|node| tree.move_to(node));
        moves.for_each(|mv| history.push(mv));
        history
    }

    /// Whether the place is known to have no variation to promote.
    pub fn is_on_main_line(&self, place: Place) -> bool {
        let tree = self.chapter(place.chapter).tree();
        tree.depth(place.node) < FARTHEST_FORK
            && !(tree.ancestors(place.node)).any(|node| tree.starts_variation(node))
    }

    /// The place stays the same if there is no way in that direction.
    pub fn step(&self, from: Place, direction: Direction) -> Place {
        let (tree, node) = (self.chapter(from.chapter).tree(), from.node);
        let to = match direction {
            Direction::Here => None,
            Direction::First => Some(Tree::START),
            Direction::Previous => tree.parent(node),
            Direction::Next => tree.children(node).first().copied(),
            Direction::Last => tree.line(node).last(),
            Direction::Up => other_variation(tree, node, -1),
            Direction::Down => other_variation(tree, node, 1),
        };
        from.with(to.unwrap_or(node))
    }

    /// Where an action that was just taken leaves its editor, and the point that they have selected.
    pub fn reached(&self, action: &Action) -> (Place, Option<Point>) {
        let place = self.nearest(action.place);
        let chapter = self.chapter(place.chapter);
        let (tree, selected) = (chapter.tree(), self.ui_state.selected(action.editor, place));
        let after = |mv: Option<Move>| mv.and_then(|mv| tree.child(place.node, mv));
        let node = match &action.command {
            Command::Go(direction) => return (self.step(place, *direction), None),
            Command::AddChapters(_) => {
                return (self.nearest(Place::start_of(self.study.last_added)), None);
            }
            &Command::Click { from, to } => {
                let from = from.or(selected);
                if is_movable(&tree.position(place.node), to) {
                    return (place, Some(to).filter(|_| from != Some(to)));
                }
                after(from.map(|from| Move { from, to }))
            }
            Command::BeginShape(point) => return (place, Some(*point)),
            &Command::EndShape { from, to, .. } if from.or(selected).is_none() => {
                return (place, Some(to));
            }
            Command::Type(text, usual) => {
                let line = read_line(tree.position(place.node), text, *usual);
                after(line.unwrap_or_default().first().copied())
            }
            Command::Undo(node) => node.or(Some(chapter.edits.last_restored)),
            _ => None,
        };
        (self.nearest(place.with(node.unwrap_or(place.node))), None)
    }
}

/// The first move of the line before or after the node's, at the nearest fork.
fn other_variation(tree: &Tree, node: usize, by: isize) -> Option<usize> {
    tree.ancestors(node).take(FARTHEST_FORK).find_map(|node| {
        let siblings = tree.children(tree.parent(node)?);
        let index = siblings.iter().position(|&it| it == node)?;
        let other = index.checked_add_signed(by).and_then(|it| siblings.get(it));
        // The search ends at the first fork, whether or not it has a line that way.
        (siblings.len() > 1).then_some(other.copied())
    })?
}

pub(super) fn is_movable(position: &Position, point: Point) -> bool {
    (position.piece_at(point)).is_some_and(|piece| piece.side == position.turn())
}

/// One move, which may hold spaces, or several. An error comes with the text at fault.
pub(super) fn read_line(
    mut position: Position,
    text: &str,
    usual: Notation,
) -> Result<Vec<Move>, (String, MoveError)> {
    let as_one_move = match notation::read_as(&position, text, usual) {
        Ok(mv) => return Ok(vec![mv]),
        Err(error) => (text.to_owned(), error),
    };
    let mut moves = Vec::new();
    for word in text.split_whitespace() {
        match notation::read_as(&position, word, usual) {
            Ok(mv) => {
                position.play_unchecked(mv);
                moves.push(mv);
            }
            Err(_) if moves.is_empty() => return Err(as_one_move),
            Err(error) => return Err((word.to_owned(), error)),
        }
    }
    Ok(moves)
}
