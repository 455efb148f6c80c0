//! Xiangqi, or Chinese chess.

mod action;
mod clocks;
pub mod collection;
mod decide;
pub mod engine;
mod event;
mod fen;
mod game;
mod history;
mod illegal;
mod job;
pub mod mate;
mod movegen;
pub mod notation;
mod piece;
mod point;
mod points;
mod position;
pub mod puzzle;
mod reach;
pub mod records;
pub mod repetition;
mod review;
mod ruling;
mod setup;
mod state;
pub mod study;
pub mod tree;
mod view;

pub use action::{Action, Refusal, SearchResult};
pub use clocks::{Clocks, TimeControl};
pub use event::{Ending, Offer, Proposal};
pub use fen::FenError;
pub use history::{History, NO_CAPTURE_LIMIT};
pub use illegal::Illegal;
pub use job::{Job, Searcher};
pub use movegen::MoveList;
pub use notation::{MoveError, Notation};
pub use piece::{Piece, Role, Side};
pub use point::{Move, NotIccs, Point};
pub use points::Points;
pub use position::Position;
pub use records::{Record, RecordError, Score};
pub use review::{Assessment, Fault, Judged, MOST_REVIEWED_PLIES, Review, outlook};
pub use ruling::{Offence, Ruling, Verdict};
pub use setup::{HANDICAPS, InTournament, Person, Player, Setup, WholeFile, handicap};
pub use state::{CATEGORIES, Xiangqi};
pub use tree::Tree;
pub use view::{Stage, View};

#[cfg(test)]
mod tests;
