//! Xiangqi, or Chinese chess.

pub mod engine;
mod fen;
mod history;
mod illegal;
mod movegen;
pub mod notation;
mod piece;
mod point;
mod points;
mod position;
mod reach;
pub mod records;
pub mod repetition;
mod ruling;

pub use fen::FenError;
pub use history::{History, NO_CAPTURE_LIMIT};
pub use illegal::Illegal;
pub use movegen::MoveList;
pub use notation::{MoveError, Notation};
pub use piece::{Piece, Role, Side};
pub use point::{Move, NotIccs, Point};
pub use points::Points;
pub use position::Position;
pub use records::{Record, RecordError, Score};
pub use ruling::{Offence, Ruling, Verdict};
