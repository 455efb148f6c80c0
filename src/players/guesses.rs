//! Slows the guessing of one name's password, from however many addresses.
//!
//! A name is never locked. An address that has not just guessed wrong always gets its try.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

const FREE_GUESSES: usize = 10;
const REMEMBERED_FOR: Duration = Duration::from_secs(15 * 60);
/// Past its free guesses, each try at a name takes this long.
const DELAY: Duration = Duration::from_secs(2);
/// And an address that has guessed wrong must pause for this long.
const PAUSE: Duration = Duration::from_secs(60);
const MOST_REMEMBERED: usize = 1_000;

/// A guess counts as wrong until it proves right, so that many at once gain nothing.
#[derive(Default)]
pub struct Guesses(Mutex<HashMap<String, Vec<Guess>>>);

struct Guess {
    /// Absent for a client that has no limits.
    from: Option<IpAddr>,
    at: Instant,
}

impl Guesses {
    /// How long this try must wait, unless it is refused.
    pub fn begin(&self, name: &str, from: Option<IpAddr>, now: Instant) -> Option<Duration> {
        let mut names = self.0.lock();
        let is_recent = |guess: &Guess| now - guess.at < REMEMBERED_FOR;
        if names.len() == names.capacity() {
            names.retain(|_, guesses| guesses.iter().any(is_recent));
        }
        let guesses = names.entry(name.into()).or_default();
        guesses.retain(is_recent);
        let is_slowed = guesses.len() >= FREE_GUESSES;
        let must_pause =
            |guess: &Guess| from.is_some() && guess.from == from && now - guess.at < PAUSE;
        if is_slowed && guesses.iter().any(must_pause) {
            return None;
        }
        if guesses.len() == MOST_REMEMBERED {
            guesses.remove(0);
        }
        guesses.push(Guess { from, at: now });
        Some(if is_slowed { DELAY } else { Duration::ZERO })
    }

    pub fn was_right(&self, name: &str, from: Option<IpAddr>) {
        if let Some(guesses) = self.0.lock().get_mut(name)
            && let Some(last) = guesses.iter().rposition(|guess| guess.from == from)
        {
            guesses.remove(last);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stranger_is_paused_and_the_owner_only_delayed() {
        let (guesses, start) = (Guesses::default(), Instant::now());
        let [stranger, owner] = [1, 2].map(|last| Some(IpAddr::from([192, 0, 2, last])));
        for _ in 0..FREE_GUESSES {
            assert_eq!(guesses.begin("lin", stranger, start), Some(Duration::ZERO));
        }
        assert_eq!(guesses.begin("lin", stranger, start), None);
        assert_eq!(guesses.begin("bao", stranger, start), Some(Duration::ZERO));
        for _ in 0..2 {
            assert_eq!(guesses.begin("lin", owner, start), Some(DELAY));
            guesses.was_right("lin", owner);
        }
        assert_eq!(guesses.begin("lin", stranger, start + PAUSE), Some(DELAY));
        assert_eq!(
            guesses.begin("lin", stranger, start + REMEMBERED_FOR),
            Some(Duration::ZERO)
        );
    }
}
