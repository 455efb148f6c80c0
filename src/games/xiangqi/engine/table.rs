//! What earlier searching found out about positions, in a table of fixed size.

use super::super::Move;

/// At 16 bytes each, 16 MiB.
const SLOTS: usize = 1 << 20;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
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
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub best: Option<Move>,
    pub score: i16,
    pub evaluation: i16,
    pub depth: u8,
    pub bound: Bound,
}

impl Entry {
    /// Whether the stored bound says on which side of `limit` the true score lies.
    pub fn settles(&self, limit: i32) -> bool {
        let score = i32::from(self.score);
        self.bound == Bound::Exact
            || self.bound
                == if score >= limit {
                    Bound::AtLeast
                } else {
                    Bound::AtMost
                }
    }
}

#[derive(Clone, Copy)]
struct Slot {
    check: u32,
    /// The number of the search that wrote it.
    search: u16,
    entry: Entry,
}

const VACANT: Slot = Slot {
    check: 0,
    search: 0,
    entry: Entry {
        best: None,
        score: 0,
        evaluation: 0,
        depth: 0,
        bound: Bound::Unknown,
    },
};

pub struct Table {
    slots: Vec<Slot>,
    /// One less than the number of slots in use, which is a power of two.
    mask: usize,
    search: u16,
    /// Slots from searches before this one count as vacant, so forgetting takes no time.
    oldest: u16,
}

impl Table {
    pub fn new() -> Table {
        Table {
            slots: vec![VACANT; SLOTS],
            mask: SLOTS - 1,
            search: 0,
            oldest: 1,
        }
    }

    /// A search of few nodes uses only as much of the table as it needs, which stays in the cache.
    pub fn begin_search(&mut self, remember: bool, nodes: u64) {
        self.mask = (nodes.saturating_mul(4).min(SLOTS as u64) as usize).next_power_of_two() - 1;
        if self.search == u16::MAX {
            self.slots.fill(VACANT);
            (self.search, self.oldest) = (0, 1);
        }
        self.search += 1;
        if !remember {
            self.oldest = self.search;
        }
    }

    /// Goes on with the last search, whose deep entries thus stay the last to be replaced.
    pub fn resume_search(&mut self) {
        (self.mask, self.search) = (SLOTS - 1, self.search.max(self.oldest));
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let slot = &self.slots[key as usize & self.mask];
        (slot.check == (key >> 32) as u32 && slot.search >= self.oldest).then_some(slot.entry)
    }

    /// Keeps the entry unless this search has put a much deeper one in its slot.
    #[inline]
    pub fn put(&mut self, key: u64, mut entry: Entry) {
        entry.best = entry.best.or_else(|| self.get(key)?.best);
        let slot = &mut self.slots[key as usize & self.mask];
        if slot.search != self.search
            || entry.bound == Bound::Exact
            || entry.depth + 3 >= slot.entry.depth
        {
            *slot = Slot {
                check: (key >> 32) as u32,
                search: self.search,
                entry,
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_forgotten_stays_so_when_the_count_of_searches_wraps() {
        let mut table = Table::new();
        table.begin_search(false, 100);
        table.put(7, VACANT.entry);
        table.begin_search(true, 100);
        assert!(table.get(7).is_some());
        table.begin_search(false, 100);
        for _ in 0..=u16::MAX {
            assert!(table.get(7).is_none());
            table.begin_search(true, 100);
        }
    }
}
