//! Who is looking at a game, and the renderings that they share.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

use super::{Hosted, Session};
use crate::games::Seats;
use crate::store::Note;

/// A browser may slow a hidden tab's timers to one a minute.
const POLL_COUNTS_FOR: Duration = Duration::from_secs(75);
/// A crowd that arrives together is announced once.
const ANNOUNCE_AFTER: Duration = Duration::from_millis(300);
/// A note is renewed at each upkeep, so this is how long a dead server's viewers linger.
const NOTE_LIFETIME: Duration = Duration::from_secs(15);
/// A frame holds clock readings, so a newcomer cannot be given an old one.
const FRAME_LIFETIME: Duration = Duration::from_millis(250);
const NOTE_PREFIX: &str = "presence:";

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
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

/// What a game's streams wait on.
#[derive(Clone, Copy, Default)]
pub(super) struct Signal {
    pub revision: u64,
    pub closed: bool,
}

#[derive(Default)]
pub(super) struct Audience {
    streams: usize,
    watchers: usize,
    seated: [usize; 2],
    polled: [Option<Instant>; 2],
    elsewhere: Presence,
    announced: Presence,
    announcing: bool,
}

impl Audience {
    fn here(&self) -> Presence {
        let polling =
            |seat: usize| self.polled[seat].is_some_and(|at| at.elapsed() < POLL_COUNTS_FOR);
        let seats = (0..2).filter(|&seat| self.seated[seat] > 0 || polling(seat));
        Presence {
            seats: seats.map(Seats::only).fold(Seats::NONE, Seats::with),
            watchers: self.watchers,
        }
    }

    fn count(&mut self, seats: Seats, step: isize) {
        let add = |count: &mut usize| *count = count.saturating_add_signed(step);
        add(&mut self.streams);
        if seats == Seats::NONE {
            add(&mut self.watchers);
        }
        for seat in (0..2).filter(|&seat| seats.holds(seat)) {
            add(&mut self.seated[seat]);
        }
    }
}

pub(super) struct Frame {
    view: u64,
    revision: u64,
    at: Instant,
    bytes: Bytes,
}

impl<G: Hosted> Session<G> {
    pub fn presence(&self) -> Presence {
        let audience = self.audience.lock();
        audience.here().with(audience.elsewhere)
    }

    pub fn watch(self: &Arc<Self>, seats: Seats) -> Watcher<G> {
        let mut audience = self.audience.lock();
        audience.count(seats, 1);
        if audience.streams == 1 {
            self.house.store.follow(self.id);
        }
        // The tab that polled is in front again.
        for seat in (0..2).filter(|&seat| seats.holds(seat)) {
            audience.polled[seat] = None;
        }
        self.announce_soon(&mut audience);
        Watcher {
            session: self.clone(),
            seats,
            signal: self.signal.subscribe(),
            seen: None,
        }
    }

    /// Counts a player whose tab is hidden, and has no stream, as present.
    pub fn poll(self: &Arc<Self>, seats: Seats) {
        let mut audience = self.audience.lock();
        for seat in (0..2).filter(|&seat| seats.holds(seat)) {
            audience.polled[seat] = Some(Instant::now());
        }
        self.announce_soon(&mut audience);
    }

    fn announce_soon(self: &Arc<Self>, audience: &mut Audience) {
        // A stream may also be dropped by a runtime that is shutting down.
        if let Ok(runtime) = tokio::runtime::Handle::try_current()
            && G::SEATED
            && !std::mem::replace(&mut audience.announcing, true)
        {
            let session = self.clone();
            runtime.spawn(async move {
                tokio::time::sleep(ANNOUNCE_AFTER).await;
                session.audience.lock().announcing = false;
                session.announce().await;
            });
        }
    }

    /// Tells this server's streams, and the other servers, who is here now.
    pub(super) async fn announce(&self) {
        let (here, before) = {
            let mut audience = self.audience.lock();
            let here = audience.here();
            (here, std::mem::replace(&mut audience.announced, here))
        };
        if here != before {
            self.notify();
        }
        let store = &self.house.store;
        if store.is_shared()
            && here.with(before) != Presence::default()
            && let Ok(body) = serde_json::to_string(&here)
        {
            let name = format!("{NOTE_PREFIX}{}", self.house.name);
            if let Err(error) = store
                .put_note(self.id, Note { name, body }, NOTE_LIFETIME)
                .await
            {
                tracing::debug!(%error, "presence was not stored");
            }
        }
    }

    /// Takes in who is on the other servers, and tells whether that has changed.
    pub(super) fn hear_presence(&self, notes: &[Note]) -> bool {
        let from_others = |note: &&Note| {
            (note.name.strip_prefix(NOTE_PREFIX)).is_some_and(|name| name != self.house.name)
        };
        let elsewhere = (notes.iter().filter(from_others))
            .filter_map(|note| serde_json::from_str(&note.body).ok())
            .fold(Presence::default(), Presence::with);
        std::mem::replace(&mut self.audience.lock().elsewhere, elsewhere) != elsewhere
    }

    /// Whether anything in `announce` or `hear_presence` could lapse unless it is looked at.
    pub(super) fn has_company(&self) -> bool {
        G::SEATED && self.audience.lock().announced != Presence::default()
    }

    pub(super) fn streams(&self) -> usize {
        self.audience.lock().streams
    }
}

/// One open stream. It counts as present for as long as it lives.
pub struct Watcher<G: Hosted> {
    session: Arc<Session<G>>,
    seats: Seats,
    signal: watch::Receiver<Signal>,
    seen: Option<u64>,
}

impl<G: Hosted> Watcher<G> {
    /// Waits, except the first time, and tells whether the game has changed or it is only time to
    /// show that the stream is alive. Gives nothing when the stream must end.
    pub async fn changed(&mut self) -> Option<bool> {
        if self.seen.is_some() {
            self.signal.changed().await.ok()?;
        }
        let signal = *self.signal.borrow_and_update();
        (!signal.closed).then(|| self.seen.replace(signal.revision) != Some(signal.revision))
    }

    /// Renders a view of the game, unless another stream has just rendered the same.
    pub fn frame<E>(
        &self,
        view: u64,
        render: impl FnOnce() -> Result<Bytes, E>,
    ) -> Result<Bytes, E> {
        let mut frames = self.session.frames.lock();
        let revision = self.signal.borrow().revision;
        frames.retain(|frame| frame.revision == revision && frame.at.elapsed() < FRAME_LIFETIME);
        if let Some(frame) = frames.iter().find(|frame| frame.view == view) {
            return Ok(frame.bytes.clone());
        }
        let bytes = render()?;
        frames.push(Frame {
            view,
            revision,
            at: Instant::now(),
            bytes: bytes.clone(),
        });
        Ok(bytes)
    }
}

impl<G: Hosted> Drop for Watcher<G> {
    fn drop(&mut self) {
        let session = &self.session;
        let mut audience = session.audience.lock();
        audience.count(self.seats, -1);
        if audience.streams == 0 {
            session.house.store.unfollow(session.id);
        }
        session.announce_soon(&mut audience);
    }
}
