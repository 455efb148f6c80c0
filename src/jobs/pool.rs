//! Threads that work off a queue, and charge each client for the CPU time that it took.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use cpu_time::ThreadTime;
use parking_lot::{Condvar, Mutex};
use tokio::sync::oneshot;

use super::queue::{Full, Load, Priority, Queue};
use crate::limits::{Client, RateLimit};

/// Taken in advance, so that a client cannot queue without end before its first job is charged.
const LEAST_CPU_MILLIS: usize = 50;

#[derive(Debug, thiserror::Error)]
pub enum JobError {
    #[error(transparent)]
    Limit(#[from] RateLimit),
    #[error("there is too much work waiting")]
    Busy,
    #[error("a job panicked")]
    Panicked,
}

type Work<State> = Box<dyn FnOnce(&mut State, &dyn Fn() -> Load) + Send>;

/// `State` is what each thread keeps from one job to the next.
pub struct Pool<State> {
    queue: Mutex<Queue<(Client, Work<State>)>>,
    pushed: Condvar,
}

impl<State: Send + 'static> Pool<State> {
    pub fn start(name: &str, threads: usize, state: impl Fn() -> State) -> io::Result<Arc<Self>> {
        let pool = Arc::new(Pool {
            queue: Mutex::new(Queue::new(threads)),
            pushed: Condvar::new(),
        });
        for _ in 0..threads {
            let (pool, mut state) = (pool.clone(), state());
            thread::Builder::new().name(name.into()).spawn(move || {
                loop {
                    pool.run_next(&mut state);
                }
            })?;
        }
        Ok(pool)
    }

    /// `job` can ask at any time what else is waiting.
    pub async fn run<T: Send + 'static>(
        &self,
        client: Client,
        priority: Priority,
        job: impl FnOnce(&mut State, &dyn Fn() -> Load) -> T + Send + 'static,
    ) -> Result<T, JobError> {
        client.spend(RateLimit::CpuMillis, LEAST_CPU_MILLIS)?;
        let (answer, result) = oneshot::channel();
        let work: Work<State> = Box::new(|state, load| drop(answer.send(job(state, load))));
        let pushed = self
            .queue
            .lock()
            .push(client.address, priority, (client, work));
        pushed.map_err(|full| match full {
            Full::ForClient => JobError::Limit(RateLimit::CpuMillis),
            Full::ForAll => JobError::Busy,
        })?;
        self.pushed.notify_one();
        result.await.map_err(|_| JobError::Panicked)
    }

    pub fn waiting(&self) -> usize {
        self.queue.lock().waiting()
    }

    fn run_next(&self, state: &mut State) {
        let (client, work) = self.wait_for_work();
        let load = || self.queue.lock().load(client.address);
        let (started, cpu) = (Instant::now(), ThreadTime::now());
        // The panic hook has logged it, and the caller finds its channel closed.
        drop(catch_unwind(AssertUnwindSafe(|| work(state, &load))));
        let unpaid = (cpu.elapsed().as_millis() as usize).saturating_sub(LEAST_CPU_MILLIS);
        client.charge(RateLimit::CpuMillis, unpaid);
        // Not the CPU time: a wait for an outside engine takes none, and holds the thread too.
        self.queue.lock().finish(client.address, started.elapsed());
        // This thread may turn to another client, and leave this one's next job to an idle thread.
        self.pushed.notify_one();
    }

    fn wait_for_work(&self) -> (Client, Work<State>) {
        let mut queue = self.queue.lock();
        loop {
            match queue.pop() {
                Some(task) => return task,
                None => self.pushed.wait(&mut queue),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::time::Duration;

    use super::*;

    #[tokio::test]
    async fn a_job_that_only_waits_uses_up_its_clients_turn() {
        let (pool, began) = (Pool::start("test", 1, || ()).unwrap(), Instant::now());
        let order = Arc::new(Mutex::new(String::new()));
        let run = |name: u8, work: Box<dyn FnOnce() + Send>| {
            let (client, order) = (
                Client::new(Some([192, 0, 2, name].into()), None),
                order.clone(),
            );
            pool.run(client, Priority::Move, move |(), _| {
                order.lock().push(name.into());
                work();
            })
        };
        let (started, has_started) = oneshot::channel();
        let (queued, all_queued) = mpsc::channel();
        let compute = move || {
            started.send(()).unwrap();
            all_queued.recv().unwrap();
            let cpu = ThreadTime::now();
            while cpu.elapsed() < Duration::from_millis(5) {}
        };
        // Longer than all that went before, however busy the machine is.
        let wait = move || thread::sleep(began.elapsed() * 2);
        let others = async {
            has_started.await.unwrap();
            tokio::try_join!(
                biased;
                run(b'w', Box::new(wait)),
                run(b'w', Box::new(|| ())),
                run(b'c', Box::new(|| ())),
                async { queued.send(()).map_err(|_| JobError::Panicked) },
            )
        };
        tokio::try_join!(run(b'c', Box::new(compute)), others).unwrap();
        assert_eq!(*order.lock(), "cwcw");
    }
}
