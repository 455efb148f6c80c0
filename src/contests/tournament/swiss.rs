//! Swiss pairing, as a matching whose costs put the rules in their order.

use std::cmp::Reverse;

use super::matching::cheapest_pairs;
use super::standings::{Standing, Turn};
use crate::games::xiangqi::Side;

/// A colour that does not alternate costs 1, or 2 if it also unbalances. Each of these outweighs all below it.
const FOR_SCORE_GAP: usize = 1 << 10;
const FOR_BYE_ABOVE_LAST: usize = 1 << 21;
const FOR_FORBIDDEN_COLOUR: usize = 1 << 26;

struct Candidate {
    entrant: usize,
    halves: usize,
    met: Vec<usize>,
    has_had_bye: bool,
    /// Of being given Red, and Black.
    colour_costs: [usize; 2],
}

impl Candidate {
    fn of(standing: &Standing) -> Candidate {
        let (met, sides): (Vec<usize>, Vec<Side>) = standing.opponents().unzip();
        Candidate {
            entrant: standing.entrant,
            halves: standing.points.0 / 2,
            met,
            has_had_bye: standing
                .turns
                .iter()
                .any(|turn| matches!(turn, Turn::Bye(_))),
            colour_costs: Side::BOTH.map(|side| colour_cost(&sides, side)),
        }
    }
}

fn colour_cost(had: &[Side], next: Side) -> usize {
    let alike = had.iter().filter(|&&side| side == next).count();
    let lead = alike.saturating_sub(had.len() - alike);
    match lead >= 2 || had.ends_with(&[next, next]) {
        true => FOR_FORBIDDEN_COLOUR,
        false => lead + usize::from(had.ends_with(&[next])),
    }
}

/// Red and Black for each board, the leaders' first. One who is left out has the bye. The order of
/// `present` settles what the rules leave open.
pub fn pair(present: &[&Standing]) -> Option<Vec<[usize; 2]>> {
    let players = Vec::from_iter(present.iter().map(|it| Candidate::of(it)));
    let lowest = players.iter().map(|it| it.halves).min()?;
    let colours =
        |red: usize, black: usize| players[red].colour_costs[0] + players[black].colour_costs[1];
    // With an odd number, the bye is one more to be paired with.
    let count = players.len().next_multiple_of(2);
    let pair_all = |most_for_colours: usize| {
        let pairs = cheapest_pairs(count, |one, other| {
            let (first, Some(second)) = (&players[one], players.get(other)) else {
                return (!players[one].has_had_bye)
                    .then(|| (players[one].halves - lowest) * FOR_BYE_ABOVE_LAST);
            };
            let for_colours = colours(one, other).min(colours(other, one));
            let is_allowed =
                for_colours <= most_for_colours && !first.met.contains(&second.entrant);
            is_allowed
                .then(|| first.halves.abs_diff(second.halves).pow(2) * FOR_SCORE_GAP + for_colours)
        });
        (2 * pairs.len() == count).then_some(pairs)
    };
    let mut pairs = pair_all(FOR_FORBIDDEN_COLOUR - 1).or_else(|| pair_all(usize::MAX))?;
    pairs.retain(|&[_, other]| other < players.len());
    pairs.sort_by_key(|pair| Reverse(pair.map(|it| players[it].halves).iter().sum::<usize>()));
    let coloured =
        pairs.into_iter().map(
            |[one, other]| match colours(one, other) <= colours(other, one) {
                true => [one, other],
                false => [other, one],
            },
        );
    Some(
        coloured
            .map(|pair| pair.map(|it| players[it].entrant))
            .collect(),
    )
}
