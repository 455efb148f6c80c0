//! One position to solve.

use serde::{Deserialize, Serialize};

use crate::games::xiangqi::mate::{BUDGET, LONGEST_MATE, Mate, MateSearch};
use crate::games::xiangqi::{Move, Position};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    pub start: Position,
    /// Each solves it, with the opponent's replies. There is one at least, and none is empty.
    pub lines: Vec<Vec<Move>>,
    /// If it is given, any other mate in so many moves solves it too.
    pub mate_in: Option<usize>,
    /// A coach's name for it, and their instruction. Either may be empty.
    pub title: String,
    pub note: String,
}

impl Task {
    pub fn following(start: &Position, lines: Vec<Vec<Move>>) -> Task {
        Task {
            start: start.afresh(),
            lines,
            mate_in: None,
            title: String::new(),
            note: String::new(),
        }
    }

    pub fn mating(start: &Position, mate: Mate) -> Task {
        Task {
            mate_in: Some(mate.moves),
            ..Task::following(start, vec![mate.line])
        }
    }

    /// Takes up to a few seconds.
    pub fn find_mate(start: &Position) -> Option<Task> {
        Some(Task::mating(
            start,
            MateSearch::new(BUDGET).mate(start, LONGEST_MATE)?,
        ))
    }

    /// From a FEN and a proved line in ICCS, as our own files hold them.
    pub(super) fn read_mate(fen: &str, line: &str) -> Option<Task> {
        let line = read_line(line)?;
        let moves = line.len().div_ceil(2);
        Some(Task::mating(
            &Position::from_fen(fen).ok()?,
            Mate { moves, line },
        ))
    }
}

pub(super) fn read_line(text: &str) -> Option<Vec<Move>> {
    text.split(' ').map(|mv| mv.parse().ok()).collect()
}
