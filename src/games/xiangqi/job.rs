//! The searches that a game asks for: the computer's move, a hint, a draw to weigh, a review.

use super::engine::{self, Level};
use super::state::Xiangqi;
use super::{Action, Assessment, History, Move, SearchResult, Side};
use crate::games::Millis;

/// A review is stored in parts, which shows its progress and lets other searches in between.
const POSITIONS_PER_PART: usize = 8;
const REVIEW_NODES: u64 = 80_000;

pub struct Job {
    board_version: u64,
    history: History,
    question: Question,
}

#[derive(Clone, Copy)]
enum Question {
    Reply { level: Level, allotted: Millis },
    Hint,
    Draw { by: Side },
    Review { done: usize },
}

/// Whoever has the engine and the clock. A search may be cut short of the time that it is allotted.
pub trait Searcher {
    /// A move at that level, and the time that it took.
    fn choose(&mut self, game: &History, level: Level, allotted: Millis) -> Option<(Move, Millis)>;

    fn assess(&mut self, game: &History, allotted: Millis) -> Option<engine::Choice>;

    /// Never cut short: a review is stored for good, and uneven searches would make up mistakes.
    fn study(&mut self, game: &History, nodes: u64) -> Option<engine::Choice>;

    fn is_wanted_elsewhere(&self) -> bool;
}

impl Job {
    fn new(game: &Xiangqi, question: Question) -> Job {
        Job {
            board_version: game.board_version,
            history: game.history.clone(),
            question,
        }
    }

    pub(super) fn reply(game: &Xiangqi, level: Level) -> Job {
        let left = (game.clocks).map(|clocks| clocks.charged(0).left(game.turn(), 0));
        let allotted = engine::allot(left, game.time().map_or(0, |time| time.increment));
        Job::new(game, Question::Reply { level, allotted })
    }

    pub(super) fn hint(game: &Xiangqi) -> Job {
        Job::new(game, Question::Hint)
    }

    pub(super) fn weigh_draw(game: &Xiangqi, by: Side) -> Job {
        Job::new(game, Question::Draw { by })
    }

    pub(super) fn review(game: &Xiangqi, done: usize) -> Job {
        Job::new(game, Question::Review { done })
    }

    pub fn is_reply(&self) -> bool {
        matches!(self.question, Question::Reply { .. })
    }

    pub fn is_review(&self) -> bool {
        matches!(self.question, Question::Review { .. })
    }

    /// Gives nothing if there is no move to find.
    pub fn run(self, searcher: &mut dyn Searcher) -> Option<Action> {
        let game = &self.history;
        let result = match self.question {
            Question::Reply { level, allotted } => {
                let (best, thought) = searcher.choose(game, level, allotted)?;
                SearchResult::Reply { best, thought }
            }
            Question::Hint => SearchResult::Hint(searcher.assess(game, 600)?.best),
            Question::Draw { by } => {
                let score = searcher.assess(game, 400)?.score;
                let lead = if game.position().turn() == by {
                    -score
                } else {
                    score
                };
                // Less than this is the noise of the search, not an advantage.
                let accepted = lead <= engine::PAWN / 5;
                SearchResult::Draw { by, accepted }
            }
            Question::Review { done } => review_part(game, done, searcher),
        };
        Some(Action::JobDone(self.board_version, result))
    }
}

fn review_part(game: &History, done: usize, searcher: &mut dyn Searcher) -> SearchResult {
    let mut so_far = History::new(game.start().to_owned());
    let mut moves = game.moves().iter();
    moves
        .by_ref()
        .take(done)
        .for_each(|&played| so_far.push(played));
    let mut assessments = Vec::new();
    loop {
        let choice = searcher.study(&so_far, REVIEW_NODES);
        assessments.push(Assessment::new(so_far.position().turn(), choice));
        match moves.next() {
            Some(&played)
                if assessments.len() < POSITIONS_PER_PART && !searcher.is_wanted_elsewhere() =>
            {
                so_far.push(played)
            }
            next => {
                return SearchResult::Review {
                    assessments,
                    more: next.is_some(),
                };
            }
        }
    }
}
