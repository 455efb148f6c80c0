//! The engine's lines and scores in writing.

use crate::games::xiangqi::engine::{Eval, PAWN};
use crate::games::xiangqi::{Move, Notation, Position, notation};

pub fn written(start: &Position, moves: &[Move], notation: Notation) -> Vec<String> {
    let texts = moves.iter().scan(start.clone(), |position, &mv| {
        let text = notation::write(position, mv, notation);
        *position = position.after(mv);
        Some(text)
    });
    texts.collect()
}

/// In pawns, as `+0.4`, or in moves to the mate, as `#3`.
pub fn score(eval: Eval) -> String {
    let text = match eval {
        Eval::Centipawns(-4..=4) => "0.0".into(),
        Eval::Centipawns(lead) => format!("{:+.1}", f64::from(lead) / f64::from(PAWN)),
        Eval::Mate(moves) => format!("#{moves}"),
    };
    text.replace('-', "−")
}
