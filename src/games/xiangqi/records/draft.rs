//! A game as its file states it, before any move is judged.

use std::collections::BTreeMap;

use html_escape::decode_html_entities;

use super::{Cause, MAX_MOVES, Place, RecordError, Score, comment, error::excerpt, tags};
use crate::games::xiangqi::{
    FenError, Move, Piece, Point, Position, Role, Side, Tree,
    notation::Written,
    tree::{Annotation, Mark},
};

/// Its nodes are numbered as they are read: 0 is the start, and node 1 follows the first ply.
#[derive(Default)]
pub struct Draft {
    /// A later value replaces an earlier one.
    pub tags: Vec<(String, String)>,
    /// The positions that the game may start from, the likelier first. None is the usual start.
    pub starts: Vec<Position>,
    pub plies: Vec<Ply>,
    /// The node that starts the main line.
    first: Option<usize>,
    /// The node that starts each other line.
    pub variations: Vec<usize>,
    pub annotations: BTreeMap<usize, Annotation>,
    /// The number that the file gives its first move, less one.
    pub skipped_moves: usize,
    pub result: Option<Score>,
    pub dropped_variations: usize,
    /// Whether a tag says so.
    pub is_vietnamese: bool,
    pub fault: Option<RecordError>,
}

/// What stands in the place of a move.
#[derive(Default)]
pub struct Ply {
    /// `None` if it is no move in any notation.
    pub written: Option<Written>,
    pub text: String,
    pub line: Option<usize>,
    parent: usize,
    next: Option<usize>,
}

impl Ply {
    pub fn new(written: Option<Written>, text: &str, line: Option<usize>) -> Ply {
        Ply {
            written,
            text: excerpt(text),
            line,
            ..Ply::default()
        }
    }

    /// From a binary format, in which a point may be off the board.
    pub fn exact(mv: Option<Move>) -> Ply {
        Ply {
            written: mv.map(Written::Exact),
            text: mv.map(String::from).unwrap_or_default(),
            ..Ply::default()
        }
    }
}

/// The game that a text starts with, if any, and the bytes up to the next game.
pub struct Leading {
    pub draft: Option<Draft>,
    pub length: usize,
}

impl Draft {
    pub fn add_tag(&mut self, name: &str, value: &str) {
        if name == "Result" {
            self.result = tags::score(value).or(self.result);
        } else if name == "Format" {
            self.is_vietnamese = value.eq_ignore_ascii_case("Vietnamese");
        } else if !value.is_empty() && !tags::is_structural(name) {
            self.tags.push((name.to_owned(), value.to_owned()));
        }
    }

    /// Takes a field of some markup, if its name is that of a known tag.
    pub fn add_named_tag(&mut self, name: &str, value: &str) {
        if let Some(name) = tags::known(name) {
            self.add_tag(name, &decode_html_entities(value));
        }
    }

    /// Continues the line at `parent`, or starts a variation if the line goes on already.
    pub fn add_ply(&mut self, parent: usize, ply: Ply) -> usize {
        if self.next(parent).is_some() {
            return self.add_variation(parent, ply);
        }
        let node = self.push(parent, ply);
        match parent {
            Tree::START => self.first = node,
            _ => self.plies[parent - 1].next = node,
        }
        node.unwrap_or(parent)
    }

    pub fn add_variation(&mut self, parent: usize, ply: Ply) -> usize {
        let node = self.push(parent, ply);
        self.variations.extend(node);
        node.unwrap_or(parent)
    }

    fn push(&mut self, parent: usize, ply: Ply) -> Option<usize> {
        if self.plies.len() == MAX_MOVES {
            self.fail(
                ply.line.map_or(Place::File, Place::Line),
                "",
                Cause::TooLong,
            );
            return None;
        }
        self.plies.push(Ply { parent, ..ply });
        Some(self.plies.len())
    }

    /// The ply that leads to a node other than the start.
    pub fn ply(&self, node: usize) -> &Ply {
        &self.plies[node - 1]
    }

    /// The start is its own parent.
    pub fn parent(&self, node: usize) -> usize {
        match node {
            Tree::START => node,
            _ => self.ply(node).parent,
        }
    }

    /// The node that continues the line.
    pub fn next(&self, node: usize) -> Option<usize> {
        match node {
            Tree::START => self.first,
            _ => self.ply(node).next,
        }
    }

    pub fn has_move(&self) -> bool {
        self.plies.iter().any(|ply| ply.written.is_some())
    }

    pub fn add_mark(&mut self, node: usize, mark: Option<Mark>) {
        if let Some(mark) = mark {
            self.annotations.entry(node).or_default().add_mark(mark);
        }
    }

    /// Takes a comment as a file holds it.
    pub fn add_comment(&mut self, node: usize, text: &str) {
        if !text.is_empty() {
            comment::read(text, self.annotations.entry(node).or_default());
        }
    }

    /// Starts from these pieces. The owner of the first piece moved is to move, since files
    /// often name the wrong side. With no move it is `turn`, if that can be.
    pub fn set_up(&mut self, pieces: &[(Point, Piece)], turn: Side) -> Result<(), FenError> {
        let position = |turn| Position::from_pieces_or_diagram(pieces.iter().copied(), turn);
        let mover = match self.first.and_then(|first| self.ply(first).written) {
            Some(Written::Exact(mv)) => pieces.iter().find(|&&(point, _)| point == mv.from),
            _ => None,
        };
        self.starts.push(match mover {
            Some((_, piece)) => position(piece.side),
            None => position(turn).or_else(|_| position(!turn)),
        }?);
        Ok(())
    }

    /// Fails this game alone. The first fault is the one reported.
    pub fn fail(&mut self, place: Place, text: &str, cause: Cause) {
        self.fault
            .get_or_insert_with(|| RecordError::new(place, text, cause));
    }

    pub fn has_failed(&self) -> bool {
        self.fault.is_some()
    }
}

/// The pieces on 32 points, in the order that XQF, DhtmlXQ and old CCBridge libraries share.
pub fn pieces_on(points: [Option<Point>; 32]) -> Vec<(Point, Piece)> {
    use Role::{Advisor, Cannon, Elephant, Horse, King, Pawn, Rook};
    const ORDER: [Role; 16] = [
        Rook, Horse, Elephant, Advisor, King, Advisor, Elephant, Horse, Rook, Cannon, Cannon, Pawn,
        Pawn, Pawn, Pawn, Pawn,
    ];
    let set = Side::BOTH.map(|side| ORDER.map(|role| Piece { side, role }));
    let placed = points.iter().zip(set.as_flattened());
    placed
        .filter_map(|(&point, &piece)| Some((point?, piece)))
        .collect()
}

/// The point in a file from Red's left and a row from the top.
pub fn point_from_top(file: u8, row: u8) -> Option<Point> {
    Point::at(file, 9u8.checked_sub(row)?)
}
