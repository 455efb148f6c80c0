//! Gathers writes into groups, in one lane for each runtime.
//!
//! Waking a task from another thread costs a system call. So a lane lives on the runtime of its
//! callers: a group crosses threads once each way, and its members are woken from close by.

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use parking_lot::RwLock;
use tokio::runtime::{self, Handle};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use super::{Result, StoreError};

const MOST_WAITING: usize = 8192;
const LARGEST_GROUP: usize = 512;

/// Commits a group and answers its members.
type Commit<T> = Arc<dyn Fn(Vec<T>) -> BoxFuture<'static, ()> + Send + Sync>;

struct Lane<T> {
    queue: mpsc::Sender<T>,
    task: JoinHandle<()>,
}

pub struct Lanes<T> {
    /// `None` once closed.
    lanes: RwLock<Option<HashMap<runtime::Id, Lane<T>>>>,
    commit: Commit<T>,
}

impl<T: Send + 'static> Lanes<T> {
    pub fn new(commit: impl Fn(Vec<T>) -> BoxFuture<'static, ()> + Send + Sync + 'static) -> Self {
        Self {
            lanes: RwLock::new(Some(HashMap::new())),
            commit: Arc::new(commit),
        }
    }

    pub fn push(&self, write: T) -> Result<()> {
        let runtime = Handle::current().id();
        if let Some(lane) = self.lanes.read().as_ref().and_then(|all| all.get(&runtime)) {
            return lane.push(write);
        }
        let mut lanes = self.lanes.write();
        let lanes = lanes.as_mut().ok_or_else(StoreError::closed)?;
        lanes.retain(|_, lane| !lane.queue.is_closed());
        let start = || Lane::start(self.commit.clone());
        lanes.entry(runtime).or_insert_with(start).push(write)
    }

    /// Refuses new writes, and waits for those that were taken.
    pub async fn close(&self) {
        let lanes = self.lanes.write().take().unwrap_or_default();
        for Lane { queue, task } in lanes.into_values() {
            drop(queue);
            // An error means that the lane's runtime has ended, and its callers with it.
            let _ = task.await;
        }
    }
}

impl<T: Send + 'static> Lane<T> {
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
