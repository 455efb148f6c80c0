//! The pools, and which of them runs each game's jobs.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use super::computer::Computer;
use super::pool::{JobError, Pool};
use super::queue::Priority;
use crate::games::{SolverJob, xiangqi};
use crate::limits::Client;

/// Searches have a pool of their own, so that nobody's click waits behind one.
pub struct Pools {
    pub solvers: Arc<Pool<()>>,
    pub searches: Arc<Pool<Computer>>,
    /// Its two threads bound the memory that hashing takes.
    pub passwords: Arc<Pool<()>>,
}

impl Pools {
    pub fn start(engine: Option<PathBuf>) -> io::Result<Pools> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = (cores / 2).clamp(1, 8);
        Ok(Pools {
            solvers: Pool::start("solvers", threads.max(2), || ())?,
            searches: Pool::start("searches", threads, || Computer::new(engine.clone(), cores))?,
            passwords: Pool::start("passwords", 2, || ())?,
        })
    }
}

/// Tells a job that the board has changed, and that nobody wants its result any more.
pub type Outdated = Box<dyn Fn() -> bool + Send>;

/// A game's slow work. Every [`SolverJob`] is one.
pub trait Job<Action>: Send + 'static {
    /// Gives no action if the job was outdated, or found nothing.
    fn run_on(
        self,
        pools: &Pools,
        client: Client,
        outdated: Outdated,
    ) -> impl Future<Output = Result<Option<Action>, JobError>> + Send;

    /// Whether later clicks must wait for the job.
    fn blocks_the_game(&self) -> bool {
        false
    }
}

/// Work whose result gets better with each step, and is worth showing after any of them.
pub trait Deepening: Send + Sync + Sized + 'static {
    fn is_finished(&self) -> bool;

    fn deepen(
        &self,
        pools: &Pools,
        client: Client,
        outdated: Outdated,
    ) -> impl Future<Output = Result<Self, JobError>> + Send;
}

impl<Action: Send + 'static, J: SolverJob<Action>> Job<Action> for J {
    async fn run_on(
        self,
        pools: &Pools,
        client: Client,
        _: Outdated,
    ) -> Result<Option<Action>, JobError> {
        let fallback = self.fallback();
        let priority = if self.finishes_a_move() {
            Priority::Move
        } else {
            Priority::Hint
        };
        let result = pools
            .solvers
            .run(client, priority, |(), _| self.run(&mut rand::rng()));
        result
            .await
            .or_else(|error| fallback.ok_or(error))
            .map(Some)
    }

    fn blocks_the_game(&self) -> bool {
        self.finishes_a_move()
    }
}

impl Job<xiangqi::Action> for xiangqi::Job {
    async fn run_on(
        self,
        pools: &Pools,
        client: Client,
        outdated: Outdated,
    ) -> Result<Option<xiangqi::Action>, JobError> {
        let priority = match (self.is_reply(), self.is_review()) {
            (true, _) => Priority::Move,
            (_, true) => Priority::Review,
            _ => Priority::Hint,
        };
        let queued = Instant::now();
        let result = pools.searches.run(client, priority, move |computer, load| {
            computer.run(self, queued.elapsed(), load, &outdated)
        });
        result.await
    }
}
