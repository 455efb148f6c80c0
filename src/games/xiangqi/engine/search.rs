//! Alpha-beta search, which looks further down promising lines and gives up early on poor ones.

use arrayvec::ArrayVec;

use super::{
    super::{History, Move, NO_CAPTURE_LIMIT, Position},
    evaluation::evaluate,
    line::Line,
    ordering::{Merits, Picker},
    score::{self, FORFEIT, INFINITE, MATE, MAX_PLY},
    table::{Bound, Entry, Table},
};

/// The clock is asked once in this many nodes, or about every half millisecond.
pub const NODES_PER_POLL: u64 = 1024;

/// What is known at one ply of the line being tried.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// `None` in check.
    pub evaluation: Option<i32>,
    pub killer: Option<Move>,
    /// A move to leave out, to learn whether it is the only good one.
    pub excluded: Option<Move>,
}

/// A position that is being searched.
pub struct Node<'a> {
    pub position: &'a Position,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// Whether it may be on the best line, so that its exact score matters.
    pub principal: bool,
    pub in_check: bool,
    pub evaluation: i32,
    /// Whether the mover stands better than at its last move.
    pub improving: bool,
    pub entry: Option<Entry>,
}

pub struct Search<'a> {
    pub table: &'a mut Table,
    pub merits: &'a mut Merits,
    pub line: Line,
    pub nodes: u64,
    /// Once set, every score that comes back is meaningless.
    pub stopped: bool,
    /// Overlooks captures past the last ply, as a beginner does.
    pub careless: bool,
    max_nodes: u64,
    time_up: &'a dyn Fn(f32) -> bool,
    pub frames: [Frame; MAX_PLY + 2],
}

impl<'a> Search<'a> {
    pub fn new(
        table: &'a mut Table,
        merits: &'a mut Merits,
        history: &History,
        max_nodes: u64,
        time_up: &'a dyn Fn(f32) -> bool,
    ) -> Search<'a> {
        Search {
            table,
            merits,
            line: Line::new(history),
            nodes: 0,
            stopped: false,
            careless: false,
            max_nodes,
            time_up,
            frames: [Frame::default(); MAX_PLY + 2],
        }
    }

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
        let evaluation = self.evaluation(position, entry, in_check);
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
            self.remember(position, best, score, bound, node.depth, evaluation);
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

    /// Counts a node, and gives its score if the search may not go on from it.
    #[inline]
    pub fn enter(&mut self, position: &Position) -> Option<i32> {
        self.nodes += 1;
        if self.nodes >= self.max_nodes
            || self.nodes.is_multiple_of(NODES_PER_POLL) && (self.time_up)(1.0)
        {
            self.stopped = true;
        }
        if self.stopped {
            return Some(0);
        }
        self.line
            .ruling(position)
            .or_else(|| (self.line.ply() >= MAX_PLY).then(|| evaluate(position)))
    }

    #[inline]
    pub fn evaluation(&self, position: &Position, entry: Option<Entry>, in_check: bool) -> i32 {
        match entry {
            _ if in_check => 0,
            Some(entry) => entry.evaluation.into(),
            None => evaluate(position),
        }
    }

    /// A lead counts for less as the no-capture limit nears, which urges the leader on.
    #[inline]
    pub fn faded(&self, evaluation: i32) -> i32 {
        evaluation * (256 - self.line.quiet_plies() as i32) / 256
    }

    #[inline]
    pub fn recall(&self, position: &Position) -> Option<Entry> {
        let mut entry = self.table.get(position.key())?;
        entry.score = score::seen_after(entry.score.into(), -(self.line.ply() as i32)) as i16;
        Some(entry)
    }

    #[inline]
    pub fn remember(
        &mut self,
        position: &Position,
        best: Option<Move>,
        score: i32,
        bound: Bound,
        depth: i32,
        evaluation: i32,
    ) {
        if self.stopped {
            return;
        }
        let entry = Entry {
            best,
            score: score::seen_after(score, self.line.ply() as i32) as i16,
            evaluation: evaluation as i16,
            depth: depth as u8,
            bound: if score.abs() == FORFEIT {
                Bound::Unknown
            } else {
                bound
            },
        };
        self.table.put(position.key(), entry);
    }
}
