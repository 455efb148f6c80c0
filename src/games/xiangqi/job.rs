//! The searches that a game asks for: the computer's move, a hint, a draw to weigh, a review.

use super::engine::{self, Level};
use super::state::Xiangqi;
use super::{Action, Assessment, History, Judged, Move, SearchResult, Side};
use crate::games::Millis;

/// A review is stored in parts, which shows its progress and lets other searches in between.
const POSITIONS_PER_PART: usize = 8;
const REVIEW_NODES: u64 = 60_000;

pub struct Job {
    board_version: u64,
    history: History,
    question: Question,
}

enum Question {
    Reply {
        level: Level,
        allotted: Millis,
    },
    Hint,
    Draw {
        by: Side,
    },
    /// With the last of the assessments that are done.
    Review {
        done: usize,
        last: Option<Assessment>,
    },
}

/// Whoever has the engine and the clock. A search may be cut short of the time that it is allotted.
pub trait Searcher {
    /// A move at that level, and the time that it took.
    fn choose(&mut self, game: &History, level: Level, allotted: Millis) -> Option<(Move, Millis)>;

    fn assess(&mut self, game: &History, allotted: Millis) -> Option<engine::Choice>;

    /// Never cut short: a review is stored for good, and uneven searches would make up mistakes.
    fn best_line(&mut self, game: &History, nodes: u64) -> Option<engine::Variation>;

    /// The moves that score at least `least`. It is not cut short either.
    fn moves_reaching(&mut self, game: &History, nodes: u64, least: i32) -> Vec<Move>;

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

    pub(super) fn review(game: &Xiangqi, done: &[Assessment]) -> Job {
        let (done, last) = (done.len(), done.last().cloned());
        Job::new(game, Question::Review { done, last })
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
            Question::Review { done, last } => review_part(game, done, last.as_ref(), searcher),
        };
        Some(Action::JobDone(self.board_version, result))
    }
}

fn review_part(
    game: &History,
    done: usize,
    last: Option<&Assessment>,
    searcher: &mut dyn Searcher,
) -> SearchResult {
    let mut so_far = History::new(game.start().to_owned());
    let mut moves = game.moves().iter();
    moves
        .by_ref()
        .take(done)
        .for_each(|&played| so_far.push(played));
    let mut assessments = Vec::new();
    loop {
        assessments.push(assess(&so_far, assessments.last().or(last), searcher));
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

/// `before` is the assessment of the position before the last move.
fn assess(game: &History, before: Option<&Assessment>, searcher: &mut dyn Searcher) -> Assessment {
    let turn = game.position().turn();
    let mut after = Assessment::new(turn, searcher.best_line(game, REVIEW_NODES));
    let judged = before
        .zip(game.moves().last())
        .map(|(before, &played)| Judged {
            mover: !turn,
            played,
            before,
            after: &after,
        });
    if let Some(mistake) = judged.filter(|judged| judged.fault().is_some()) {
        let mut earlier = game.clone();
        earlier.pop();
        after.instead = searcher.moves_reaching(&earlier, REVIEW_NODES, mistake.least_good_score());
    }
    after
}
