//! The time of day, and this server's reading of the stored uptime.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::games::{Millis, Now};
use crate::store::{LONGEST_BEAT, Store, StoreError, millis, now};

const LONG_AGO: Duration = Duration::from_secs(5);

pub struct Uptime {
    /// What the last heartbeat read, and when.
    last: Mutex<(Millis, Instant)>,
    resumed: AtomicBool,
}

impl Uptime {
    pub async fn start(store: &dyn Store) -> Result<Uptime, StoreError> {
        let last = Mutex::new(match store.beat().await {
            Ok(reading) => (reading, Instant::now()),
            // Games can still be shown, so the server starts in the middle of an outage.
            Err(error) => {
                tracing::error!(%error, "no move can be stored yet");
                let now = Instant::now();
                (
                    store.uptime().await?,
                    now.checked_sub(LONG_AGO).unwrap_or(now),
                )
            }
        });
        Ok(Uptime {
            last,
            resumed: AtomicBool::new(false),
        })
    }

    pub async fn beat(&self, store: &dyn Store) -> Result<(), StoreError> {
        let reading = store.beat().await?;
        let (_, before) = std::mem::replace(&mut *self.last.lock(), (reading, Instant::now()));
        self.resumed
            .fetch_or(before.elapsed() > LONGEST_BEAT, Relaxed);
        Ok(())
    }

    /// Whether an outage has ended since this was last asked.
    pub fn take_resumed(&self) -> bool {
        self.resumed.swap(false, Relaxed)
    }

    pub fn silence(&self) -> Duration {
        self.last.lock().1.elapsed()
    }

    /// Good for showing. In an outage the uptime stands still at the last heartbeat.
    pub fn now(&self) -> Now {
        let (reading, at) = *self.last.lock();
        let since = Some(at.elapsed()).filter(|&since| since <= LONGEST_BEAT);
        Now {
            wall: now(),
            uptime: reading + millis(since.unwrap_or_default()),
            ..Now::default()
        }
    }

    /// Good for judging: after a silence, only the store knows how much of it counts.
    pub async fn exact(&self, store: &dyn Store) -> Result<Now, StoreError> {
        if self.silence() > LONGEST_BEAT {
            self.beat(store).await?;
        }
        Ok(self.now())
    }
}
