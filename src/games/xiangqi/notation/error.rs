//! Why text does not name one legal move.

use crate::games::xiangqi::{Illegal, Move};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub enum MoveError {
    /// It is no move in any notation.
    Unreadable,
    Illegal(Illegal),
    /// No such piece stands there, or it would leave the board.
    NoSuchMove,
    /// It fits each of these legal moves.
    Ambiguous(Vec<Move>),
}
