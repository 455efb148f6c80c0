//! The choice among the moves at hand, searched one ply deeper each round.

use std::ops::RangeInclusive;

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

/// The moves that the engine expects, and their score for the side that makes the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    pub score: i32,
    pub moves: Vec<Move>,
}

impl From<Variation> for Choice {
    fn from(line: Variation) -> Choice {
        Choice {
            best: line.moves[0],
            score: line.score,
        }
    }
}

/// Where a search stands after a whole round.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub depth: i32,
    pub nodes: u64,
    /// Best first, each with another first move.
    pub lines: Vec<Variation>,
}

impl Progress {
    /// Whether every line ends in a mate that a deeper search would not shorten.
    pub fn is_settled(&self) -> bool {
        let is_sure = |plies| self.depth > 2 * plies + 2;
        let is_settled = |line: &Variation| score::plies_to_mate(line.score).is_some_and(is_sure);
        self.depth > 0 && self.lines.iter().all(is_settled)
    }
}

/// A move that could be played now.
pub struct Candidate {
    pub mv: Move,
    /// Added to its score, to vary the play or to misjudge it.
    pub bias: i32,
    /// From the last time that it was the best of those searched.
    pub line: Variation,
}

impl Search<'_> {
    /// The legal moves, but none that loses by repetition within two plies if another does not.
    /// The weakest levels do not search far enough to see that for themselves.
    fn playable_moves(&mut self, history: &History) -> Vec<Move> {
        let position = history.position();
        let mut moves = position.legal_moves().to_vec();
        moves.retain(|mv| {
            self.manner
                .among
                .as_ref()
                .is_none_or(|among| among.contains(mv))
        });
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

    /// The playable moves. Those that begin the `known` lines come first.
    pub fn candidates(
        &mut self,
        history: &History,
        known: &[Variation],
        bias: &mut dyn FnMut() -> i32,
    ) -> Vec<Candidate> {
        let score = self.evaluation(history.position(), None, false);
        let rank = |mv: Move| {
            known
                .iter()
                .position(|line| line.moves.first() == Some(&mv))
        };
        let mut moves = self.playable_moves(history);
        moves.sort_by_key(|&mv| rank(mv).unwrap_or(known.len()));
        let candidate = |mv| Candidate {
            mv,
            bias: bias(),
            line: Variation {
                score: rank(mv).map_or(score, |rank| known[rank].score),
                moves: vec![mv],
            },
        };
        moves.into_iter().map(candidate).collect()
    }

    /// Searches for the best lines at each of the depths, for as long as `go_on` says after each.
    pub fn deepen(
        &mut self,
        position: &Position,
        candidates: &mut [Candidate],
        depths: RangeInclusive<i32>,
        go_on: &mut dyn FnMut(&Progress) -> bool,
    ) -> Option<Variation> {
        let lines = self.manner.lines.min(candidates.len());
        for depth in depths {
            for rank in 0..lines {
                self.find_best(position, &mut candidates[rank..], depth);
            }
            if self.stopped {
                break;
            }
            let best = &mut candidates[..lines];
            best.sort_by_key(|candidate| -candidate.line.score);
            let progress = Progress {
                depth,
                nodes: self.nodes,
                lines: best.iter().map(|it| it.line.clone()).collect(),
            };
            if lines == 0 || !go_on(&progress) || progress.is_settled() {
                break;
            }
        }
        candidates.first().map(|candidate| candidate.line.clone())
    }

    /// Whether the move scores at least `least` at that depth.
    pub fn reaches(&mut self, position: &Position, mv: Move, depth: i32, least: i32) -> bool {
        let next = self.line.push(position, mv);
        let score = -self.search(&next, depth - 1, -least, 1 - least);
        self.line.pop();
        !self.stopped && score >= least
    }

    /// Brings the best of the candidates to the front.
    fn find_best(&mut self, position: &Position, candidates: &mut [Candidate], depth: i32) {
        // Expecting about the last score makes the search cheaper; a miss widens the window.
        let mut margin = if depth < 5 || is_decisive(candidates[0].line.score) {
            2 * INFINITE
        } else {
            25
        };
        let expected = candidates[0].line.score + candidates[0].bias;
        let (mut alpha, mut beta) = (expected - margin, expected + margin);
        while !self.stopped {
            (alpha, beta) = (alpha.max(-INFINITE), beta.min(INFINITE));
            let score = self.round(position, candidates, depth, alpha, beta);
            margin *= 2;
            if score <= alpha {
                alpha = score - margin;
            } else if score >= beta {
                beta = score + margin;
            } else {
                break;
            }
        }
    }

    /// Searches every candidate, and brings each that beats alpha to the front.
    /// Scores here include the bias.
    fn round(
        &mut self,
        position: &Position,
        candidates: &mut [Candidate],
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> i32 {
        let mut best_score = -INFINITE;
        for index in 0..candidates.len() {
            let Candidate { mv, bias, .. } = candidates[index];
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
                self.take_as_best(mv);
                let moves = self.best_line();
                candidates[index].line = Variation { score, moves };
                candidates[..=index].rotate_right(1);
            }
            if alpha >= beta {
                break;
            }
        }
        best_score
    }
}
