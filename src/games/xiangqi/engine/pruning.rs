//! The search's guesses about which moves deserve less of its time, and which more.

use std::sync::LazyLock;

use super::{
    super::Move,
    exchange,
    score::is_decisive,
    search::{Node, Search},
};

/// By depth and by the number of moves tried: how much less deep to search, in 1/64 plies.
static REDUCTIONS: LazyLock<[[i32; 64]; 32]> = LazyLock::new(|| {
    let ln = |n: usize| (n.max(1) as f32).ln();
    std::array::from_fn(|depth| {
        std::array::from_fn(|tried| (48.0 + 28.0 * ln(depth) * ln(tried)) as i32)
    })
});

impl Search<'_> {
    /// A score for a position so lopsided that its moves need not be searched.
    pub fn shortcut(&mut self, node: &Node) -> Option<i32> {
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
        let mut estimate = self.faded(node.evaluation);
        if let Some(entry) = node
            .entry
            .filter(|entry| entry.settles(estimate) && !is_decisive(entry.score.into()))
        {
            estimate = entry.score.into();
        }
        if depth <= 7 && estimate - 75 * depth + 50 * i32::from(node.improving) >= beta {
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

    /// How many plies less deep to search a late move at first.
    pub fn reduction(&self, node: &Node, tried: i32, quiet: bool, merit: i32) -> i32 {
        let base = REDUCTIONS[node.depth.min(31) as usize][tried.min(63) as usize];
        if !quiet {
            return base / 128;
        }
        let adjustment =
            48 * i32::from(!node.improving) - 64 * i32::from(node.principal) - merit / 80;
        ((base + adjustment) / 64).max(0)
    }

    /// Whether a move that would be searched only `depth` deep is not worth even that.
    pub fn is_hopeless(&self, node: &Node, mv: Move, alpha: i32, depth: i32, merit: i32) -> bool {
        let position = node.position;
        if position.piece_at(mv.to).is_some() {
            return node.depth <= 6 && !exchange::gains(position, mv, -140 * node.depth);
        }
        if node.in_check || depth > 6 {
            return false;
        }
        let futile =
            self.faded(node.evaluation) + 90 + 90 * depth <= alpha || merit < -2500 * node.depth;
        futile && !position.gives_check(mv)
            || !exchange::gains(position, mv, -35 * (depth + 1) * (depth + 1))
    }

    /// For the table's best move in a deep search: how the other moves score, and the bar that
    /// they must reach for it not to be the only good one.
    pub fn singularity(&mut self, node: &Node, mv: Move) -> Option<(i32, i32)> {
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
