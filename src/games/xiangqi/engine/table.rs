//! What earlier searching found out about positions, in a table of fixed size.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::super::{Move, Point};

const NO_POINT: u8 = u8::MAX;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
    /// The score hung on the moves that led to the position, so only the move is of use.
    Unknown,
}

impl Bound {
    /// What a search between `alpha` and `beta` has shown by returning `score`.
    pub fn of(score: i32, alpha: i32, beta: i32) -> Bound {
        if score >= beta {
            Bound::AtLeast
        } else if score <= alpha {
            Bound::AtMost
        } else {
            Bound::Exact
        }
    }

    /// Whether this bound at `score` says on which side of `limit` the true score lies.
    pub fn settles(self, score: i32, limit: i32) -> bool {
        self == Bound::Exact
            || self
                == if score >= limit {
                    Bound::AtLeast
                } else {
                    Bound::AtMost
                }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub best: Option<Move>,
    pub score: i16,
    pub evaluation: i16,
    pub depth: u8,
    pub bound: Bound,
}

impl Entry {
    pub fn settles(&self, limit: i32) -> bool {
        self.bound.settles(self.score.into(), limit)
    }
}

/// An entry in one word, and in the other its position's check, the number of the search that wrote
/// it, and the first word again by exclusive or. So a slot that two threads have half written each is all but sure to be passed over.
#[derive(Default)]
struct Slot([AtomicU64; 2]);

impl Entry {
    fn packed(self) -> u64 {
        let [from, to] = self.best.map_or([NO_POINT; 2], |mv| [mv.from.0, mv.to.0]);
        let ([a, b], [c, d]) = (self.score.to_le_bytes(), self.evaluation.to_le_bytes());
        u64::from_le_bytes([from, to, a, b, c, d, self.depth, self.bound as u8])
    }

    #[inline]
    fn unpacked(word: u64) -> Entry {
        let [from, to, a, b, c, d, depth, bound] = word.to_le_bytes();
        Entry {
            best: (from != NO_POINT).then_some(Move {
                from: Point(from),
                to: Point(to),
            }),
            score: i16::from_le_bytes([a, b]),
            evaluation: i16::from_le_bytes([c, d]),
            depth,
            bound: [Bound::Exact, Bound::AtLeast, Bound::AtMost, Bound::Unknown]
                [usize::from(bound & 3)],
        }
    }
}

impl Slot {
    /// The check, the search and the entry.
    #[inline]
    fn read(&self) -> (u64, u16, Entry) {
        let [word, label] = self.0.each_ref().map(|it| it.load(Relaxed));
        let label = label ^ word;
        (label >> 16, label as u16, Entry::unpacked(word))
    }
}

/// All threads of a search share it, with no lock.
pub struct Table {
    slots: Vec<Slot>,
    /// One less than the number of slots in use, which is a power of two.
    mask: usize,
    search: u16,
    /// Slots from searches before this one count as vacant, so forgetting takes no time.
    oldest: u16,
}

impl Table {
    /// The largest that fits in so many MiB. It is `None` if the memory cannot be had.
    pub fn new(mebibytes: usize) -> Option<Table> {
        let count = 1 << ((mebibytes.max(1) << 20) / size_of::<Slot>()).ilog2();
        let mut slots = Vec::new();
        slots.try_reserve_exact(count).ok()?;
        slots.resize_with(count, Slot::default);
        Some(Table {
            slots,
            mask: count - 1,
            search: 0,
            oldest: 1,
        })
    }

    /// A search of few nodes uses only as much of the table as it needs, which stays in the cache.
    pub fn begin_search(&mut self, remember: bool, nodes: u64) {
        self.mask =
            (nodes.saturating_mul(4).min(self.slots.len() as u64) as usize).next_power_of_two() - 1;
        if self.search == u16::MAX {
            self.slots.fill_with(Slot::default);
            (self.search, self.oldest) = (0, 1);
        }
        self.search += 1;
        if !remember {
            self.oldest = self.search;
        }
    }

    /// Goes on with the last search, whose deep entries thus stay the last to be replaced.
    pub fn resume_search(&mut self) {
        (self.mask, self.search) = (self.slots.len() - 1, self.search.max(self.oldest));
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let (check, search, entry) = self.slots[key as usize & self.mask].read();
        (check == key >> 16 && search >= self.oldest).then_some(entry)
    }

    /// Keeps the entry unless this search has put a much deeper one in its slot.
    #[inline]
    pub fn put(&self, key: u64, mut entry: Entry) {
        entry.best = entry.best.or_else(|| self.get(key)?.best);
        let slot = &self.slots[key as usize & self.mask];
        let (_, search, old) = slot.read();
        if search != self.search || entry.bound == Bound::Exact || entry.depth + 3 >= old.depth {
            let (word, label) = (entry.packed(), key >> 16 << 16 | u64::from(self.search));
            slot.0[0].store(word, Relaxed);
            slot.0[1].store(label ^ word, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_forgotten_stays_so_when_the_count_of_searches_wraps() {
        let mut table = Table::new(1).unwrap();
        let entry = Entry {
            best: "h2e2".parse().ok(),
            score: -300,
            evaluation: -7,
            depth: 9,
            bound: Bound::AtMost,
        };
        table.begin_search(false, 100);
        table.put(7, entry);
        table.begin_search(true, 100);
        assert_eq!(table.get(7), Some(entry));
        table.begin_search(false, 100);
        for _ in 0..=u16::MAX {
            assert!(table.get(7).is_none());
            table.begin_search(true, 100);
        }
    }
}
