//! Bounded pools for slow work, so that nobody's click waits behind somebody's search.

use std::convert::Infallible;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;

use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::computer::Computer;
use crate::games::{SolverJob, mines};

/// Tells a job that the board has changed, and that nobody wants its result any more.
pub type Outdated = Box<dyn Fn() -> bool + Send>;

pub trait Work<Action> {
    /// Queues the job, unless its lane is full.
    fn queue(self, lanes: &Lanes, outdated: Outdated) -> Option<Ticket<Action>>;

    /// Whether the job finishes a move, so that later clicks must wait for it.
    fn is_a_move(&self) -> bool {
        false
    }

    /// What stands in for the result when the job cannot be queued.
    fn stand_in(&self) -> Option<Action> {
        None
    }
}

pub type Ticket<Action> = oneshot::Receiver<Option<Action>>;

impl<Action> Work<Action> for Infallible {
    fn queue(self, _: &Lanes, _: Outdated) -> Option<Ticket<Action>> {
        match self {}
    }
}

impl Work<mines::Action> for mines::Job {
    fn queue(self, lanes: &Lanes, _: Outdated) -> Option<Ticket<mines::Action>> {
        lanes
            .puzzles
            .queue(|(), _| Some(self.run(&mut rand::rng())))
    }

    fn is_a_move(&self) -> bool {
        self.finishes_a_move()
    }

    fn stand_in(&self) -> Option<mines::Action> {
        self.fallback()
    }
}

pub struct Lanes {
    pub(super) puzzles: Lane<()>,
    pub(super) searches: Lane<Computer>,
}

impl Lanes {
    pub(super) fn start(engine: Option<PathBuf>) -> io::Result<Lanes> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = (cores / 2).clamp(1, 8);
        Ok(Lanes {
            puzzles: Lane::start("puzzles", threads.max(2), 64, || ())?,
            searches: Lane::start("searches", threads, 256, || Computer::new(engine.clone()))?,
        })
    }
}

/// How many jobs wait for each of a lane's threads.
#[derive(Clone)]
pub(super) struct Load {
    waiting: Arc<AtomicUsize>,
    threads: usize,
}

impl Load {
    pub fn waiting(&self) -> usize {
        self.waiting.load(Relaxed)
    }

    pub fn per_thread(&self) -> f32 {
        self.waiting() as f32 / self.threads as f32
    }
}

type Task<Tools> = Box<dyn FnOnce(&mut Tools, &Load) + Send>;

pub(super) struct Lane<Tools> {
    tasks: mpsc::SyncSender<Task<Tools>>,
    pub load: Load,
}

impl<Tools: Send + 'static> Lane<Tools> {
    fn start(
        name: &str,
        threads: usize,
        room: usize,
        tools: impl Fn() -> Tools,
    ) -> io::Result<Self> {
        let (tasks, queue) = mpsc::sync_channel::<Task<Tools>>(room);
        let queue = Arc::new(Mutex::new(queue));
        let load = Load {
            waiting: Arc::default(),
            threads,
        };
        for _ in 0..threads {
            let (queue, load, mut tools) = (queue.clone(), load.clone(), tools());
            let next = move || queue.lock().recv();
            thread::Builder::new().name(name.into()).spawn(move || {
                while let Ok(task) = next() {
                    load.waiting.fetch_sub(1, Relaxed);
                    if catch_unwind(AssertUnwindSafe(|| task(&mut tools, &load))).is_err() {
                        tracing::error!("a job panicked");
                    }
                }
            })?;
        }
        Ok(Lane { tasks, load })
    }

    pub fn queue<Action: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Tools, &Load) -> Option<Action> + Send + 'static,
    ) -> Option<Ticket<Action>> {
        let (answer, ticket) = oneshot::channel();
        let task: Task<Tools> = Box::new(|tools, load| drop(answer.send(job(tools, load))));
        self.load.waiting.fetch_add(1, Relaxed);
        if self.tasks.try_send(task).is_err() {
            self.load.waiting.fetch_sub(1, Relaxed);
            return None;
        }
        Some(ticket)
    }
}
