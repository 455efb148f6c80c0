//! One game in memory: reading it, and keeping it level with the store.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use parking_lot::Mutex;

use super::activity::Activity;
use super::analyses::Analyses;
use super::keys::{self, Browser};
use super::presence::Streams;
use super::shared::Shared;
use super::state::GameState;
use crate::games::{Game, Now};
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
        })
    }

    pub fn read<T>(&self, look: impl FnOnce(&GameState<G>, Now) -> T) -> T {
        let now = self.shared.uptime.now();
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

    /// Takes in what other servers have done.
    pub(super) async fn catch_up(&self) -> Result<(), StoreError> {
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

    /// A browser's first visit is stored at once, and later ones when the game goes quiet.
    pub(super) async fn visit(&self, browser: &Browser) {
        let at = self.shared.uptime.now().wall;
        let is_first = self.activity.lock().visit(browser, at);
        self.mark_unlisted();
        if is_first {
            Box::pin(self.shared.store_visit(browser, self.id, at)).await;
        }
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
