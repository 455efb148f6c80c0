//! One game in memory: reading it, and keeping it level with the store.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use parking_lot::Mutex;

use super::absence::Absence;
use super::activity::Activity;
use super::analyses::Analyses;
use super::error::SessionError;
use super::keys;
use super::player::{Player, PlayerId};
use super::player_games::Rows;
use super::presence::Streams;
use super::shared::Shared;
use super::state::GameState;
use crate::games::{Game, Millis, Now, Seats};
use crate::store::{GameId, Header, Note, StoreError};

pub(super) const UI_STATE_NOTE: &str = "marks";

pub struct Session<G: Game> {
    pub(super) id: GameId,
    pub(super) header: Header,
    pub(super) shared: Arc<Shared>,
    pub(super) streams: Arc<Streams>,
    pub analyses: Analyses,
    pub(super) state: Mutex<GameState<G>>,
    /// Held from a decision to its commit, in arrival order. Readers never wait for it.
    pub(super) write_lock: tokio::sync::Mutex<()>,
    pub(super) last_store_failure: Mutex<Option<(Instant, StoreError)>>,
    /// A copy of the game's, which a search can read without a lock.
    pub(super) board_version: Arc<AtomicU64>,
    pub(super) has_background_job: AtomicBool,
    /// Background jobs wait in the queue of whoever acted last.
    pub(super) last_client: Mutex<Option<IpAddr>>,
    pub(super) activity: Mutex<Activity>,
    pub(super) absence: Absence,
}

impl<G: Game> Session<G> {
    pub(super) fn new(
        shared: Arc<Shared>,
        id: GameId,
        header: Header,
        state: GameState<G>,
    ) -> Arc<Self> {
        let streams = Streams::new(id, shared.clone(), G::SEATED);
        Arc::new(Session {
            id,
            header,
            analyses: Analyses::new(shared.clone(), streams.clone()),
            streams,
            shared,
            board_version: Arc::new(state.game.board_version().into()),
            state: Mutex::new(state),
            write_lock: Default::default(),
            last_store_failure: Mutex::default(),
            has_background_job: false.into(),
            last_client: Mutex::default(),
            activity: Mutex::new(Activity::new()),
            absence: Absence::default(),
        })
    }

    pub fn read<T>(&self, look: impl FnOnce(&GameState<G>, Now) -> T) -> T {
        let now = Now {
            gone: self.absence.gone(),
            ..self.shared.uptime.now()
        };
        look(&self.state.lock(), now)
    }

    /// Changes the state in memory, and wakes the streams if that shows.
    pub(super) fn update<T>(&self, change: impl FnOnce(&mut GameState<G>) -> T) -> T {
        let mut state = self.state.lock();
        let before = (state.metadata.version, state.ui.version);
        let result = change(&mut state);
        self.board_version
            .store(state.game.board_version(), Relaxed);
        let changed = (state.metadata.version, state.ui.version) != before;
        drop(state);
        if changed {
            self.streams.broadcast.notify();
        }
        result
    }

    /// Takes in all that is stored: by other servers, or by a writer here that has yet to apply it.
    pub async fn catch_up(&self) -> Result<(), StoreError> {
        let known = self.state.lock().metadata.version;
        let tail = self.shared.store.tail(self.id, known).await?;
        self.update(|state| state.replay(&tail.changes))?;
        self.read_notes(&tail.notes);
        Ok(())
    }

    pub(super) fn read_notes(&self, notes: &[Note]) {
        let note = notes.iter().find(|note| note.name == UI_STATE_NOTE);
        if let Some(ui) = note.and_then(|note| serde_json::from_str(&note.body).ok()) {
            self.update(|state| state.set_ui(ui));
        }
        self.streams.read_notes(notes);
    }

    /// Hides any key that would let a reader of the text play.
    pub fn mask(&self, text: &str) -> String {
        let metadata = &self.state.lock().metadata;
        let seats = metadata.seating.iter().map(|it| it.key.as_str());
        let next = metadata.next_game.iter().map(|next| next.play_key.as_str());
        keys::mask(
            text,
            seats.chain(next).chain([self.header.play_key.as_str()]),
        )
    }

    pub(super) fn with_rows<T>(&self, wall: Millis, write: impl FnOnce(Rows<G>) -> T) -> T {
        self.read(|state, now| {
            write(Rows {
                game: self.id,
                play_key: &self.header.play_key,
                state,
                now: Now { wall, ..now },
            })
        })
    }

    /// A player's first visit is stored at once, and later ones when the game goes quiet.
    pub(super) async fn visit(&self, player: &Player) {
        let at = self.shared.uptime.now().wall;
        let is_first = self.activity.lock().visit(&player.id, at);
        self.mark_unlisted();
        if is_first {
            Box::pin(self.write_visit(player, at)).await;
        }
    }

    /// The move stands whatever becomes of this, and the next one tries again.
    pub(super) async fn write_visit(&self, player: &Player, at: Millis) {
        let visit = self.with_rows(at, |rows| rows.visit(player));
        if let Err(error) = visit.run(&*self.shared.store).await {
            tracing::debug!(%error, "a visit was not stored");
        }
    }

    pub(super) async fn refuse_if_blocked(&self, player: &PlayerId) -> Result<(), SessionError> {
        let owners = Vec::from_iter(
            self.state
                .lock()
                .metadata
                .seating
                .owners()
                .map(|it| it.player.clone()),
        );
        for owner in owners.iter().filter(|&owner| owner != player) {
            if self.shared.roster.is_blocked(player, owner).await? {
                return Err(SessionError::Blocked);
            }
        }
        Ok(())
    }

    /// Counts the holders of these seats as being at the board, now and for a while more.
    pub(super) fn see(&self, seats: Seats, more: Millis) {
        if self
            .absence
            .see(seats, self.shared.uptime.now().uptime + more)
        {
            self.streams.broadcast.notify();
        }
    }

    /// Finds out who is gone, if the game minds.
    pub(super) async fn who_is_gone(&self, now: Millis) -> Result<Seats, StoreError> {
        let taken = |state: &GameState<G>, _| {
            let taken = || state.metadata.seating.owners().map(|it| it.seats).collect();
            state.game.minds_absence().then(taken)
        };
        let Some(taken) = G::SEATED.then(|| self.read(taken)).flatten() else {
            return Ok(Seats::NONE);
        };
        if Box::pin(self.absence.check(&*self.shared.store, self.id, taken, now)).await? {
            self.streams.broadcast.notify();
        }
        Ok(self.absence.gone())
    }

    pub(super) fn mark_unlisted(&self) {
        let was_listed = self
            .activity
            .lock()
            .unlisted
            .replace(Instant::now())
            .is_none();
        if was_listed {
            self.shared.unlisted.insert(self.id);
        }
    }
}
