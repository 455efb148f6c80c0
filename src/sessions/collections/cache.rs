//! The lists of the collections that are being looked at, within a bound on their size.

use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::store::GameId;

/// Counted as stored. A list takes about as much in memory.
const MOST_BYTES: usize = 128 << 20;

struct Cached {
    list: Arc<dyn Any + Send + Sync>,
    bytes: usize,
    used: Instant,
}

#[derive(Default)]
pub struct Cache(HashMap<GameId, Cached>);

impl Cache {
    pub fn get<List: Any + Send + Sync>(&mut self, id: GameId) -> Option<Arc<List>> {
        let cached = self.0.get_mut(&id)?;
        cached.used = Instant::now();
        cached.list.clone().downcast().ok()
    }

    /// Drops the lists that were used longest ago. Fails if those in use leave no room.
    pub fn make_room(&mut self, bytes: usize) -> bool {
        while !self.0.is_empty() && self.bytes() + bytes > MOST_BYTES {
            let unused = (self.0.iter()).filter(|(_, it)| Arc::strong_count(&it.list) == 1);
            let Some((&oldest, _)) = unused.min_by_key(|(_, it)| it.used) else {
                return false;
            };
            self.0.remove(&oldest);
        }
        true
    }

    pub fn insert(&mut self, id: GameId, list: Arc<dyn Any + Send + Sync>, bytes: usize) {
        let used = Instant::now();
        self.0.insert(id, Cached { list, bytes, used });
    }

    pub fn evict(&mut self, idle: Duration) {
        (self.0).retain(|_, it| it.used.elapsed() < idle || Arc::strong_count(&it.list) > 1);
    }

    fn bytes(&self) -> usize {
        self.0.values().map(|it| it.bytes).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_list_that_nobody_holds_makes_room() {
        let mut cache = Cache::default();
        let held = Arc::new('a');
        cache.insert(1, held.clone(), MOST_BYTES / 2);
        cache.insert(2, Arc::new('b'), MOST_BYTES / 2);
        assert!(cache.make_room(1));
        assert_eq!(
            (cache.get(1), cache.get::<char>(2)),
            (Some(held.clone()), None)
        );
        assert!(!cache.make_room(MOST_BYTES));
        drop(held);
        assert!(cache.make_room(MOST_BYTES));
    }
}
