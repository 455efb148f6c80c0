//! The cheapest way to pair as many as can be paired.

use mwmatching::{Matching, SENTINEL};

/// The crate adds weights up in 32 bits.
pub const MOST_COST: usize = 1 << 28;

/// Takes the cost of each pair of `0..count`, lower number first, unless the two may not be paired.
pub fn cheapest_pairs(
    count: usize,
    cost: impl Fn(usize, usize) -> Option<usize>,
) -> Vec<[usize; 2]> {
    let pairs = (0..count).flat_map(|one| (one + 1..count).map(move |other| (one, other)));
    let edges = pairs.filter_map(|(one, other)| {
        Some((
            one,
            other,
            MOST_COST.saturating_sub(cost(one, other)?) as i32,
        ))
    });
    let mates = Matching::new(edges.collect()).max_cardinality().solve();
    let pairs = mates
        .into_iter()
        .enumerate()
        .filter(|&(one, other)| one < other && other != SENTINEL);
    pairs.map(Into::into).collect()
}
