//! The computer player. `docs/engine.md` tells how it works.
//!
//! It reads no clock. Each search is handed `time_up(share)`, which says whether that share of
//! the time for the move is used, or the search is no longer wanted.

mod army;
mod corrections;
mod endings;
mod evaluation;
mod exchange;
mod helpers;
mod levels;
mod line;
mod network;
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

pub use self::{
    levels::{Level, Limits, Manner, NoSuchLevel, allot},
    root::{Choice, Progress, Variation},
    score::{Eval, MATE, PAWN, ROOK, plies_to_mate},
};
use self::{
    state::{Experience, NODES_PER_POLL, Search},
    table::Table,
};
use super::{History, Move};

/// The parts of the evaluation that the tuner in `benches/` needs.
pub mod tuning {
    pub use super::{
        endings::{FULL_CHANCES, winning_chances},
        evaluation::{FULL_PHASE, count_terms, phase},
        network::{ONE, PIECE_INPUTS, ROWS, WIDTH, piece_input},
        terms::{Counts, GRADUAL, MATERIAL, TERMS, WEIGHT_COUNT},
    };
}

/// A round that is begun after this share of the time would seldom be finished.
const LAST_START: f32 = 0.6;

/// A round that must be finished may take this many times the nodes that were meant for the search.
const OVERRUN: u64 = 4;

pub const USUAL_TABLE_MIB: usize = 16;

/// A searcher with a table that never grows, and 3 MiB for each thread. One can serve any number of games.
pub struct Engine {
    table: Table,
    experience: Experience,
    /// That of each thread beyond the first. It is kept when fewer threads are asked for.
    helpers_experience: Vec<Experience>,
    threads: usize,
    last: Option<LastSearch>,
}

/// What the tables were last used for.
struct LastSearch {
    limits: Limits,
    uses_network: bool,
    ply: usize,
    key: u64,
}

impl Engine {
    pub fn new() -> Engine {
        Engine::with_table(USUAL_TABLE_MIB).expect("there is no memory left")
    }

    /// `None` if so many MiB cannot be had.
    pub fn with_table(mebibytes: usize) -> Option<Engine> {
        Some(Engine {
            table: Table::new(mebibytes)?,
            experience: Experience::new(),
            helpers_experience: Vec::new(),
            threads: 1,
            last: None,
        })
    }

    /// For the searches from now on. One with a limit of nodes always has one thread, so that it is repeatable.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.max(1);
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
        let bias = &mut || rng.random_range(0..=manner.blur);
        let go_on = &mut |progress: &Progress| {
            progress.nodes < NODES_PER_POLL || !(is_forced || time_up(LAST_START))
        };
        self.start(history, &manner, time_up, bias, go_on)
            .map(Choice::from)
    }

    /// The best move found in about `nodes` positions. Time aside, it is always the same.
    pub fn assess(
        &mut self,
        history: &History,
        nodes: u64,
        time_up: &dyn Fn(f32) -> bool,
    ) -> Option<Choice> {
        self.forget();
        let manner = Manner::exact(history, Limits::nodes(nodes));
        self.analyse(history, &manner, time_up, &mut |_| {})
            .map(Choice::from)
    }

    /// Reports the best lines of each round. A round that is cut short can still find a better one.
    pub fn analyse(
        &mut self,
        history: &History,
        manner: &Manner,
        time_up: &dyn Fn(f32) -> bool,
        report: &mut dyn FnMut(&Progress),
    ) -> Option<Variation> {
        self.start(history, manner, time_up, &mut || 0, &mut |progress| {
            report(progress);
            progress.nodes < NODES_PER_POLL || !time_up(LAST_START)
        })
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
            0 => {
                self.table.begin_search(true, u64::MAX);
                self.clear_experience();
            }
            _ => self.table.resume_search(),
        }
        let manner = Manner {
            lines,
            ..Manner::exact(history, Limits::depth(max_depth))
        };
        self.run(
            history,
            &manner,
            &progress.clone(),
            &|_| must_stop(false),
            &mut || 0,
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
        let manner = Manner::exact(history, Limits::nodes(nodes * OVERRUN * 2));
        let mut search = Search::new(&self.table, &mut self.experience, history, &manner, &|_| {
            false
        });
        let candidates = search.candidates(history, &[], &mut || 0);
        let moves = candidates.into_iter().map(|candidate| candidate.mv);
        moves
            .filter(|&mv| search.reaches(history.position(), mv, depth, least))
            .collect()
    }

    fn whole_rounds(&mut self, history: &History, nodes: u64) -> Progress {
        self.forget();
        let mut last = Progress::default();
        let manner = Manner::exact(history, Limits::nodes(nodes * OVERRUN));
        self.start(history, &manner, &|_| false, &mut || 0, &mut |round| {
            last = round.clone();
            round.nodes < nodes
        });
        last
    }

    /// Makes the next search start afresh, as it does anyway in another game or at another level.
    pub fn forget(&mut self) {
        self.last = None;
    }

    /// Lets the next search carry on from this one, even if another last move is played.
    pub fn doubt_last_move(&mut self, history: &History) {
        if let Some(last) = &mut self.last {
            last.ply = last.ply.saturating_sub(1);
            last.key = history.position_at(last.ply).key();
        }
    }

    fn clear_experience(&mut self) {
        self.experience.clear();
        self.helpers_experience
            .iter_mut()
            .for_each(Experience::clear);
    }

    fn start(
        &mut self,
        history: &History,
        manner: &Manner,
        time_up: &dyn Fn(f32) -> bool,
        bias: &mut dyn FnMut() -> i32,
        go_on: &mut dyn FnMut(&Progress) -> bool,
    ) -> Option<Variation> {
        self.prepare(history, manner);
        self.run(history, manner, &Progress::default(), time_up, bias, go_on)
    }

    /// Goes on from the round that is `known`.
    fn run(
        &mut self,
        history: &History,
        manner: &Manner,
        known: &Progress,
        time_up: &dyn Fn(f32) -> bool,
        bias: &mut dyn FnMut() -> i32,
        go_on: &mut dyn FnMut(&Progress) -> bool,
    ) -> Option<Variation> {
        let helpers = if manner.limits.nodes == Limits::NONE.nodes {
            self.threads - 1
        } else {
            0
        };
        self.helpers_experience
            .resize_with(helpers.max(self.helpers_experience.len()), Experience::new);
        helpers::search_with(
            &self.table,
            &mut self.helpers_experience[..helpers],
            history,
            manner,
            known,
            |their_nodes| {
                let mut search =
                    Search::new(&self.table, &mut self.experience, history, manner, time_up);
                let mut candidates = search.candidates(history, &known.lines, bias);
                let depths = known.depth + 1..=manner.limits.depth.clamp(1, Limits::NONE.depth);
                search.deepen(history.position(), &mut candidates, depths, &mut |round| {
                    go_on(&Progress {
                        nodes: round.nodes + their_nodes(),
                        ..round.clone()
                    })
                })
            },
        )
    }

    /// Keeps what the last search learnt only if this one carries on from it.
    fn prepare(&mut self, history: &History, manner: &Manner) {
        let (
            ply,
            &Manner {
                limits,
                uses_network,
                ..
            },
        ) = (history.moves().len(), manner);
        let carries_on = self.last.as_ref().is_some_and(|last| {
            (last.limits, last.uses_network) == (limits, uses_network)
                && last.ply < ply
                && last.key == history.position_at(last.ply).key()
        });
        self.table.begin_search(carries_on, limits.nodes);
        if !carries_on {
            self.clear_experience();
        }
        self.last = Some(LastSearch {
            limits,
            uses_network,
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
