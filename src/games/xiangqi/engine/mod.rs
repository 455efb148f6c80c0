//! The computer player. `docs/engine.md` tells how it works.
//!
//! It reads no clock. Each search is handed `time_up(share)`, which says whether that share of
//! the time for the move is used, or the search is no longer wanted.

mod army;
mod endings;
mod evaluation;
mod exchange;
mod levels;
mod line;
mod ordering;
mod pruning;
mod quiescence;
mod root;
mod score;
mod search;
mod state;
mod table;
mod terms;
mod weights;

use rand::{Rng, RngExt};

use self::{
    levels::Manner,
    ordering::Merits,
    state::{NODES_PER_POLL, Search},
    table::Table,
};
pub use self::{
    levels::{Level, Limits, NoSuchLevel, allot},
    root::{Choice, Progress, Variation},
    score::{Eval, MATE, PAWN, ROOK, plies_to_mate},
};
use super::{History, Move};

/// The parts of the evaluation that the tuner in `benches/` needs.
pub mod tuning {
    pub use super::{
        endings::{FULL_CHANCES, winning_chances},
        evaluation::{FULL_PHASE, count_terms, phase},
        terms::{GRADUAL, MATERIAL, TERMS, WEIGHT_COUNT},
    };
}

/// A round that is begun after this share of the time would seldom be finished.
const LAST_START: f32 = 0.6;

/// A round that must be finished may take this many times the nodes that were meant for the search.
const OVERRUN: u64 = 4;

/// A searcher with about 20 MB of tables, which never grow. One can serve any number of games.
pub struct Engine {
    table: Table,
    merits: Merits,
    last: Option<LastSearch>,
}

/// What the tables were last used for.
struct LastSearch {
    limits: Limits,
    ply: usize,
    key: u64,
}

impl Engine {
    pub fn new() -> Engine {
        Engine {
            table: Table::new(),
            merits: Merits::new(),
            last: None,
        }
    }

    /// The move that a player of this level makes. `None` only if there is no legal move.
    pub fn choose(
        &mut self,
        history: &History,
        level: Level,
        time_up: &dyn Fn(f32) -> bool,
        rng: &mut dyn Rng,
    ) -> Option<Choice> {
        let manner = level.manner(history, rng);
        let is_forced = history.position().legal_moves().len() == 1;
        self.run(
            history,
            &manner,
            1,
            time_up,
            &mut || rng.random_range(0..=manner.blur),
            &mut |progress| progress.nodes < NODES_PER_POLL || !(is_forced || time_up(LAST_START)),
        )
    }

    /// The best move found in about `nodes` positions. Time aside, it is always the same.
    pub fn assess(
        &mut self,
        history: &History,
        nodes: u64,
        time_up: &dyn Fn(f32) -> bool,
    ) -> Option<Choice> {
        self.forget();
        self.analyse(history, Limits::nodes(nodes), 1, time_up, &mut |_| {})
    }

    /// Searches at full strength within the limits, and reports the best `lines` of each round.
    pub fn analyse(
        &mut self,
        history: &History,
        limits: Limits,
        lines: usize,
        time_up: &dyn Fn(f32) -> bool,
        report: &mut dyn FnMut(&Progress),
    ) -> Option<Choice> {
        self.run(
            history,
            &Manner::exact(limits),
            lines,
            time_up,
            &mut || 0,
            &mut |progress| {
                report(progress);
                progress.nodes < NODES_PER_POLL || !time_up(LAST_START)
            },
        )
    }

    /// Takes an analysis further, until `must_stop` says so. That is told whether a round has been
    /// finished yet. Any number of analyses can take turns on one engine, and share its table.
    pub fn resume(
        &mut self,
        history: &History,
        progress: &mut Progress,
        lines: usize,
        max_depth: i32,
        must_stop: &dyn Fn(bool) -> bool,
    ) {
        self.forget();
        match progress.depth {
            0 => self.table.begin_search(true, u64::MAX),
            _ => self.table.resume_search(),
        }
        let time_up = |_| must_stop(false);
        let mut search = Search::new(
            &mut self.table,
            &mut self.merits,
            history,
            u64::MAX,
            &time_up,
        );
        let mut candidates = search.candidates(history, &progress.lines, &mut || 0);
        let depths = progress.depth + 1..=max_depth;
        search.deepen(
            history.position(),
            &mut candidates,
            lines,
            depths,
            &mut |round| {
                *progress = round.clone();
                !must_stop(true)
            },
        );
    }

    /// The best line, from the whole round that passes `nodes` positions. It is always the same.
    pub fn best_line(&mut self, history: &History, nodes: u64) -> Option<Variation> {
        self.whole_rounds(history, nodes).lines.pop()
    }

    /// The moves that score at least `least`, at the depth of [`Engine::best_line`].
    pub fn moves_reaching(&mut self, history: &History, nodes: u64, least: i32) -> Vec<Move> {
        let depth = self.whole_rounds(history, nodes).depth;
        let most = nodes * OVERRUN * 2;
        let mut search = Search::new(&mut self.table, &mut self.merits, history, most, &|_| false);
        let candidates = search.candidates(history, &[], &mut || 0);
        let moves = candidates.into_iter().map(|candidate| candidate.mv);
        moves
            .filter(|&mv| search.reaches(history.position(), mv, depth, least))
            .collect()
    }

    fn whole_rounds(&mut self, history: &History, nodes: u64) -> Progress {
        self.forget();
        let mut last = Progress::default();
        let manner = Manner::exact(Limits::nodes(nodes * OVERRUN));
        self.run(history, &manner, 1, &|_| false, &mut || 0, &mut |round| {
            last = round.clone();
            round.nodes < nodes
        });
        last
    }

    /// Makes the next search start afresh, as it does anyway in another game or at another level.
    pub fn forget(&mut self) {
        self.last = None;
    }

    fn run(
        &mut self,
        history: &History,
        manner: &Manner,
        lines: usize,
        time_up: &dyn Fn(f32) -> bool,
        bias: &mut dyn FnMut() -> i32,
        go_on: &mut dyn FnMut(&Progress) -> bool,
    ) -> Option<Choice> {
        let limits = manner.limits;
        self.prepare(history, limits);
        let mut search = Search::new(
            &mut self.table,
            &mut self.merits,
            history,
            limits.nodes,
            time_up,
        );
        search.careless = manner.careless;
        let mut candidates = search.candidates(history, &[], bias);
        let depths = 1..=limits.depth.clamp(1, Limits::NONE.depth);
        search.deepen(history.position(), &mut candidates, lines, depths, go_on)
    }

    /// Keeps what the last search learnt only if this one carries on from it.
    fn prepare(&mut self, history: &History, limits: Limits) {
        let ply = history.moves().len();
        let carries_on = self.last.as_ref().is_some_and(|last| {
            last.limits == limits
                && last.ply < ply
                && last.key == history.position_at(last.ply).key()
        });
        self.table.begin_search(carries_on, limits.nodes);
        if !carries_on {
            self.merits.clear();
        }
        self.last = Some(LastSearch {
            limits,
            ply,
            key: history.position().key(),
        });
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

#[cfg(test)]
mod tests;
