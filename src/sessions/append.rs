//! Storing what was decided: append to the log, and only then evolve the state and notify.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::actor::Actor;
use super::error::SessionError;
use super::keys;
use super::log::{self, Entry};
use super::receipts::Receipt;
use super::seating::Seated;
use super::session::{Session, UI_STATE_NOTE};
use super::state::{GameState, VersionedUiState};
use crate::games::{Effect, Game, Millis, NextSetup, Now, Wake};
use crate::limits::{Client, RateLimit};
use crate::store::{Append, BestTime, Change, Note, Schedule, StoreError};

/// How long a server has to do a background job before another may take it over.
pub(super) const LEASE: Millis = 4_000;
const UI_STATE_LIFETIME: Duration = Duration::from_secs(24 * 60 * 60);

/// A decided change, on its way to the store.
pub(super) struct Draft<G: Game> {
    /// The version that it was decided on.
    pub after: u64,
    pub entries: Vec<Entry<G>>,
    pub receipt: Option<Receipt>,
    pub schedule: Option<Schedule>,
    pub best_time: Option<BestTime>,
}

impl<G: Game> Session<G> {
    /// Returns the next game, if the effect asks for one.
    pub(super) async fn store_effect(
        &self,
        effect: Effect<G>,
        mut version: u64,
        actor: &Actor,
        now: Now,
    ) -> Result<Option<NextSetup<G>>, SessionError> {
        if !effect.events.is_empty() {
            let mut entries: Vec<Entry<G>> = effect.events.into_iter().map(Entry::Game).collect();
            if let Some(seats) = effect.seat {
                let browser = actor.browser.clone().ok_or(SessionError::NoSeat)?;
                let key = keys::new(keys::SEAT);
                entries.push(Entry::Seated(Seated {
                    browser,
                    seats,
                    key,
                }));
            }
            let timed = actor.browser.as_ref().zip(effect.time);
            let draft = Draft {
                after: version,
                entries,
                // Asked again, it must still lead to the next game.
                receipt: actor.receipt.filter(|_| effect.next_game.is_none()),
                schedule: self.schedule(effect.wake, now),
                best_time: timed.map(|(browser, (level, millis))| BestTime {
                    browser: browser.0.to_string(),
                    level: level.into(),
                    millis,
                }),
            };
            self.append(draft, &actor.client, now.wall).await?;
            version += 1;
        }
        if let Some(ui_state) = effect.ui_state {
            self.store_ui_state(ui_state, version).await?;
        }
        Ok(effect.next_game)
    }

    /// What the sweeper must know after a game's event, unless it knows that already.
    fn schedule(&self, wake: Wake, now: Now) -> Option<Schedule> {
        let soon = now.uptime + LEASE;
        let due = match wake {
            Wake::AsBefore => {
                let state = self.state.lock();
                // Before its first event, a game is due only if it has a background job.
                (!state.metadata.played).then(|| state.game.background_job().map(|_| soon))?
            }
            Wake::Never => None,
            Wake::At(uptime) => Some(uptime),
            Wake::Soon => Some(soon),
        };
        Some(Schedule { played: true, due })
    }

    pub(super) async fn append(
        &self,
        draft: Draft<G>,
        client: &Client,
        at: Millis,
    ) -> Result<(), StoreError> {
        let body = log::write(&draft.entries, draft.receipt)?;
        let (version, bytes) = (draft.after + 1, body.len());
        let append = Append {
            change: Change { version, at, body },
            schedule: draft.schedule,
            best_time: draft.best_time,
        };
        let collection = self.state.lock().game.collection();
        if let Some(collection) = collection {
            match self.shared.store.keep(collection.id, at).await {
                Ok(()) | Err(StoreError::Gone) => {}
                failed => return failed,
            }
        }
        self.shared.store.append(self.id, append).await?;
        self.update(|state| {
            // A reader may have fetched this very change from a shared store already.
            if state.metadata.version == draft.after {
                state.evolve(draft.entries, draft.receipt, at, bytes);
            }
        });
        client.charge(RateLimit::StoredBytes, bytes);
        self.shared.changes.fetch_add(1, Relaxed);
        self.mark_unlisted();
        Ok(())
    }

    /// The UI state was made for that version, and another server may have moved since.
    async fn store_ui_state(&self, state: G::UiState, version: u64) -> Result<(), StoreError> {
        let stamp = |now: &GameState<G>, _| {
            (now.metadata.version == version).then(|| VersionedUiState {
                board_version: now.game.board_version(),
                version: now.ui.version + 1,
                state,
            })
        };
        let ui = self.read(stamp).ok_or(StoreError::Conflict)?;
        let note = Note {
            name: UI_STATE_NOTE.into(),
            body: serde_json::to_string(&ui).map_err(log::damaged)?,
        };
        self.shared
            .store
            .put_note(self.id, note, UI_STATE_LIFETIME)
            .await?;
        self.update(|state| state.set_ui(ui));
        Ok(())
    }
}
