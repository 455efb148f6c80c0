//! The end of every line: captures and checks are played out before the position is scored.

use super::{
    super::Position,
    exchange,
    ordering::Picker,
    score::{FORFEIT, MATE},
    state::Search,
    table::Bound,
};

/// A capture is skipped if it leaves the mover further than this below alpha.
const HOPE: i32 = 90;

impl Search<'_> {
    pub fn quiesce(&mut self, position: &Position, alpha: i32, beta: i32) -> i32 {
        if let Some(score) = self.enter(position) {
            return score;
        }
        let entry = self.recall(position);
        if let Some(entry) = entry.filter(|entry| beta - alpha == 1 && entry.settles(beta)) {
            return entry.score.into();
        }
        let in_check = position.in_check();
        let evaluation = self.evaluation(position, entry, in_check);
        // Out of check, the mover may decline every capture.
        let standing = if in_check {
            self.line.ply() as i32 - MATE
        } else {
            self.estimate(evaluation + self.corrections.of(position), entry)
        };
        if standing >= beta || self.manner.careless && !in_check {
            if entry.is_none() && !self.manner.careless {
                self.remember(position, None, standing, Bound::AtLeast, 0, evaluation);
            }
            return standing;
        }

        let remembered = entry
            .and_then(|entry| entry.best)
            .filter(|mv| in_check || position.piece_at(mv.to).is_some());
        let mut picker = Picker::new(remembered, None, self.line.arrivals());
        if !in_check {
            picker.skip_quiets();
        }
        let (mut best_score, mut best) = (standing, None);
        while let Some(mv) = picker.next(position, self.merits) {
            if best_score > -FORFEIT && picker.is_at_losing_captures() {
                break;
            }
            let hope = standing + exchange::worth_at(position, mv.to) * 5 / 4 + HOPE;
            if !in_check && hope <= alpha && !position.gives_check(mv) {
                best_score = best_score.max(hope);
                continue;
            }
            let next = self.line.push(position, mv);
            let score = -self.quiesce(&next, -beta, -alpha.max(best_score));
            self.line.pop();
            if score > alpha.max(best_score) {
                best = Some(mv);
                if score < beta {
                    self.take_as_best(mv);
                }
            }
            best_score = best_score.max(score);
            if score >= beta {
                break;
            }
            if best_score > -FORFEIT && position.piece_at(mv.to).is_none() {
                picker.skip_quiets();
            }
        }
        self.remember(
            position,
            best,
            best_score,
            Bound::of(best_score, alpha, beta),
            0,
            evaluation,
        );
        best_score
    }
}
