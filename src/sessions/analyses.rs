//! Analyses of a game's positions, which deepen for as long as somebody looks at them.
//!
//! They are never stored. Each server works them out for its own readers.

use std::any::Any;
use std::mem::replace;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::keys::Browser;
use super::presence::Streams;
use super::shared::Shared;
use crate::jobs::{Deepening, JobError, Outdated};
use crate::limits::Client;

const REQUEST_LOOKS_FOR: Duration = Duration::from_secs(15);
/// Beyond this many, the oldest that no stream shows is forgotten.
const MOST_KEPT: usize = 64;
const RETRY_AFTER: Duration = Duration::from_secs(1);

pub struct Analyses {
    shared: Arc<Shared>,
    streams: Arc<Streams>,
    /// By their keys, oldest first.
    slots: Mutex<Vec<(u64, Arc<Mutex<Slot>>)>>,
}

struct Slot {
    latest: Arc<dyn Any + Send + Sync>,
    is_running: bool,
    /// Whoever looked last pays.
    client: Client,
    /// Each [`Look`] holds a clone.
    looks: Arc<()>,
    /// The time of the last request of each browser whose script tells where it goes, and of the rest.
    requests: Vec<(Option<Browser>, Instant)>,
}

impl Slot {
    fn has_stream(&self) -> bool {
        Arc::strong_count(&self.looks) > 1
    }

    fn is_looked_at(&self) -> bool {
        let is_recent = |(_, at): &(_, Instant)| at.elapsed() < REQUEST_LOOKS_FOR;
        self.has_stream() || self.requests.iter().any(is_recent)
    }
}

/// Counts as looking until it is dropped.
pub struct Look {
    _counted: Arc<()>,
    pub is_finished: bool,
}

pub enum Looker {
    Stream(Client),
    /// A request that names its browser ends that browser's look at any other position.
    Request(Client, Option<Browser>),
}

impl Analyses {
    pub(super) fn new(shared: Arc<Shared>, streams: Arc<Streams>) -> Analyses {
        Analyses {
            shared,
            streams,
            slots: Mutex::default(),
        }
    }

    /// What has been found so far.
    pub fn get<A: Deepening>(&self, key: u64) -> Option<Arc<A>> {
        let slots = self.slots.lock();
        let (_, slot) = slots.iter().find(|(known, _)| *known == key)?;
        slot.lock().latest.clone().downcast().ok()
    }

    /// Gets the analysis going, from `start` if it is a new one.
    pub fn look<A: Deepening>(&self, key: u64, looker: Looker, start: impl FnOnce() -> A) -> Look {
        let shared_slot = self.find_or_add(key, start);
        let (client, request) = match looker {
            Looker::Stream(client) => (client, None),
            Looker::Request(client, browser) => (client, Some((browser, Instant::now()))),
        };
        if let Some((browser, _)) = &request {
            let slots = self.slots.lock();
            for (_, slot) in slots.iter().filter(|it| browser.is_some() || it.0 == key) {
                (slot.lock().requests)
                    .retain(|(other, at)| other != browser && at.elapsed() < REQUEST_LOOKS_FOR);
            }
        }
        let mut slot = shared_slot.lock();
        slot.client = client;
        slot.requests.extend(request);
        if !replace(&mut slot.is_running, true) {
            let (shared, streams) = (self.shared.clone(), self.streams.clone());
            tokio::spawn(deepen::<A>(shared_slot.clone(), shared, streams));
        }
        Look {
            _counted: slot.looks.clone(),
            is_finished: slot.latest.downcast_ref().is_some_and(A::is_finished),
        }
    }

    fn find_or_add<A: Deepening>(&self, key: u64, start: impl FnOnce() -> A) -> Arc<Mutex<Slot>> {
        let mut slots = self.slots.lock();
        if let Some((_, slot)) = slots.iter().find(|(known, _)| *known == key) {
            return slot.clone();
        }
        while slots.len() >= MOST_KEPT
            && let Some(oldest) = slots.iter().position(|it| !it.1.lock().has_stream())
        {
            slots.remove(oldest).1.lock().requests.clear();
        }
        let slot = Arc::new(Mutex::new(Slot {
            latest: Arc::new(start()),
            is_running: false,
            client: Client::default(),
            looks: Arc::default(),
            requests: Vec::new(),
        }));
        slots.push((key, slot.clone()));
        slot
    }

    /// Ends the looks of all requests so far. Streams end their own.
    pub fn stop(&self) {
        let slots = self.slots.lock();
        slots.iter().for_each(|it| it.1.lock().requests.clear());
    }
}

async fn deepen<A: Deepening>(slot: Arc<Mutex<Slot>>, shared: Arc<Shared>, streams: Arc<Streams>) {
    while let Some((analysis, client)) = next_step::<A>(&slot) {
        let watched = slot.clone();
        let outdated: Outdated = Box::new(move || !watched.lock().is_looked_at());
        match analysis.deepen(&shared.pools, client, outdated).await {
            Ok(deeper) => {
                slot.lock().latest = Arc::new(deeper);
                streams.broadcast.notify();
            }
            // It stays marked as running, so that nobody starts it again.
            Err(JobError::Panicked) => return,
            Err(JobError::Busy | JobError::Limit(_)) => tokio::time::sleep(RETRY_AFTER).await,
        }
    }
}

/// Under one lock, so that whoever looks next either is seen or finds it stopped.
fn next_step<A: Deepening>(slot: &Mutex<Slot>) -> Option<(Arc<A>, Client)> {
    let mut slot = slot.lock();
    let latest = slot.latest.clone().downcast::<A>().ok();
    let wanted = latest.filter(|it| !it.is_finished() && slot.is_looked_at());
    slot.is_running = wanted.is_some();
    Some((wanted?, slot.client.clone()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_counts_as_looking_for_fifteen_seconds() {
        let asked_ago = |seconds| Slot {
            latest: Arc::new(()),
            is_running: false,
            client: Client::default(),
            looks: Arc::default(),
            requests: vec![(None, Instant::now() - Duration::from_secs(seconds))],
        };
        assert!(asked_ago(5).is_looked_at() && !asked_ago(15).is_looked_at());
    }
}
