//! A pair of game clocks. They read the servers' uptime, so an outage is charged to nobody.

use serde::{Deserialize, Serialize};

use super::Side;
use crate::games::Millis;

const LEFT_AFTER_TAKEBACK: Millis = 1_000;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct TimeControl {
    pub base: Millis,
    pub increment: Millis,
    /// A slow game: each move has the whole of `base`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub per_move: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Clocks {
    /// Red's and Black's time when the clocks were last pressed.
    left: [Millis; 2],
    /// Whose clock runs, and since when.
    running: Option<(Side, Millis)>,
}

impl Clocks {
    pub fn new(time: TimeControl) -> Clocks {
        Clocks {
            left: [time.base; 2],
            running: None,
        }
    }

    pub fn running(&self) -> Option<Side> {
        self.running.map(|(side, _)| side)
    }

    pub fn left(&self, side: Side, now: Millis) -> Millis {
        let spent = match self.running {
            Some((running, since)) if running == side => (now - since).max(0),
            _ => 0,
        };
        (self.left[side.index()] - spent).max(0)
    }

    /// When the running clock's flag falls.
    pub fn deadline(&self) -> Option<Millis> {
        self.running
            .map(|(side, since)| since + self.left[side.index()])
    }

    pub fn stopped(&self, now: Millis) -> Clocks {
        Clocks {
            left: Side::BOTH.map(|side| self.left(side, now)),
            running: None,
        }
    }

    /// Stops the running clock as if only `spent` had passed on it.
    pub fn charged(&self, spent: Millis) -> Clocks {
        self.stopped(self.running.map_or(0, |(_, since)| since + spent))
    }

    pub fn credited(mut self, side: Side, time: TimeControl) -> Clocks {
        let left = &mut self.left[side.index()];
        *left = if time.per_move {
            time.base
        } else {
            *left + time.increment
        };
        self
    }

    /// Takes an increment back, but never so far that the flag falls at once.
    pub fn debited(mut self, side: Side, increment: Millis) -> Clocks {
        let left = &mut self.left[side.index()];
        *left = (*left - increment).max(LEFT_AFTER_TAKEBACK.min(*left));
        self
    }

    pub fn started(mut self, side: Side, now: Millis) -> Clocks {
        self.running = Some((side, now));
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn red_running() -> Clocks {
        let time = TimeControl {
            base: 60_000,
            increment: 0,
            per_move: false,
        };
        Clocks::new(time).started(Side::Red, 1_000)
    }

    #[test]
    fn only_the_running_clock_loses_time() {
        let clocks = red_running();
        assert_eq!(clocks.left(Side::Red, 11_000), 50_000);
        assert_eq!(clocks.left(Side::Black, 11_000), 60_000);
        assert_eq!(clocks.deadline(), Some(61_000));
    }

    #[test]
    fn a_reading_stays_between_zero_and_the_last_press() {
        assert_eq!(red_running().left(Side::Red, 900), 60_000);
        assert_eq!(red_running().left(Side::Red, 99_000), 0);
    }

    #[test]
    fn waiting_in_a_queue_is_not_charged() {
        assert_eq!(red_running().charged(250).left(Side::Red, 99_000), 59_750);
    }
}
