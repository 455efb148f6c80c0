//! Runs Xiangqi's searches: it has the engines and the stopwatch, which the rules may not.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::queue::Load;
use crate::games::Millis;
use crate::games::xiangqi::engine::{Choice, Engine, Level, Variation};
use crate::games::xiangqi::{Action, History, Job, Move, Searcher};
use crate::store::millis;
use crate::uci::{Outside, OutsideError};

/// How long the built-in engine stands in before a failed outside one is tried again.
const RETRY_OUTSIDE_AFTER: Duration = Duration::from_secs(60);
/// The longest search while another client waits for its thread.
const LONGEST_SHARED: Duration = Duration::from_millis(600);
/// A search has up to this many threads, while it is the only one.
const MOST_THREADS: usize = 4;

/// One thread's engines, made when first needed and then used for every game.
pub struct Computer {
    engine: Option<Engine>,
    analyst: Option<Engine>,
    path: Option<PathBuf>,
    outside: Option<Outside>,
    failed: Option<Instant>,
    cores: usize,
}

impl Computer {
    pub fn new(path: Option<PathBuf>, cores: usize) -> Computer {
        Computer {
            engine: None,
            analyst: None,
            path,
            outside: None,
            failed: None,
            cores,
        }
    }

    pub fn run(
        &mut self,
        job: Job,
        waited: Duration,
        load: &dyn Fn() -> Load,
        outdated: &dyn Fn() -> bool,
    ) -> Option<Action> {
        if outdated() {
            return None;
        }
        let pace = Pace {
            load,
            outdated,
            waited,
        };
        job.run(&mut Search {
            computer: self,
            pace,
        })
    }

    /// Analyses have tables of their own, so that no game makes them forget, or is helped by them.
    pub(super) fn analyst(&mut self, load: Load) -> &mut Engine {
        let threads = self.threads_at(load);
        let analyst = self.analyst.get_or_insert_with(Engine::new);
        analyst.set_threads(threads);
        analyst
    }

    /// The further threads are charged to nobody, since nobody else had a use for them.
    fn threads_at(&self, load: Load) -> usize {
        match load.running + load.waiting {
            ..=1 => self.cores.min(MOST_THREADS),
            _ => 1,
        }
    }

    /// Gives nothing if there is no outside engine, or it has failed of late.
    pub(super) fn ask_outside<T>(
        &mut self,
        ask: impl FnOnce(&mut Outside) -> Result<T, OutsideError>,
    ) -> Option<T> {
        let resting = self
            .failed
            .is_some_and(|at| at.elapsed() < RETRY_OUTSIDE_AFTER);
        let path = self.path.as_ref().filter(|_| !resting)?;
        let outside = self.outside.take().map_or_else(|| Outside::start(path), Ok);
        match outside.and_then(|mut outside| Ok((ask(&mut outside)?, outside))) {
            Ok((answer, outside)) => {
                self.outside = Some(outside);
                Some(answer)
            }
            Err(error) => {
                tracing::warn!(%error, "the outside engine failed, so the built-in one takes over");
                self.failed = Some(Instant::now());
                None
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Pace<'a> {
    load: &'a dyn Fn() -> Load,
    outdated: &'a dyn Fn() -> bool,
    waited: Duration,
}

impl Pace<'_> {
    /// What the wait has left of the allotment, shared with the searches behind. So a full queue
    /// is answered about as soon as an empty one.
    fn share_of(self, allotted: Millis) -> Duration {
        let allotted = Duration::from_millis(allotted.unsigned_abs());
        let left = allotted.saturating_sub(self.waited).max(allotted / 4);
        let load = (self.load)();
        let waiting = load.own_tasks + load.other_clients;
        let share = left.div_f32(1.0 + waiting as f32 / load.threads as f32);
        match load.other_clients {
            0 => share,
            _ => share.min(LONGEST_SHARED),
        }
    }

    fn stopwatch(self, allotted: Millis) -> impl Fn(f32) -> bool {
        let started = Instant::now();
        move |share| {
            let budget = self.share_of(allotted).as_secs_f32();
            (self.outdated)() || started.elapsed().as_secs_f32() >= budget * share
        }
    }
}

struct Search<'a> {
    computer: &'a mut Computer,
    pace: Pace<'a>,
}

impl Search<'_> {
    fn engine(&mut self, threads: usize) -> &mut Engine {
        let engine = self.computer.engine.get_or_insert_with(Engine::new);
        engine.set_threads(threads);
        engine
    }
}

impl Searcher for Search<'_> {
    fn choose(&mut self, game: &History, level: Level, allotted: Millis) -> Option<(Move, Millis)> {
        let think = self.pace.share_of(allotted);
        let timed_move = |outside: &mut Outside| {
            let started = Instant::now();
            let best = outside.best_move(game, think)?;
            Ok((best, millis(started.elapsed().min(think))))
        };
        let outside = (level == Level::TOP).then(|| self.computer.ask_outside(timed_move));
        let spent = match outside.flatten() {
            // Other engines judge a chase by other rules.
            Some((best, spent)) if game.loses_by_repetition(best) => spent,
            Some(answer) => return Some(answer),
            None => 0,
        };
        let allotted = (allotted - spent).max(allotted / 4);
        let threads = match level {
            Level::TOP => self.computer.threads_at((self.pace.load)()),
            _ => 1,
        };
        let (started, time_up) = (Instant::now(), self.pace.stopwatch(allotted));
        let choice = self
            .engine(threads)
            .choose(game, level, &time_up, &mut rand::rng())?;
        // An overrun is the busy machine's fault, not the engine's.
        Some((choice.best, spent + millis(started.elapsed()).min(allotted)))
    }

    fn assess(&mut self, game: &History, allotted: Millis) -> Option<Choice> {
        let time_up = self.pace.stopwatch(allotted);
        self.engine(1).assess(game, u64::MAX, &time_up)
    }

    fn best_line(&mut self, game: &History, nodes: u64) -> Option<Variation> {
        self.engine(1).best_line(game, nodes)
    }

    fn moves_reaching(&mut self, game: &History, nodes: u64, bar: i32) -> Vec<Move> {
        self.engine(1).moves_reaching(game, nodes, bar)
    }

    fn is_wanted_elsewhere(&self) -> bool {
        let load = (self.pace.load)();
        load.own_tasks + load.other_clients > 0
    }
}
