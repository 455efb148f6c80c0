//! The thread that makes every write, many to a transaction.

use std::io;
use std::sync::Arc;
use std::thread;

use futures_util::FutureExt;
use rusqlite::Connection;
use tokio::sync::{mpsc, oneshot};

use super::connections::Connections;
use super::file::Lock;
use super::log::Log;
use crate::store::batchers::Batchers;
use crate::store::error::{Result, StoreError};

/// A write whose caller waits. It may be run again after a rollback.
trait Job: Send {
    /// An error spoils the transaction. A refusal does not, since it has written nothing.
    fn run(&mut self, db: &Connection, log: &mut Log) -> Result<()>;
    fn fail(&mut self, error: StoreError);
    fn answer(self: Box<Self>);
}

struct Write<F, T> {
    work: F,
    outcome: Option<Result<T>>,
    reply: oneshot::Sender<Result<T>>,
}

impl<F: Fn(&Connection, &mut Log) -> Result<T> + Send, T: Send> Job for Write<F, T> {
    fn run(&mut self, db: &Connection, log: &mut Log) -> Result<()> {
        match self.outcome.insert((self.work)(db, log)) {
            Ok(_) | Err(StoreError::Conflict | StoreError::Gone) => Ok(()),
            Err(error) => Err(error.clone()),
        }
    }

    fn fail(&mut self, error: StoreError) {
        self.outcome = Some(Err(error));
    }

    fn answer(self: Box<Self>) {
        if let Some(outcome) = self.outcome {
            let _ = self.reply.send(outcome);
        }
    }
}

type Jobs = Vec<Box<dyn Job>>;

enum Message {
    /// The jobs go back to their batcher, which answers them.
    Commit(Jobs, oneshot::Sender<Jobs>),
    Stop(oneshot::Sender<()>),
}

pub struct Writer {
    batchers: Batchers<Box<dyn Job>>,
    /// Holds at most one group for each batcher.
    messages: mpsc::UnboundedSender<Message>,
}

impl Writer {
    pub fn start(connections: Arc<Connections>, lock: Option<Lock>) -> io::Result<Self> {
        let (messages, inbox) = mpsc::unbounded_channel();
        thread::Builder::new()
            .name("sqlite-writer".into())
            .spawn(move || {
                let stopped = serve(&connections, inbox);
                connections.close();
                drop(lock);
                drop(stopped);
            })?;
        let to_thread = messages.clone();
        let batchers = Batchers::new(move |jobs| {
            let (back, done) = oneshot::channel();
            let _ = to_thread.send(Message::Commit(jobs, back));
            done.map(|jobs| jobs.into_iter().flatten().for_each(Job::answer))
                .boxed()
        });
        Ok(Self { batchers, messages })
    }

    /// Answers once the work is committed. With `Conflict` or `Gone` it must leave nothing written.
    pub async fn write<T: Send + 'static>(
        &self,
        work: impl Fn(&Connection, &mut Log) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        self.batchers.push(Box::new(Write {
            work,
            outcome: None,
            reply,
        }))?;
        answer.await.map_err(|_| StoreError::closed())?
    }

    pub async fn close(&self) {
        self.batchers.close().await;
        let (stopped, wait) = oneshot::channel();
        let _ = self.messages.send(Message::Stop(stopped));
        let _ = wait.await;
    }
}

/// Commits until it is told to stop, and returns what `close` waits on.
fn serve(
    connections: &Connections,
    mut inbox: mpsc::UnboundedReceiver<Message>,
) -> Option<oneshot::Sender<()>> {
    let (mut messages, mut jobs, mut batchers) = (Vec::new(), Jobs::new(), Vec::new());
    let (mut log, mut stop) = (None, None);
    while stop.is_none() && inbox.blocking_recv_many(&mut messages, 64) > 0 {
        for message in messages.drain(..) {
            match message {
                Message::Commit(mut group, back) => {
                    let size = group.len();
                    jobs.append(&mut group);
                    batchers.push((size, group, back));
                }
                Message::Stop(stopped) => stop = Some(stopped),
            }
        }
        if !jobs.is_empty() {
            commit(connections, &mut log, &mut jobs);
        }
        for (size, mut group, back) in batchers.drain(..) {
            group.extend(jobs.drain(..size));
            let _ = back.send(group);
        }
    }
    stop
}

/// Commits the jobs together, or else in halves, so that a bad one fails alone.
fn commit(connections: &Connections, log: &mut Option<Log>, jobs: &mut [Box<dyn Job>]) {
    let mut begun = false;
    let outcome = connections.write(|db| {
        begun = true;
        let mut ahead = log.take().map_or_else(|| Log::load(db), Ok)?;
        for job in jobs.iter_mut() {
            job.run(db, &mut ahead)?;
        }
        if ahead.needs_settling() {
            ahead.settle(db)?;
        }
        Ok(ahead)
    });
    match outcome {
        Ok(committed) => *log = Some(committed),
        Err(_) if begun && jobs.len() > 1 => {
            let (first, second) = jobs.split_at_mut(jobs.len() / 2);
            commit(connections, log, first);
            commit(connections, log, second);
        }
        Err(error) => jobs.iter_mut().for_each(|job| job.fail(error.clone())),
    }
}
