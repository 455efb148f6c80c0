//! The command `go`: what to search, and for how long.

use crate::games::xiangqi::{
    Side,
    engine::{self, Limits},
};

/// A mate that has not shown this many plies beyond its length is given up.
const PLIES_PAST_A_MATE: i32 = 10;

/// With no limit at all, the search goes on until `stop`.
pub struct Go {
    pub limits: Limits,
    pub move_ms: Option<i64>,
    /// The search ends with a mate in so many moves.
    pub mate: Option<i32>,
    pub search_moves: Option<Vec<String>>,
    /// No move may be given before `stop`, even if the search ends.
    pub infinite: bool,
    /// The same until `ponderhit`, from which the time counts.
    pub ponder: bool,
    /// By side, the time left and the increment.
    clocks: [Option<(i64, i64)>; 2],
    /// UCCI names only the mover's, perhaps in seconds.
    own_clock: Option<(i64, i64)>,
    moves_to_go: Option<i64>,
}

impl Go {
    /// Words that are not known, and numbers that cannot be read, are passed over.
    pub fn parse(words: &[&str]) -> Go {
        let number = |name: &str| {
            words.windows(2).find(|pair| pair[0] == name)?[1]
                .parse::<i64>()
                .ok()
        };
        let bounded = |name| number(name).map(|it| it.clamp(1, Limits::NONE.depth.into()) as i32);
        let clock = |left, increment| Some((number(left)?, number(increment).unwrap_or(0)));
        let is_move = |word: &&&str| word.contains(|c: char| c.is_ascii_digit());
        let listed = words
            .iter()
            .skip_while(|&&word| word != "searchmoves")
            .skip(1)
            .take_while(is_move);
        let mate = bounded("mate");
        let depth = bounded("depth").or(mate.map(|moves| 2 * moves + PLIES_PAST_A_MATE));
        Go {
            limits: Limits {
                depth: depth.unwrap_or(Limits::NONE.depth),
                nodes: number("nodes").map_or(Limits::NONE.nodes, |nodes| nodes.max(1) as u64),
            },
            move_ms: number("movetime"),
            mate,
            search_moves: Some(Vec::from_iter(listed.map(|&word| word.into())))
                .filter(|it| !it.is_empty()),
            infinite: words.contains(&"infinite"),
            ponder: words.contains(&"ponder"),
            clocks: [clock("wtime", "winc"), clock("btime", "binc")],
            own_clock: clock("time", "increment"),
            moves_to_go: number("movestogo").filter(|&moves| moves > 0),
        }
    }

    /// The time to take from the clock of `side`, if it has one. `unit_ms` is UCCI's unit of time.
    pub fn allotted_ms(&self, side: Side, unit_ms: i64) -> Option<i64> {
        let own = self
            .own_clock
            .map(|(left, more)| (left.saturating_mul(unit_ms), more.saturating_mul(unit_ms)));
        let (left_ms, increment_ms) = self.clocks[side.index()].or(own)?;
        Some(match self.moves_to_go {
            // The spare move's share is for the time that gets lost on the way.
            Some(moves) => (left_ms / moves.saturating_add(1))
                .saturating_add(increment_ms.max(0) / 2)
                .min(left_ms / 2),
            None => engine::allot(Some(left_ms), increment_ms),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_is_shared_among_the_moves_to_go() {
        let allotted = |words: &str, unit| {
            Go::parse(&Vec::from_iter(words.split(' '))).allotted_ms(Side::Black, unit)
        };
        assert_eq!(allotted("wtime 1 btime 60000 movestogo 9", 1), Some(6_000));
        assert_eq!(allotted("btime 1000 binc 5000 movestogo 1", 1), Some(500));
        assert_eq!(allotted("btime 41000", 1), Some(1_000));
        assert_eq!(allotted("time 41 opptime 5", 1_000), Some(1_000));
        assert_eq!(allotted("wtime 41000", 1), None);
    }
}
