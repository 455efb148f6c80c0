//! The best lines in a Xiangqi position, deepened in steps between which others have the thread.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::computer::Computer;
use super::job::{Deepening, Outdated, Pools};
use super::pool::JobError;
use super::queue::{Load, Priority};
use crate::games::xiangqi::History;
use crate::games::xiangqi::engine::Progress;
use crate::limits::{Client, RateLimit};
use crate::uci::Outside;

const LINES: usize = 3;
const MOST_DEPTH: i32 = 30;
const MOST_TIME: Duration = Duration::from_secs(20);
/// So long may a move have to wait for the thread. Readers get no more than one result in this time.
const SHORTEST_STEP: Duration = Duration::from_millis(150);
/// An outside engine's lines are read when its search has ended.
const LONGEST_OUTSIDE_STEP: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Analysis {
    history: Arc<History>,
    pub progress: Progress,
    spent: Duration,
    /// Whether an outside engine has been found missing or of no use.
    built_in: bool,
}

impl Analysis {
    /// The position must have a legal move.
    pub fn new(history: History) -> Analysis {
        Analysis {
            history: Arc::new(history),
            progress: Progress::default(),
            spent: Duration::ZERO,
            built_in: false,
        }
    }

    fn step(
        &mut self,
        computer: &mut Computer,
        client: &Client,
        load: &dyn Fn() -> Load,
        outdated: &dyn Fn() -> bool,
    ) {
        let (started, left) = (Instant::now(), MOST_TIME.saturating_sub(self.spent));
        let must_stop = |has_news: bool| {
            let took = started.elapsed();
            took >= SHORTEST_STEP && (has_news || took >= left || outdated() || load().waiting > 0)
        };
        if !self.built_in {
            self.ask_outside(computer, client, left, &|| must_stop(false));
        }
        if self.built_in {
            let (history, progress) = (&self.history, &mut self.progress);
            computer
                .analyst(load())
                .resume(history, progress, LINES, MOST_DEPTH, &must_stop);
        }
        // So that even an engine that answers at once comes to an end.
        self.spent += started.elapsed().max(SHORTEST_STEP);
    }

    fn ask_outside(
        &mut self,
        computer: &mut Computer,
        client: &Client,
        left: Duration,
        must_stop: &dyn Fn() -> bool,
    ) {
        let think = self
            .spent
            .clamp(SHORTEST_STEP, LONGEST_OUTSIDE_STEP)
            .min(left);
        let found = computer.ask_outside(|outside: &mut Outside| {
            let started = Instant::now();
            let found = outside.analyse(&self.history, LINES, think, must_stop);
            // The pool sees only the CPU time of its own thread.
            client.charge(RateLimit::CpuMillis, started.elapsed().as_millis() as usize);
            found
        });
        match found.filter(|found| !found.lines.is_empty()) {
            Some(found) if found.depth < self.progress.depth => {}
            Some(found) => self.progress = found,
            None => (self.built_in, self.progress) = (true, Progress::default()),
        }
    }
}

impl Deepening for Analysis {
    fn is_finished(&self) -> bool {
        self.progress.depth >= MOST_DEPTH || self.spent >= MOST_TIME || self.progress.is_settled()
    }

    async fn deepen(
        &self,
        pools: &Pools,
        client: Client,
        outdated: Outdated,
    ) -> Result<Analysis, JobError> {
        let (mut next, payer) = (self.clone(), client.clone());
        let step = pools
            .searches
            .run(client, Priority::Analysis, move |computer, load| {
                if !outdated() {
                    next.step(computer, &payer, load, &outdated);
                }
                next
            });
        step.await
    }
}
