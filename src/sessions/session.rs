//! One game in memory: reading it, and keeping it level with the store.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use parking_lot::Mutex;
use tokio::sync::watch;

use super::Hosted;
use super::audience::{Audience, Frame, Signal};
use super::keys::{self, Browser};
use super::registry::House;
use super::table::Table;
use crate::games::Now;
use crate::store::{GameId, Header, Note, StoreError};

pub(super) const MARKS_NOTE: &str = "marks";
/// Beyond this many, a game forgets who has it among their recent ones, and notes them again.
const VISITORS_REMEMBERED: usize = 64;

pub struct Session<G: Hosted> {
    pub(super) id: GameId,
    pub header: Header,
    pub(super) house: Arc<House>,
    /// Held from a decision to its commit, in arrival order. Readers never wait for it.
    pub(super) turn: tokio::sync::Mutex<()>,
    pub(super) table: Mutex<Table<G>>,
    /// A copy of the game's, which a search can read without a lock.
    pub(super) epoch: Arc<AtomicU64>,
    pub(super) busy_with_chores: AtomicBool,
    pub(super) signal: watch::Sender<Signal>,
    pub(super) audience: Mutex<Audience>,
    pub(super) frames: Mutex<Vec<Frame>>,
    pub(super) used: Mutex<Instant>,
    visitors: Mutex<HashSet<Browser>>,
}

impl<G: Hosted> Session<G> {
    pub(super) fn new(house: Arc<House>, id: GameId, header: Header, table: Table<G>) -> Arc<Self> {
        Arc::new(Session {
            id,
            header,
            house,
            turn: Default::default(),
            epoch: Arc::new(table.game.board_version().into()),
            table: Mutex::new(table),
            busy_with_chores: false.into(),
            signal: Default::default(),
            audience: Default::default(),
            frames: Default::default(),
            used: Mutex::new(Instant::now()),
            visitors: Default::default(),
        })
    }

    pub fn read<T>(&self, look: impl FnOnce(&Table<G>, Now) -> T) -> T {
        let now = self.house.uptime.now();
        look(&self.table.lock(), now)
    }

    /// Hides any key that would let a reader of the text play.
    pub fn mask(&self, text: &str) -> String {
        let table = self.table.lock();
        let seats = table.seated.values().map(|(_, key)| key);
        let next = table.next.iter().map(|next| &next.play_key);
        let known = seats.chain(next).chain([&self.header.play_key]);
        keys::mask(text, known.map(String::as_str))
    }

    /// Takes in what other servers have done, if there can be any.
    pub async fn refresh(&self) -> Result<(), StoreError> {
        if self.house.store.is_shared() {
            self.catch_up().await?;
        }
        Ok(())
    }

    pub(super) async fn catch_up(&self) -> Result<(), StoreError> {
        let known = self.table.lock().version;
        let tail = self.house.store.tail(self.id, known).await?;
        self.update(|table| table.replay(&tail.changes))?;
        self.hear(&tail.notes);
        Ok(())
    }

    pub(super) fn hear(&self, notes: &[Note]) {
        let marks = notes.iter().find(|note| note.name == MARKS_NOTE);
        if let Some(marked) = marks.and_then(|note| serde_json::from_str(&note.body).ok()) {
            self.update(|table| table.mark(marked));
        }
        if self.hear_presence(notes) {
            self.notify();
        }
    }

    /// Changes the table in memory, and wakes the streams if that shows.
    pub(super) fn update<T>(&self, change: impl FnOnce(&mut Table<G>) -> T) -> T {
        let mut table = self.table.lock();
        let before = (table.version, table.view());
        let result = change(&mut table);
        self.epoch.store(table.game.board_version(), Relaxed);
        let changed = (table.version, table.view()) != before;
        drop(table);
        if changed {
            self.notify();
        }
        result
    }

    pub(super) fn notify(&self) {
        self.signal.send_modify(|signal| signal.revision += 1);
    }

    /// Gets a new game going, and lists it for its first players.
    pub(super) async fn open_to<'a>(
        self: &Arc<Self>,
        players: impl IntoIterator<Item = &'a Browser>,
    ) {
        self.start_chores();
        for browser in players {
            self.visit(browser).await;
        }
    }

    /// Lists the game among the browser's recent ones. That is a comfort, so a failure is no error.
    pub(super) async fn visit(&self, browser: &Browser) {
        {
            let mut visitors = self.visitors.lock();
            if visitors.contains(browser) {
                return;
            }
            if visitors.len() >= VISITORS_REMEMBERED {
                visitors.clear();
            }
            visitors.insert(browser.clone());
        }
        let at = self.house.uptime.now().wall;
        if let Err(error) = self.house.store.visit(&browser.0, self.id, at).await {
            tracing::debug!(%error, "a visit was not stored");
        }
    }
}
