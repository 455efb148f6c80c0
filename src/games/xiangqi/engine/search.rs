//! Alpha-beta search, which looks further down promising lines and gives up early on poor ones.

use arrayvec::ArrayVec;

use super::{
    super::{Move, NO_CAPTURE_LIMIT, Position},
    ordering::Picker,
    score::{FORFEIT, INFINITE, MATE, is_decisive},
    state::{Frame, Node, Search},
    table::Bound,
};

impl Search<'_> {
    /// The score of `position`, exact if it is between `alpha` and `beta` and a bound otherwise.
    pub fn search(&mut self, position: &Position, depth: i32, alpha: i32, beta: i32) -> i32 {
        if depth <= 0 {
            return self.quiesce(position, alpha, beta);
        }
        if let Some(score) = self.enter(position) {
            return score;
        }
        let ply = self.line.ply();
        let (alpha, beta) = (alpha.max(ply as i32 - MATE), beta.min(MATE - ply as i32));
        if alpha >= beta {
            return alpha;
        }
        let (principal, whole) = (beta - alpha > 1, self.frames[ply].excluded.is_none());
        let entry = self.recall(position).filter(|_| whole);
        if let Some(entry) = entry
            && !principal
            && i32::from(entry.depth) >= depth
            && entry.settles(beta)
            && self.line.quiet_plies() + 20 < NO_CAPTURE_LIMIT
        {
            return entry.score.into();
        }

        let in_check = position.in_check();
        let uncorrected = self.evaluation(position, entry, in_check);
        let evaluation = uncorrected + self.corrections.of(position);
        let before = ply
            .checked_sub(2)
            .and_then(|ply| self.frames[ply].evaluation);
        let improving = !in_check && before.is_none_or(|before| evaluation > before);
        self.frames[ply].evaluation = (!in_check).then_some(evaluation);
        self.frames[ply + 1].killer = None;
        let mut node = Node {
            position,
            depth,
            alpha,
            beta,
            principal,
            in_check,
            evaluation,
            improving,
            entry,
        };
        if !principal
            && !in_check
            && whole
            && let Some(score) = self.shortcut(&node)
        {
            return score;
        }
        // With no move to start from, a shallower search finds one for the next time.
        if depth >= 4 && whole && entry.is_none_or(|entry| entry.best.is_none()) {
            node.depth -= 1;
        }
        let (score, best) = self.try_moves(&node);
        if whole {
            let bound = Bound::of(score, alpha, beta);
            self.remember(position, best, score, bound, node.depth, uncorrected);
            let is_calm = !in_check && best.is_none_or(|mv| position.piece_at(mv.to).is_none());
            if is_calm && !self.stopped && !is_decisive(score) && bound.settles(score, evaluation) {
                self.corrections.learn(position, score - evaluation, depth);
            }
        }
        score
    }

    /// The best score, and its move if it beats alpha.
    fn try_moves(&mut self, node: &Node) -> (i32, Option<Move>) {
        let Node {
            position,
            depth,
            mut alpha,
            beta,
            ..
        } = *node;
        let (ply, earlier) = (self.line.ply(), self.line.arrivals());
        let Frame {
            killer, excluded, ..
        } = self.frames[ply];
        let mut picker = Picker::new(node.entry.and_then(|entry| entry.best), killer, earlier);
        let (mut best_score, mut best, mut tried) = (-INFINITE, None, 0);
        let mut failed_quiets = ArrayVec::<Move, 32>::new();
        while let Some(mv) = picker.next(position, self.merits) {
            if Some(mv) == excluded {
                continue;
            }
            tried += 1;
            let quiet = position.piece_at(mv.to).is_none();
            let merit = if quiet {
                self.merits.of(position, earlier, mv)
            } else {
                0
            };
            let mut reduction = self.reduction(node, tried, quiet, merit);
            if best_score > -FORFEIT {
                if !node.in_check
                    && tried >= (4 + depth * depth) * (2 + i32::from(node.improving)) / 2
                {
                    picker.skip_quiets();
                }
                if self.is_hopeless(node, mv, alpha, (depth - 1 - reduction).max(0), merit) {
                    continue;
                }
            }
            let extension = match self.singularity(node, mv) {
                Some((others, bar)) if others < bar => 1,
                // Another move is good enough as well, so one of the two will surely do.
                Some((_, bar)) if bar >= beta => return (bar, None),
                _ => 0,
            };
            let next = self.line.push(position, mv);
            let checks = next.in_check();
            reduction -= i32::from(checks);
            let next_depth = depth - 1 + extension.max(i32::from(checks && depth == 1));
            let score = if tried == 1 {
                -self.search(&next, next_depth, -beta, -alpha)
            } else {
                self.challenge(&next, next_depth, reduction, alpha, beta)
            };
            self.line.pop();
            if self.stopped {
                return (0, None);
            }
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, Some(mv));
                if node.principal {
                    self.take_as_best(mv);
                }
            }
            if score >= beta {
                if quiet {
                    self.frames[ply].killer = Some(mv);
                    let bonus = (140 * depth - 60).min(1200);
                    self.merits.reward(position, earlier, mv, bonus);
                    for failed in failed_quiets {
                        self.merits.reward(position, earlier, failed, -bonus);
                    }
                }
                break;
            }
            if quiet && !failed_quiets.is_full() {
                failed_quiets.push(mv);
            }
        }
        // With no legal move the side has lost, in check or not.
        (
            if tried == 0 {
                ply as i32 - MATE
            } else {
                best_score
            },
            best,
        )
    }

    /// The mover's score for a move that probably does not beat alpha, and led to `next`.
    /// It is searched cheaply first, and fully only if it surprises.
    pub fn challenge(
        &mut self,
        next: &Position,
        depth: i32,
        reduction: i32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        let reduced = (depth - reduction).max(1).min(depth);
        let mut score = -self.search(next, reduced, -alpha - 1, -alpha);
        if score > alpha && reduced < depth {
            score = -self.search(next, depth, -alpha - 1, -alpha);
        }
        if score > alpha && score < beta {
            score = -self.search(next, depth, -beta, -alpha);
        }
        score
    }

    /// A score for a position so lopsided that its moves need not be searched.
    fn shortcut(&mut self, node: &Node) -> Option<i32> {
        let Node {
            position,
            depth,
            alpha,
            beta,
            ..
        } = *node;
        if is_decisive(beta) {
            return None;
        }
        let estimate = self.estimate(node.evaluation, node.entry);
        if depth <= 7 && estimate - 55 * depth + 50 * i32::from(node.improving) >= beta {
            return Some((estimate + beta) / 2);
        }
        if depth <= 3 && estimate + 100 + 150 * depth < alpha {
            let score = self.quiesce(position, alpha, beta);
            if score <= alpha {
                return Some(score);
            }
        }
        // If passing is good enough, so is some move, unless the side is short of waiting moves.
        let pieces = position.major_attackers();
        if depth >= 2
            && estimate >= beta
            && !self.line.follows_pass()
            && pieces.intersects(position.side(position.turn()))
        {
            let reduction = 4 + depth / 4 + ((estimate - beta) / 200).min(2);
            let next = self.line.pass(position);
            let score = -self.search(&next, depth - reduction, -beta, -alpha);
            self.line.pop();
            if score >= beta {
                return Some(if is_decisive(score) { beta } else { score });
            }
        }
        None
    }

    /// For the table's best move in a deep search: how the other moves score, and the bar that
    /// they must reach for it not to be the only good one.
    fn singularity(&mut self, node: &Node, mv: Move) -> Option<(i32, i32)> {
        let (entry, ply) = (
            node.entry
                .filter(|entry| node.depth >= 6 && entry.best == Some(mv))?,
            self.line.ply(),
        );
        let score = i32::from(entry.score);
        if i32::from(entry.depth) < node.depth - 3
            || !entry.settles(score)
            || is_decisive(score)
            || ply > 40
        {
            return None;
        }
        let bar = score - 3 * node.depth;
        self.frames[ply].excluded = Some(mv);
        let others = self.search(node.position, (node.depth - 1) / 2, bar - 1, bar);
        self.frames[ply].excluded = None;
        Some((others, bar))
    }
}
