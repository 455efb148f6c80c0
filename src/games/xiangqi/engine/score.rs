//! The scale of scores. They are always from the view of the side to move.

use serde::{Deserialize, Serialize};

/// About what a pawn is worth in the middle game.
pub const PAWN: i32 = 100;
/// About what a rook is worth.
pub const ROOK: i32 = 1200;
/// The score for having won. A mate that is `n` plies away scores `MATE - n`.
pub const MATE: i32 = 30_000;

/// No line is searched further.
pub const MAX_PLY: usize = 100;
pub const INFINITE: i32 = MATE + 1;
/// Scores from here up are mates.
pub const MATING: i32 = MATE - MAX_PLY as i32;
/// The opponent's repetition loses. It may yet vary, so a mate is better.
pub const FORFEIT: i32 = 20_000;

/// No lead is told as more than this.
const GREATEST_LEAD: i32 = 9_990;

/// A score as it is told to people and to other programs. Reviews store these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Eval {
    Centipawns(i32),
    /// In so many moves: negative for the side that is mated.
    Mate(i32),
}

impl Eval {
    pub fn of(score: i32) -> Eval {
        match plies_to_mate(score) {
            Some(plies) => Eval::Mate(score.signum() * (plies + 1) / 2),
            None => Eval::Centipawns(score.clamp(-GREATEST_LEAD, GREATEST_LEAD)),
        }
    }

    pub fn score(self) -> i32 {
        match self {
            Eval::Centipawns(lead) => lead.clamp(-GREATEST_LEAD, GREATEST_LEAD),
            Eval::Mate(moves) if moves.unsigned_abs() > MAX_PLY as u32 / 2 => {
                moves.signum() * GREATEST_LEAD
            }
            Eval::Mate(moves @ 1..) => MATE + 1 - 2 * moves,
            Eval::Mate(moves) => -MATE - 2 * moves,
        }
    }
}

/// The plies to a mate, by either side, if the score says that there is one.
pub fn plies_to_mate(score: i32) -> Option<i32> {
    (score.abs() >= MATING).then_some(MATE - score.abs())
}

/// Whether the rules give this score, rather than the evaluation.
pub fn is_decisive(score: i32) -> bool {
    score.abs() >= FORFEIT
}

/// The score as seen from `plies` further down the line, where a mate is nearer.
pub fn seen_after(score: i32, plies: i32) -> i32 {
    if score.abs() >= MATING {
        score + score.signum() * plies
    } else {
        score
    }
}
