//! Makes a fragment into an update, by leaving out the cells and parts that the page has already.
//!
//! What a template puts in neither is sent every time. Clock readings must stay there, since two
//! renderings of one moment must have one digest.

use std::cell::RefCell;
use std::fmt::Display;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use askama::filters::Safe;
use rustc_hash::FxHasher;

use crate::sessions::Snapshot;

pub struct Diff {
    /// What the page has. Without it the whole fragment is rendered.
    base: Option<Arc<Snapshot>>,
    cache_key: u64,
    moment: u64,
    cells: RefCell<Vec<u32>>,
    parts: RefCell<Vec<u64>>,
}

impl Diff {
    /// `moment` tells apart renderings that differ outside their cells and parts.
    pub fn new(base: Option<Arc<Snapshot>>, cache_key: u64, moment: impl Hash) -> Diff {
        Diff {
            base: base.filter(|base| base.cache_key == cache_key),
            cache_key,
            moment: hash(moment),
            cells: RefCell::default(),
            parts: RefCell::new(Vec::with_capacity(16)),
        }
    }

    pub fn base(&self) -> Option<u64> {
        self.base.as_ref().map(|base| base.digest)
    }

    /// Takes for each cell all that its markup depends on, and gives the places of those to render.
    pub fn changed_cells(&self, cells: impl Iterator<Item: Hash>) -> Vec<usize> {
        self.changed_keys(cells.map(|cell| hash(cell) as u32).collect())
    }

    /// The same for a board that has a cheaper way than hashing to a number for each cell's look.
    pub fn changed_keys(&self, new: Vec<u32>) -> Vec<usize> {
        let old = self.base.as_ref().map_or(&[][..], |base| &base.cells);
        let mut changed = Vec::new();
        // Most runs of cells are as they were, and compare at once.
        for start in (0..new.len()).step_by(32) {
            let run = start..new.len().min(start + 32);
            if old.get(run.clone()) != new.get(run.clone()) {
                changed.extend(run.filter(|&place| old.get(place) != new.get(place)));
            }
        }
        self.cells.replace(new);
        changed
    }

    /// Whether the page has the part that `content` stands for. A template can ask this itself,
    /// with the part's id and all that it depends on, to save rendering it.
    pub fn keeps(&self, content: impl Hash) -> bool {
        let hash = hash(content);
        self.parts.borrow_mut().push(hash);
        self.base
            .as_ref()
            .is_some_and(|it| it.parts.contains(&hash))
    }

    /// It is complete once every cell and part has been rendered.
    pub fn digest(&self) -> u64 {
        let content = (&*self.cells.borrow(), &*self.parts.borrow());
        // It is sent as a number, which has room for 63 bits.
        hash((self.cache_key, self.moment, content)) >> 1
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            digest: self.digest(),
            cache_key: self.cache_key,
            cells: self.cells.take(),
            parts: self.parts.take(),
        }
    }
}

/// The filter around one element whose first attribute is its `id`, and which holds no other part.
/// If the page has it already, it becomes `<tag id="…" data-kept></tag>`.
#[askama::filter_fn]
pub fn part(
    element: impl Display,
    _: &dyn askama::Values,
    diff: &Diff,
) -> askama::Result<Safe<String>> {
    let mut html = String::with_capacity(1024);
    std::fmt::write(&mut html, format_args!("{element}"))?;
    if diff.keeps(&html)
        && let Some(((id_end, _), end_tag)) = html.match_indices('"').nth(1).zip(html.rfind('<'))
    {
        html = [&html[..=id_end], " data-kept>", &html[end_tag..]].concat();
    }
    Ok(Safe(html))
}

#[inline]
pub fn hash(value: impl Hash) -> u64 {
    // `hash_one` would not be inlined, and is called for every cell.
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}
