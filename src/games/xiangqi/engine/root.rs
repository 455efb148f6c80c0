//! The choice among the moves at hand, searched one ply deeper each round.

use super::{
    super::{History, Move, Position},
    score::{self, FORFEIT, INFINITE, is_decisive},
    state::Search,
};

/// A move, and the score that the side to move can expect from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub best: Move,
    pub score: i32,
}

/// Where a search stands after a whole round.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub depth: i32,
    pub nodes: u64,
    pub choice: Choice,
}

/// A move that could be played now.
pub struct Candidate {
    pub mv: Move,
    /// Added to its score, to vary the play or to misjudge it.
    pub bias: i32,
}

impl Search<'_> {
    /// The legal moves, but none that loses by repetition within two plies if another does not.
    /// The weakest levels do not search far enough to see that for themselves.
    pub fn playable_moves(&mut self, history: &History) -> Vec<Move> {
        let position = history.position();
        let mut moves = position.legal_moves().to_vec();
        let remembered = self.recall(position).and_then(|entry| entry.best);
        moves.sort_by_key(|&mv| (Some(mv) != remembered, position.piece_at(mv.to).is_none()));
        if position.quiet_plies() < 6 {
            return moves;
        }
        let safe: Vec<Move> = moves
            .iter()
            .copied()
            .filter(|&mv| !self.forfeits(position, mv))
            .collect();
        if safe.is_empty() { moves } else { safe }
    }

    fn forfeits(&mut self, position: &Position, mv: Move) -> bool {
        let next = self.line.push(position, mv);
        let forfeits = match self.line.ruling(&next) {
            Some(score) => score == FORFEIT,
            None => next.legal_moves().into_iter().any(|reply| {
                let last = self.line.push(&next, reply);
                let ruling = self.line.ruling(&last);
                self.line.pop();
                ruling == Some(-FORFEIT)
            }),
        };
        self.line.pop();
        forfeits
    }

    /// Searches ever deeper, to `max_depth` or for as long as `go_on` says after each round.
    pub fn deepen(
        &mut self,
        position: &Position,
        candidates: &mut [Candidate],
        max_depth: i32,
        go_on: &mut dyn FnMut(Progress) -> bool,
    ) -> Option<Choice> {
        let first = candidates.first()?.mv;
        let mut choice = Choice {
            best: first,
            score: self.evaluation(position, None, false),
        };
        for depth in 1..=max_depth {
            // Expecting about the last score makes the search cheaper; a miss widens the window.
            let mut margin = if depth < 5 || is_decisive(choice.score) {
                2 * INFINITE
            } else {
                25
            };
            let expected = choice.score + candidates[0].bias;
            let (mut alpha, mut beta) = (expected - margin, expected + margin);
            loop {
                (alpha, beta) = (alpha.max(-INFINITE), beta.min(INFINITE));
                let score = self.round(position, candidates, depth, alpha, beta, &mut choice);
                margin *= 2;
                if self.stopped {
                    return Some(choice);
                } else if score <= alpha {
                    alpha = score - margin;
                } else if score >= beta {
                    beta = score + margin;
                } else {
                    break;
                }
            }
            let mate_is_sure =
                score::plies_to_mate(choice.score).is_some_and(|plies| depth > 2 * plies + 2);
            if !go_on(Progress {
                depth,
                nodes: self.nodes,
                choice,
            }) || mate_is_sure
            {
                break;
            }
        }
        Some(choice)
    }

    /// Searches every candidate, and brings each that beats alpha to the front and into `choice`.
    /// Scores here include the bias.
    fn round(
        &mut self,
        position: &Position,
        candidates: &mut [Candidate],
        depth: i32,
        mut alpha: i32,
        beta: i32,
        choice: &mut Choice,
    ) -> i32 {
        let mut best_score = -INFINITE;
        for index in 0..candidates.len() {
            let Candidate { mv, bias } = candidates[index];
            let shifted = |score: i32, by: i32| {
                if is_decisive(score) {
                    score
                } else {
                    score + by
                }
            };
            let (low, high) = (shifted(alpha, -bias), shifted(beta, -bias));
            let next = self.line.push(position, mv);
            let score = if index == 0 {
                -self.search(&next, depth - 1, -high, -low)
            } else {
                let is_calm = position.piece_at(mv.to).is_none() && !next.in_check();
                let reduction = if is_calm {
                    (depth.ilog2() * index.ilog2() / 5) as i32
                } else {
                    0
                };
                self.challenge(&next, depth - 1, reduction, low, high)
            };
            self.line.pop();
            if self.stopped {
                break;
            }
            best_score = best_score.max(shifted(score, bias));
            if best_score > alpha {
                alpha = best_score;
                *choice = Choice { best: mv, score };
                candidates[..=index].rotate_right(1);
            }
            if alpha >= beta {
                break;
            }
        }
        best_score
    }
}
