//! A game as its file states it, before any move is judged.

use std::collections::BTreeMap;

use super::{Cause, Listing, MAX_PLIES, Place, RecordError, Score, error::excerpt, tags};
use crate::games::xiangqi::{
    FenError, Move, Piece, Point, Position, Role, Side, notation::Written,
};

#[derive(Default)]
pub struct Draft {
    /// A later value replaces an earlier one.
    pub tags: Vec<(String, String)>,
    /// The positions that the game may start from, the likelier first. None is the usual start.
    pub starts: Vec<Position>,
    pub plies: Vec<Ply>,
    /// The number that the file gives its first move, less one.
    pub skipped_moves: usize,
    pub comments: BTreeMap<usize, String>,
    pub result: Option<Score>,
    pub variations: usize,
    pub fault: Option<RecordError>,
}

/// What stands in the place of a move.
pub struct Ply {
    /// `None` if it is no move in any notation.
    pub written: Option<Written>,
    pub text: String,
    pub line: Option<usize>,
}

impl Draft {
    pub fn add_tag(&mut self, name: &str, value: &str) {
        if name == "Result" {
            self.result = tags::score(value).or(self.result);
        } else if !value.is_empty() && !tags::is_structural(name) {
            self.tags.push((name.to_owned(), value.to_owned()));
        }
    }

    pub fn add_ply(&mut self, written: Option<Written>, text: &str, line: Option<usize>) {
        if self.plies.len() < MAX_PLIES {
            let text = excerpt(text);
            self.plies.push(Ply {
                written,
                text,
                line,
            });
        } else {
            self.fail(Place::Move(MAX_PLIES / 2 + 1), text, Cause::TooLong);
        }
    }

    pub fn add_comment(&mut self, after_plies: usize, text: &str) {
        if !text.is_empty() {
            let comment = self.comments.entry(after_plies).or_default();
            comment.extend((!comment.is_empty()).then_some('\n'));
            comment.push_str(text);
        }
    }

    /// Fails this game alone. The first fault is the one reported.
    pub fn fail(&mut self, place: Place, text: &str, cause: Cause) {
        self.fault
            .get_or_insert_with(|| RecordError::new(place, text, cause));
    }

    pub fn has_failed(&self) -> bool {
        self.fault.is_some()
    }

    pub fn listing(&self) -> Listing {
        let latest = |name| self.tags.iter().rfind(|tag| tag.0 == name);
        let text =
            |tag: Option<&(String, String)>| tag.map_or(String::new(), |tag| excerpt(&tag.1));
        Listing {
            red: text(latest("Red")),
            black: text(latest("Black")),
            event: text(latest("Event").or(latest("Title"))),
            date: text(latest("Date")),
            result: self.result,
        }
    }
}

/// Sets up the 32 pieces in the order that XQF and DhtmlXQ share.
///
/// The owner of the first piece moved starts. With no move it is `turn`, if that can be.
pub fn set_up(
    points: [Option<Point>; 32],
    first_move: Option<Move>,
    turn: Side,
) -> Result<Position, FenError> {
    use Role::{Advisor, Cannon, Elephant, Horse, King, Pawn, Rook};
    const ORDER: [Role; 16] = [
        Rook, Horse, Elephant, Advisor, King, Advisor, Elephant, Horse, Rook, Cannon, Cannon, Pawn,
        Pawn, Pawn, Pawn, Pawn,
    ];
    let set = Side::BOTH.map(|side| ORDER.map(|role| Piece { side, role }));
    let placed = points.iter().zip(set.as_flattened());
    let pieces = placed.filter_map(|(&point, &piece)| Some((point?, piece)));
    let position = |turn| Position::from_pieces(pieces.clone(), turn);
    match first_move.and_then(|mv| pieces.clone().find(|&(point, _)| point == mv.from)) {
        Some((_, piece)) => position(piece.side),
        None => position(turn).or_else(|_| position(!turn)),
    }
}
