//! What a game's last renderings showed, so that a page can be sent only what has changed since.

use std::sync::Arc;

use parking_lot::Mutex;

/// A request names what its page had when it left, and friends may have clicked since.
const MOST_FOR_ONE_VIEWER: usize = 8;
const MOST: usize = 32;

/// A rendering, as hashes.
pub struct Snapshot {
    /// The hash of all of it.
    pub digest: u64,
    pub cache_key: u64,
    pub cells: Vec<u32>,
    pub parts: Vec<u64>,
}

/// The oldest comes first. Each has its digest and cache key beside it, so that a search reads no other memory.
#[derive(Default)]
pub struct Snapshots(Mutex<Vec<(u64, u64, Arc<Snapshot>)>>);

impl Snapshots {
    pub fn find(&self, digest: u64) -> Option<Arc<Snapshot>> {
        Some(self.0.lock().iter().rfind(|it| it.0 == digest)?.2.clone())
    }

    pub fn keep(&self, snapshot: Snapshot) {
        let mut kept = self.0.lock();
        kept.retain(|it| it.0 != snapshot.digest);
        let mut own = (0..kept.len()).filter(|&at| kept[at].1 == snapshot.cache_key);
        let outdated = own.nth_back(MOST_FOR_ONE_VIEWER - 1);
        if let Some(oldest) = outdated.or((kept.len() == MOST).then_some(0)) {
            kept.remove(oldest);
        }
        kept.push((snapshot.digest, snapshot.cache_key, Arc::new(snapshot)));
    }
}
