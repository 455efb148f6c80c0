//! Gathers writes into groups, in one batcher for each runtime.
//!
//! Waking a task from another thread costs a system call. So a batcher lives on the runtime of its
//! callers: a group crosses threads once each way, and its members are woken from close by.

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use parking_lot::RwLock;
use tokio::runtime::{self, Handle};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use super::error::{Result, StoreError};

const MOST_WAITING: usize = 8192;
const LARGEST_GROUP: usize = 512;

/// Commits a group and answers its members.
type Commit<T> = Arc<dyn Fn(Vec<T>) -> BoxFuture<'static, ()> + Send + Sync>;

struct Batcher<T> {
    queue: mpsc::Sender<T>,
    task: JoinHandle<()>,
}

pub struct Batchers<T> {
    /// `None` once closed.
    batchers: RwLock<Option<HashMap<runtime::Id, Batcher<T>>>>,
    commit: Commit<T>,
}

impl<T: Send + 'static> Batchers<T> {
    pub fn new(commit: impl Fn(Vec<T>) -> BoxFuture<'static, ()> + Send + Sync + 'static) -> Self {
        Self {
            batchers: RwLock::new(Some(HashMap::new())),
            commit: Arc::new(commit),
        }
    }

    pub fn push(&self, write: T) -> Result<()> {
        let runtime = Handle::current().id();
        if let Some(batcher) = self
            .batchers
            .read()
            .as_ref()
            .and_then(|all| all.get(&runtime))
        {
            return batcher.push(write);
        }
        let mut batchers = self.batchers.write();
        let batchers = batchers.as_mut().ok_or_else(StoreError::closed)?;
        batchers.retain(|_, batcher| !batcher.queue.is_closed());
        let start = || Batcher::start(self.commit.clone());
        batchers.entry(runtime).or_insert_with(start).push(write)
    }

    /// Refuses new writes, and waits for those that were taken.
    pub async fn close(&self) {
        let batchers = self.batchers.write().take().unwrap_or_default();
        for Batcher { queue, task } in batchers.into_values() {
            drop(queue);
            // An error means that the batcher's runtime has ended, and its callers with it.
            let _ = task.await;
        }
    }
}

impl<T: Send + 'static> Batcher<T> {
    fn start(commit: Commit<T>) -> Self {
        let (queue, mut waiting) = mpsc::channel(MOST_WAITING);
        let task = tokio::spawn(async move {
            while let Some(first) = waiting.recv().await {
                // Lets the requests that have already arrived join the group.
                tokio::task::yield_now().await;
                let mut group = vec![first];
                if !waiting.is_empty() {
                    waiting.recv_many(&mut group, LARGEST_GROUP - 1).await;
                }
                commit(group).await;
            }
        });
        Self { queue, task }
    }

    fn push(&self, write: T) -> Result<()> {
        self.queue.try_send(write).map_err(|_| StoreError::busy())
    }
}
