//! Waking a game's streams, and the renderings that they share.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use bytes::Bytes;
use parking_lot::Mutex;
use tokio::sync::watch;

use super::senders::Senders;
use super::snapshots::Snapshots;

/// A rendering holds clock readings, so a newcomer cannot be given an old one.
const RENDERING_LIFETIME: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Broadcast {
    status: watch::Sender<Status>,
    renderings: Mutex<Vec<Cached>>,
    pub snapshots: Snapshots,
    pub senders: Senders,
}

#[derive(Clone, Copy, Default)]
struct Status {
    revision: u64,
    closed: bool,
}

/// An event, ready for every stream that needs the same.
#[derive(Default)]
pub struct Rendering {
    pub bytes: Bytes,
    /// Made by the first stream that is compressed.
    pub deflated: OnceLock<Bytes>,
    pub digest: u64,
}

struct Cached {
    cache_key: CacheKey,
    revision: u64,
    at: Instant,
    rendering: Arc<Rendering>,
}

/// The viewer's key, and the digest of what the stream sent last, if it sends only changes.
type CacheKey = (u64, Option<u64>);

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

    pub fn revision(&self) -> u64 {
        self.status.borrow().revision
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
        cache_key: CacheKey,
        render: impl FnOnce() -> Result<Rendering, E>,
    ) -> Result<Arc<Rendering>, E> {
        let mut renderings = self.renderings.lock();
        let revision = self.revision();
        renderings.retain(|it| it.revision == revision && it.at.elapsed() < RENDERING_LIFETIME);
        if let Some(cached) = renderings.iter().find(|it| it.cache_key == cache_key) {
            return Ok(cached.rendering.clone());
        }
        let rendering = Arc::new(render()?);
        renderings.push(Cached {
            cache_key,
            revision,
            at: Instant::now(),
            rendering: rendering.clone(),
        });
        Ok(rendering)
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
    /// Passes over the changes up to that revision.
    pub fn skip_to(&mut self, revision: u64) {
        self.seen = Some(revision);
        let status = *self.status.borrow_and_update();
        if status.revision != revision || status.closed {
            self.status.mark_changed();
        }
    }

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
