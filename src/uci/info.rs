//! Reading what another engine says of a line that it has searched.

use crate::games::xiangqi::engine::{Eval, Limits};

const MOST_MOVES: usize = 100;

pub struct Info<'a> {
    pub depth: i32,
    /// 1 for the best line.
    pub rank: usize,
    pub eval: Eval,
    /// In the engine's own numbering of the ranks, and not yet known to be legal.
    pub moves: Vec<&'a str>,
}

impl Info<'_> {
    /// Gives nothing unless it is an `info` with moves and an exact score.
    pub fn parse(line: &str) -> Option<Info<'_>> {
        let (fields, moves) = line.strip_prefix("info ")?.split_once(" pv ")?;
        let words = Vec::from_iter(fields.split_whitespace());
        let is_other = |word: &&str| matches!(*word, "string" | "lowerbound" | "upperbound");
        if words.iter().any(is_other) {
            return None;
        }
        let number = |name| {
            let pair = words.windows(2).find(|pair| pair[0] == name)?;
            pair[1].parse::<i32>().ok()
        };
        let mate = number("mate").map(Eval::Mate);
        Some(Info {
            depth: number("depth").unwrap_or(1).clamp(1, Limits::NONE.depth),
            rank: number("multipv").unwrap_or(1).try_into().ok()?,
            eval: mate.or(number("cp").map(Eval::Centipawns))?,
            moves: moves.split_whitespace().take(MOST_MOVES).collect(),
        })
    }
}
