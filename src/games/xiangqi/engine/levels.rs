//! The eight levels of play, and how long to think.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::super::{History, Move, Position, Role, Side};

/// The longest that any level thinks about a move.
const MAX_THINK_MS: i64 = 1800;
/// Kept on the clock for the work around each search.
const RESERVE_MS: i64 = 1000;

/// Even the best levels choose freely among opening moves that are nearly as good.
/// This is their blur at the first ply, and by how much it falls with each ply after.
const OPENING_BLUR: i32 = 60;
const OPENING_BLUR_STEP: i32 = 6;

/// Enough for any level to finish off an opponent who has next to nothing left to attack with.
const FINISHING_NODES: u64 = 30_000;

/// How strongly the computer plays, from 1 to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub struct Level(u8);

#[derive(Debug, thiserror::Error)]
#[error("no such level")]
pub struct NoSuchLevel;

impl Level {
    pub const TOP: Level = Level(8);

    pub const fn new(number: u8) -> Option<Level> {
        if matches!(number, 1..=8) {
            Some(Level(number))
        } else {
            None
        }
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    /// How this level goes about its next move.
    pub(super) fn manner(self, history: &History, rng: &mut dyn Rng) -> Manner {
        let (limits, blur, careless_share) = match self.0 {
            1 => (Limits::depth(1), 200, 0.35),
            2 => (Limits::depth(1), 130, 0.08),
            3 => (Limits::depth(2), 80, 0.0),
            4 => (Limits::depth(4), 35, 0.0),
            5 => (Limits::nodes(2_400), 20, 0.0),
            6 => (Limits::nodes(10_500), 10, 0.0),
            7 => (Limits::nodes(48_000), 0, 0.0),
            _ => (Limits::NONE, 0, 0.0),
        };
        if self <= Level(6) && is_finishing(history.position(), history.position().turn()) {
            return Manner::exact(history, Limits::nodes(FINISHING_NODES));
        }
        let plies = history.moves().len().min(100) as i32;
        let blur = blur.max(OPENING_BLUR - OPENING_BLUR_STEP * plies);
        let exact = Manner::exact(history, limits);
        Manner {
            blur,
            careless: rng.random_bool(careless_share),
            uses_network: exact.uses_network && self == Level::TOP,
            ..exact
        }
    }
}

/// Whether the opponent has no attackers left, or only pawns against something better.
fn is_finishing(position: &Position, side: Side) -> bool {
    let (ours, theirs) = (position.side(side), position.side(!side));
    let pieces = position.major_attackers();
    !pieces.intersects(theirs)
        && (pieces.intersects(ours) || !position.role(Role::Pawn).intersects(theirs))
}

impl From<Level> for u8 {
    fn from(level: Level) -> u8 {
        level.0
    }
}

impl TryFrom<u8> for Level {
    type Error = NoSuchLevel;

    fn try_from(number: u8) -> Result<Level, NoSuchLevel> {
        Level::new(number).ok_or(NoSuchLevel)
    }
}

/// Where a search ends, unless its time ends first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub depth: i32,
    pub nodes: u64,
}

impl Limits {
    pub const NONE: Limits = Limits {
        depth: 64,
        nodes: u64::MAX,
    };

    pub const fn depth(depth: i32) -> Limits {
        Limits {
            depth,
            ..Limits::NONE
        }
    }

    pub const fn nodes(nodes: u64) -> Limits {
        Limits {
            nodes,
            ..Limits::NONE
        }
    }
}

/// How far one search looks, and how it errs.
pub struct Manner {
    pub limits: Limits,
    /// How many of the best lines are wanted.
    pub lines: usize,
    /// The only first moves to choose from.
    pub among: Option<Vec<Move>>,
    /// Each move is overrated by a random amount up to this.
    pub blur: i32,
    /// Whether the opponent's captures in reply are overlooked, as a beginner does.
    pub careless: bool,
    pub uses_network: bool,
}

impl Manner {
    /// At full strength.
    pub fn exact(history: &History, limits: Limits) -> Manner {
        Manner {
            limits,
            lines: 1,
            among: None,
            blur: 0,
            careless: false,
            // Its games were given up before the mate, so it knows little of finishing.
            uses_network: !Side::BOTH
                .into_iter()
                .any(|side| is_finishing(history.position(), side)),
        }
    }
}

/// The milliseconds to think, given those left on the clock if there is one.
///
/// It is at most a quarter of what is left, and nothing once the clock is nearly out:
/// the engine then answers within a millisecond or so.
pub fn allot(left_ms: Option<i64>, increment_ms: i64) -> i64 {
    let Some(left_ms) = left_ms else {
        return MAX_THINK_MS;
    };
    let share = left_ms.saturating_sub(RESERVE_MS).max(0) / 40 + increment_ms.max(0) / 4 * 3;
    share.min(left_ms / 4).clamp(0, MAX_THINK_MS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_eight_levels_exist() {
        assert_eq!(serde_json::to_string(&Level::TOP).unwrap(), "8");
        assert_eq!(serde_json::from_str::<Level>("1").ok(), Level::new(1));
        assert!(serde_json::from_str::<Level>("0").is_err() && Level::new(9).is_none());
    }

    #[test]
    fn the_clock_outlasts_a_very_long_game() {
        for (mut left, increment) in [(3_000, 0), (60_000, 0), (600, 100), (100, 60_000)] {
            for _ in 0..300 {
                left -= allot(Some(left), increment) + 3;
                assert!(left > 0);
                left += increment;
            }
        }
        assert_eq!(allot(Some(i64::MIN), i64::MAX), 0);
        assert_eq!(allot(Some(i64::MAX), i64::MAX), allot(None, 0));
    }
}
