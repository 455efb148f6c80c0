//! The time that a game has taken. It runs on the time of day, which can be set back.

use crate::games::Millis;

/// How far two clocks may differ without either having been set.
const TOLERANCE: Millis = 500;

/// When the first cell was opened.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Timer {
    /// The index of that turn.
    pub turn: usize,
    pub wall: Millis,
    pub uptime: Option<Millis>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Reading {
    pub time: Millis,
    /// False if the clock was set back, so that the time is only a lower bound.
    pub is_exact: bool,
}

impl Timer {
    /// `before` is an earlier reading. Neither it nor the uptime can exceed the true time.
    pub fn read(self, wall: Millis, uptime: Option<Millis>, before: Millis) -> Reading {
        let by_uptime = uptime.zip(self.uptime).map_or(0, |(now, then)| now - then);
        let (by_wall, least) = (wall - self.wall, before.max(by_uptime));
        let is_exact = by_wall >= 0 && by_wall + TOLERANCE >= least;
        let time = if is_exact { by_wall.max(before) } else { least };
        Reading { time, is_exact }
    }
}
