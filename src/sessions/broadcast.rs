//! Waking a game's streams, and the renderings that they share.

use std::time::{Duration, Instant};

use bytes::Bytes;
use parking_lot::Mutex;
use tokio::sync::watch;

/// A rendering holds clock readings, so a newcomer cannot be given an old one.
const RENDERING_LIFETIME: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Broadcast {
    status: watch::Sender<Status>,
    renderings: Mutex<Vec<Rendering>>,
}

#[derive(Clone, Copy, Default)]
struct Status {
    revision: u64,
    closed: bool,
}

struct Rendering {
    cache_key: u64,
    revision: u64,
    at: Instant,
    bytes: Bytes,
}

impl Broadcast {
    pub(super) fn notify(&self) {
        self.status.send_modify(|status| status.revision += 1);
    }

    pub(super) fn ping(&self) {
        self.status.send_modify(|_| {});
    }

    pub(super) fn close(&self) {
        self.status.send_modify(|status| status.closed = true);
    }

    pub fn subscribe(&self) -> Subscription {
        Subscription {
            status: self.status.subscribe(),
            seen: None,
        }
    }

    /// Renders the game, unless a stream with the same key has just done so.
    pub fn render_once<E>(
        &self,
        cache_key: u64,
        render: impl FnOnce() -> Result<Bytes, E>,
    ) -> Result<Bytes, E> {
        let mut renderings = self.renderings.lock();
        let revision = self.status.borrow().revision;
        renderings.retain(|it| it.revision == revision && it.at.elapsed() < RENDERING_LIFETIME);
        if let Some(cached) = renderings.iter().find(|it| it.cache_key == cache_key) {
            return Ok(cached.bytes.clone());
        }
        let bytes = render()?;
        renderings.push(Rendering {
            cache_key,
            revision,
            at: Instant::now(),
            bytes: bytes.clone(),
        });
        Ok(bytes)
    }

    pub(super) fn drop_renderings(&self) {
        *self.renderings.lock() = Vec::new();
    }
}

pub enum Signal {
    Changed,
    /// It is only time to show that the stream is alive.
    Ping,
}

pub struct Subscription {
    status: watch::Receiver<Status>,
    seen: Option<u64>,
}

impl Subscription {
    /// Waits, except the first time. Gives nothing when the stream must end.
    pub async fn next(&mut self) -> Option<Signal> {
        if self.seen.is_some() {
            self.status.changed().await.ok()?;
        }
        let Status { revision, closed } = *self.status.borrow_and_update();
        let is_new = self.seen.replace(revision) != Some(revision);
        (!closed).then_some(if is_new {
            Signal::Changed
        } else {
            Signal::Ping
        })
    }
}
