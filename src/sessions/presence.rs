//! Who is looking at a game, on this server and on the others.

use std::mem::replace;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::broadcast::Broadcast;
use super::shared::Shared;
use crate::games::Seats;
use crate::store::{GameId, Note};

/// A browser may slow a hidden tab's timers to one a minute.
const POLL_COUNTS_FOR: Duration = Duration::from_secs(75);
/// A crowd that arrives together is announced once.
const ANNOUNCE_AFTER: Duration = Duration::from_millis(300);
/// The sweeper renews a note, so this is how long a dead server's viewers linger.
const NOTE_LIFETIME: Duration = Duration::from_secs(15);
const NOTE_PREFIX: &str = "presence:";

#[derive(Debug, Clone, Copy, Default, PartialEq, Hash, Serialize, Deserialize)]
pub struct Presence {
    pub seats: Seats,
    pub watchers: usize,
}

impl Presence {
    fn with(self, other: Presence) -> Presence {
        Presence {
            seats: self.seats.with(other.seats),
            watchers: self.watchers + other.watchers,
        }
    }
}

#[derive(Default)]
struct Counts {
    streams: usize,
    /// The streams, and those of other pages that show this game.
    followers: usize,
    watchers: usize,
    seated: [usize; 2],
    polled: [Option<Instant>; 2],
    elsewhere: Presence,
    announced: Presence,
    announcing: bool,
}

impl Counts {
    fn here(&self) -> Presence {
        let polling =
            |seat: usize| self.polled[seat].is_some_and(|at| at.elapsed() < POLL_COUNTS_FOR);
        let seats = (0..2).filter(|&seat| self.seated[seat] > 0 || polling(seat));
        Presence {
            seats: seats.map(Seats::only).collect(),
            watchers: self.watchers,
        }
    }

    fn add_streams(&mut self, seats: Seats, step: isize) {
        let add = |count: &mut usize| *count = count.saturating_add_signed(step);
        add(&mut self.streams);
        if seats == Seats::NONE {
            add(&mut self.watchers);
        }
        for seat in (0..2).filter(|&seat| seats.holds(seat)) {
            add(&mut self.seated[seat]);
            self.polled[seat] = None;
        }
    }

    /// A poll beside an open stream was overtaken by it, and must not outlast the page.
    fn add_poll(&mut self, seats: Seats, present: bool) {
        for seat in (0..2).filter(|&seat| seats.holds(seat) && self.seated[seat] == 0) {
            self.polled[seat] = present.then(Instant::now);
        }
    }
}

/// One game's open streams.
pub struct Streams {
    pub broadcast: Broadcast,
    game: GameId,
    shared: Arc<Shared>,
    shows_presence: bool,
    counts: Mutex<Counts>,
}

impl Streams {
    pub(super) fn new(game: GameId, shared: Arc<Shared>, shows_presence: bool) -> Arc<Streams> {
        Arc::new(Streams {
            broadcast: Broadcast::default(),
            game,
            shared,
            shows_presence,
            counts: Mutex::default(),
        })
    }

    pub fn presence(&self) -> Presence {
        let counts = self.counts.lock();
        counts.here().with(counts.elsewhere)
    }

    /// The seats that have a stream on this server.
    pub(super) fn streaming(&self) -> Seats {
        let seated = self.counts.lock().seated;
        (0..2)
            .filter(|&seat| seated[seat] > 0)
            .map(Seats::only)
            .collect()
    }

    pub(super) fn count(&self) -> usize {
        self.counts.lock().streams
    }

    /// Counts a viewer as present until the guard is dropped.
    pub fn connect(self: &Arc<Self>, seats: Seats) -> PresenceGuard {
        let following = self.follow();
        let mut counts = self.counts.lock();
        counts.add_streams(seats, 1);
        self.announce_soon(&mut counts);
        PresenceGuard { following, seats }
    }

    /// Keeps the game level with other servers until the guard is dropped.
    pub fn follow(self: &Arc<Self>) -> FollowGuard {
        let mut counts = self.counts.lock();
        counts.followers += 1;
        if counts.followers == 1 {
            self.shared.store.follow(self.game);
        }
        FollowGuard(self.clone())
    }

    pub fn is_followed(&self) -> bool {
        self.counts.lock().followers > 0
    }

    /// Counts a player whose tab is hidden, and has no stream, as present or as gone.
    pub fn poll(self: &Arc<Self>, seats: Seats, present: bool) {
        let mut counts = self.counts.lock();
        counts.add_poll(seats, present);
        self.announce_soon(&mut counts);
    }

    fn announce_soon(self: &Arc<Self>, counts: &mut Counts) {
        // A stream may also be dropped by a runtime that is shutting down.
        if let Ok(runtime) = tokio::runtime::Handle::try_current()
            && self.shows_presence
            && !replace(&mut counts.announcing, true)
        {
            let streams = self.clone();
            runtime.spawn(async move {
                tokio::time::sleep(ANNOUNCE_AFTER).await;
                streams.counts.lock().announcing = false;
                streams.announce().await;
            });
        }
    }

    /// Tells this server's streams, and the other servers, who is here now.
    pub(super) async fn announce(&self) {
        let (here, before) = {
            let mut counts = self.counts.lock();
            let here = counts.here();
            (here, replace(&mut counts.announced, here))
        };
        if here != before {
            self.broadcast.notify();
        }
        let store = &self.shared.store;
        if store.is_shared()
            && here.with(before) != Presence::default()
            && let Ok(body) = serde_json::to_string(&here)
        {
            let name = format!("{NOTE_PREFIX}{}", self.shared.server_id);
            if let Err(error) = store
                .put_note(self.game, Note { name, body }, NOTE_LIFETIME)
                .await
            {
                tracing::debug!(%error, "presence was not stored");
            }
        }
    }

    /// Takes in who is on the other servers.
    pub(super) fn read_notes(&self, notes: &[Note]) {
        let from_others = |note: &&Note| {
            (note.name.strip_prefix(NOTE_PREFIX)).is_some_and(|id| id != self.shared.server_id)
        };
        let elsewhere = (notes.iter().filter(from_others))
            .filter_map(|note| serde_json::from_str(&note.body).ok())
            .fold(Presence::default(), Presence::with);
        if replace(&mut self.counts.lock().elsewhere, elsewhere) != elsewhere {
            self.broadcast.notify();
        }
    }

    /// Whether somebody was announced, who could lapse unless the sweeper looks.
    pub(super) fn needs_renewing(&self) -> bool {
        self.counts.lock().announced != Presence::default()
    }
}

pub struct FollowGuard(Arc<Streams>);

impl Drop for FollowGuard {
    fn drop(&mut self) {
        let mut counts = self.0.counts.lock();
        counts.followers -= 1;
        if counts.followers == 0 {
            self.0.shared.store.unfollow(self.0.game);
        }
    }
}

pub struct PresenceGuard {
    following: FollowGuard,
    pub seats: Seats,
}

impl Drop for PresenceGuard {
    fn drop(&mut self) {
        let streams = &self.following.0;
        let mut counts = streams.counts.lock();
        counts.add_streams(self.seats, -1);
        streams.announce_soon(&mut counts);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_poll_that_a_stream_overtook_does_not_outlast_it() {
        let (mut counts, seat) = (Counts::default(), Seats::only(1));
        counts.add_poll(seat, true);
        assert_eq!(counts.here().seats, seat);
        counts.add_streams(seat, 1);
        counts.add_poll(seat, true);
        counts.add_streams(seat, -1);
        assert_eq!(counts.here(), Presence::default());
    }
}
