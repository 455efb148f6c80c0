//! The search's guesses about which moves deserve less of its time.

use std::sync::LazyLock;

use super::{
    super::Move,
    exchange,
    state::{Node, Search},
};

/// By depth and by the number of moves tried: how much less deep to search, in 1/64 plies.
static REDUCTIONS: LazyLock<[[i32; 64]; 32]> = LazyLock::new(|| {
    let ln = |n: usize| (n.max(1) as f32).ln();
    std::array::from_fn(|depth| {
        std::array::from_fn(|tried| (48.0 + 28.0 * ln(depth) * ln(tried)) as i32)
    })
});

impl Search<'_> {
    /// How many plies less deep to search a late move at first.
    pub fn reduction(&self, node: &Node, tried: i32, quiet: bool, merit: i32) -> i32 {
        let base = REDUCTIONS[node.depth.min(31) as usize][tried.min(63) as usize];
        if !quiet {
            return base / 128;
        }
        let best = node.entry.and_then(|entry| entry.best);
        let best_captures = best.is_some_and(|mv| node.position.piece_at(mv.to).is_some());
        let adjustment = 48 * (i32::from(!node.improving) + i32::from(best_captures))
            - 64 * i32::from(node.principal)
            - merit / 80;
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
            self.faded(node.evaluation) + 60 + 65 * depth <= alpha || merit < -2500 * node.depth;
        futile && !position.gives_check(mv)
            || !exchange::gains(position, mv, -35 * (depth + 1) * (depth + 1))
    }
}
