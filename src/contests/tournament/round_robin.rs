//! Round-robin pairing: the circle method, and a matching when comings and goings have broken that.

use super::matching::cheapest_pairs;
use super::standings::Standing;

/// Red and Black for each board. `field` has all who take part, in an order that later ones only add to.
pub fn pair(field: &[&Standing], is_present: impl Fn(usize) -> bool) -> Option<Vec<[usize; 2]>> {
    let present = Vec::from_iter((0..field.len()).filter(|&it| is_present(field[it].entrant)));
    let mut open = Vec::new();
    for (index, &one) in present.iter().enumerate() {
        let mut met = Vec::from_iter(field[one].opponents().map(|(opponent, _)| opponent));
        met.sort_unstable();
        let others = present[index + 1..]
            .iter()
            .filter(|&&other| met.binary_search(&field[other].entrant).is_err());
        open.extend(others.map(|&other| [one, other]));
    }
    let first = open.iter().map(|&pair| round_of(pair, field.len())).min()?;
    let mut pairs = Vec::from_iter(
        open.iter()
            .copied()
            .filter(|&pair| round_of(pair, field.len()) == first),
    );
    if pairs.len() < present.len() / 2 {
        // Those who have played least are the last to sit out.
        let played = Vec::from_iter(field.iter().map(|it| it.opponents().count()));
        let cost = |one, other| {
            open.binary_search(&[one, other])
                .ok()
                .map(|_| played[one] + played[other])
        };
        pairs = cheapest_pairs(field.len(), cost);
    }
    // Whatever the size of the field, this gives each player as many Reds as Blacks, or one more of either.
    let coloured = pairs.into_iter().map(|[one, other]| {
        if (one + other) % 2 == 1 {
            [one, other]
        } else {
            [other, one]
        }
    });
    Some(
        coloured
            .map(|pair| pair.map(|it| field[it].entrant))
            .collect(),
    )
}

/// When the circle method has the two meet. In an even field, the last player stands outside the circle.
fn round_of([one, other]: [usize; 2], players: usize) -> usize {
    let circle = (players - 1) | 1;
    (one + if other == circle { one } else { other }) % circle
}
