//! Who has been away from a game for a minute, by what any server has seen of them.
//!
//! Times are readings of the uptime, so an outage makes nobody absent.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use parking_lot::Mutex;

use crate::games::{Millis, Seats};
use crate::store::{GameId, Result, Store};

const GONE_AFTER: Millis = 60_000;
const STORE_EVERY: Millis = 10_000;

#[derive(Default)]
pub struct Absence {
    seats: Mutex<[Seen; 2]>,
    gone: AtomicI64,
}

#[derive(Default, Clone, Copy)]
struct Seen {
    until: Option<Millis>,
    stored: Millis,
}

impl Absence {
    /// As of the last check.
    pub fn gone(&self) -> Seats {
        Seats::from_bits(self.gone.load(Relaxed))
    }

    /// Tells whether that changes who is gone.
    pub fn see(&self, seats: Seats, until: Millis) -> bool {
        let mut seen = self.seats.lock();
        for seat in (0..2).filter(|&seat| seats.holds(seat)) {
            seen[seat].until = seen[seat].until.max(Some(until));
        }
        self.gone.fetch_and(!seats.bits(), Relaxed) & seats.bits() != 0
    }

    /// Lets other servers know: now and then while a player stays, and soon after they leave.
    pub async fn store(&self, store: &dyn Store, game: GameId, now: Millis) -> Result<()> {
        for seat in 0..2 {
            let Seen { until, stored } = self.seats.lock()[seat];
            let is_due =
                |&until: &Millis| until > stored && (until < now || until - stored > STORE_EVERY);
            if let Some(until) = until.filter(is_due) {
                let sql = "UPDATE player_games SET seen = $3 WHERE game = $1 AND (seats & $2) > 0 AND seen < $3";
                sql!(sql, game, Seats::only(seat).bits(), until)
                    .run(store)
                    .await?;
                self.seats.lock()[seat].stored = until;
            }
        }
        Ok(())
    }

    /// Finds out which of the taken seats are gone. Tells whether that has changed.
    pub async fn check(
        &self,
        store: &dyn Store,
        game: GameId,
        taken: Seats,
        now: Millis,
    ) -> Result<bool> {
        let mut gone = Seats::NONE;
        for seat in (0..2).filter(|&seat| taken.holds(seat)) {
            let is_gone = |seen: Seen| seen.until.is_none_or(|until| now - until >= GONE_AFTER);
            let seen = self.seats.lock()[seat];
            if is_gone(seen) && (seen.until.is_none() || store.is_shared()) {
                let sql = "SELECT max(seen) FROM player_games WHERE game = $1 AND (seats & $2) > 0";
                let row = sql!(sql, game, Seats::only(seat).bits()).one(store).await?;
                let (stored,): (Option<Millis>,) = row.unwrap_or_default();
                // A closed account has no row, and its minute starts now.
                let stored = stored.or(seen.until).unwrap_or(now);
                let seen = &mut self.seats.lock()[seat];
                *seen = Seen {
                    until: seen.until.max(Some(stored)),
                    stored,
                };
            }
            if is_gone(self.seats.lock()[seat]) {
                gone = gone.with(Seats::only(seat));
            }
        }
        Ok(self.gone.swap(gone.bits(), Relaxed) != gone.bits())
    }
}
