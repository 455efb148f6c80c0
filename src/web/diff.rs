//! Makes a fragment into an update, by leaving out the cells and parts that the page has already.
//!
//! What a template puts in neither is sent every time. Clock readings must stay there, since two
//! renderings of one moment must have one digest.

use std::cell::RefCell;
use std::fmt::Display;
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use askama::filters::Safe;
use rustc_hash::FxBuildHasher;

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
        let new = Vec::from_iter(cells.map(|cell| hash(cell) as u32));
        let old = self.base.as_ref().map_or(&[][..], |base| &base.cells);
        let changed = (0..new.len()).filter(|&place| old.get(place) != new.get(place));
        let changed = changed.collect();
        self.cells.replace(new);
        changed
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
    let hash = hash(&html);
    diff.parts.borrow_mut().push(hash);
    if diff
        .base
        .as_ref()
        .is_some_and(|it| it.parts.contains(&hash))
        && let Some(((id_end, _), end_tag)) = html.match_indices('"').nth(1).zip(html.rfind("</"))
    {
        html.replace_range(id_end + 1..end_tag, " data-kept>");
    }
    Ok(Safe(html))
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
