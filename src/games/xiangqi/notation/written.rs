//! A move as its text describes it, and the legal moves that fit the description.

use std::cmp::Ordering;

use super::{
    absolute::{Absolute, Dialect, Letters},
    error::MoveError,
    relative::Relative,
};
use crate::games::xiangqi::{Illegal, Move, Position, Role};

/// What a move's text says, before any position is looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    Relative(Relative),
    Vietnamese(Relative),
    /// The same text, as WXF and as Vietnamese.
    Either(Relative, Relative),
    Absolute(Absolute),
    /// From a format that stores points rather than text.
    Exact(Move),
}

impl Written {
    /// The legal moves that fit: at least one.
    pub fn legal_moves(
        self,
        position: &Position,
        dialect: Dialect,
    ) -> Result<Vec<Move>, MoveError> {
        let mut moves = match self {
            Written::Vietnamese(relative) if relative.is_sideways_elephant() => {
                let by = |role| Relative { role, ..relative }.candidates(position);
                [Role::King, Role::Pawn].map(by).concat()
            }
            Written::Either(_, relative) if dialect.is_vietnamese => relative.candidates(position),
            Written::Relative(relative)
            | Written::Vietnamese(relative)
            | Written::Either(relative, _) => relative.candidates(position),
            Written::Absolute(absolute) => absolute.candidates(position, dialect)?,
            Written::Exact(mv) => vec![mv],
        };
        let mut reasons = Vec::new();
        moves.retain(|&mv| position.judge(mv).map_err(|why| reasons.push(why)).is_ok());
        if !moves.is_empty() {
            return Ok(moves);
        }
        // Of several pieces, the player meant the one that could move that way at all.
        let reason = reasons.into_iter().min_by_key(|reason| match reason {
            Illegal::StillInCheck | Illegal::IntoCheck | Illegal::GeneralsWouldFace => 0,
            Illegal::WrongShape(_) | Illegal::PawnSidewaysBeforeRiver => 2,
            _ => 1,
        });
        Err(reason.map_or(MoveError::NoSuchMove, MoveError::Illegal))
    }

    /// Whether this can only be chess-style algebraic notation.
    pub fn is_algebraic(self) -> bool {
        matches!(self, Written::Absolute(absolute) if !absolute.is_iccs())
    }
}

/// The dialects that a game may be in, the likelier first, from its moves and their texts.
pub fn likely_dialects(moves: &[(Written, &str)], is_called_vietnamese: bool) -> Vec<Dialect> {
    let holds = |wanted: fn(char) -> bool| moves.iter().any(|(_, text)| text.contains(wanted));
    let count = |wanted: fn(Written) -> bool| moves.iter().filter(|mv| wanted(mv.0)).count();
    let algebraic = count(Written::is_algebraic);
    let letters = if algebraic * 2 <= moves.len() {
        Letters::Files
    } else if holds(char::is_uppercase) && holds(char::is_lowercase) {
        Letters::ByCase
    } else {
        Letters::Either
    };
    // pychess names its pawns, and WinBoard does not.
    let names_pawns = letters != Letters::Files && holds(|c| matches!(c, 'P' | 'p'));
    let first_ranks = if names_pawns { [1, 0] } else { [0, 1] };
    let vietnamese = count(|mv| matches!(mv, Written::Vietnamese(_)));
    let readings: &[bool] = match vietnamese.cmp(&count(|mv| matches!(mv, Written::Relative(_)))) {
        _ if is_called_vietnamese => &[true, false],
        Ordering::Less => &[false],
        Ordering::Equal => &[false, true],
        Ordering::Greater => &[true],
    };
    let dialects = |&is_vietnamese: &bool| {
        first_ranks.map(|first_rank| Dialect {
            first_rank,
            letters,
            is_vietnamese,
        })
    };
    readings.iter().flat_map(dialects).collect()
}
