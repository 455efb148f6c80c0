//! Storing what was decided: append to the log, and only then evolve the state and notify.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::actor::Actor;
use super::error::SessionError;
use super::log::{self, Entry};
use super::player::Player;
use super::player_games::{self, Rows};
use super::receipts::Receipt;
use super::seating::Seated;
use super::session::{Session, UI_STATE_NOTE};
use super::state::{GameState, VersionedUiState};
use crate::games::{
    Effect, Game, GameResult, Millis, NextSetup, Now, Outcome, Progress, Seats, Wake,
};
use crate::limits::{Client, RateLimit};
use crate::store::{Append, Change, Note, Schedule, Sql, StoreError};

/// How long a server has to do a background job before another may take it over.
pub(super) const LEASE: Millis = 4_000;
const UI_STATE_LIFETIME: Duration = Duration::from_secs(24 * 60 * 60);

/// A decided change, on its way to the store.
pub(super) struct Draft<G: Game> {
    /// The version that it was decided on.
    after: u64,
    entries: Vec<Entry<G>>,
    receipt: Option<Receipt>,
    schedule: Option<Schedule>,
    turn: Option<Seats>,
    statements: Vec<Sql>,
}

impl<G: Game> Draft<G> {
    pub fn new(after: u64, entries: Vec<Entry<G>>) -> Self {
        Draft {
            after,
            entries,
            receipt: None,
            schedule: None,
            turn: None,
            statements: Vec::new(),
        }
    }

    /// Adds what the change means for its players' lists, results and best times.
    pub fn add_rows(&mut self, rows: &Rows<G>, progress: Option<Progress>, actor: Option<&Player>) {
        for entry in self.entries.iter().filter(|_| G::SEATED) {
            match entry {
                Entry::SeatsSwapped => self.statements.push(rows.swap_seats()),
                Entry::Seated(seated) | Entry::Reseated(seated) => {
                    if let Entry::Reseated(_) = entry {
                        self.statements.push(rows.unseat(seated.seats));
                    }
                    self.statements
                        .extend([rows.visit(&seated.player.clone().into()), rows.seat(seated)]);
                }
                _ => {}
            }
        }
        let is_seated = !self.statements.is_empty();
        let Some(after) = progress.or_else(|| is_seated.then(|| rows.state.game.progress())) else {
            return;
        };
        if let (Progress::Playing(_), Progress::Playing(turn), false) =
            (rows.state.game.progress(), after, is_seated)
        {
            self.turn = rows.changes_turn(turn).then_some(turn);
            return;
        }
        self.statements
            .extend(actor.map(|player| rows.visit(player)));
        self.statements
            .extend(rows.progress(after, actor.map(|it| &it.id)));
        if let (
            Some(player),
            Some(Outcome {
                category: Some(level),
                time: Some(millis),
                ..
            }),
        ) = (actor, after.outcome())
        {
            self.statements
                .push(player_games::best_time(&player.id, level, millis));
        }
    }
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
            let mut draft = Draft::new(
                version,
                effect.events.into_iter().map(Entry::Game).collect(),
            );
            // Asked again, it must still lead to the next game.
            draft.receipt = actor.receipt.filter(|_| effect.next_game.is_none());
            draft.schedule = self.schedule(effect.wake, now);
            draft
                .entries
                .extend(effect.swaps_seats.then_some(Entry::SeatsSwapped));
            if let Some(seats) = effect.seat {
                let player = actor.player.as_ref().ok_or(SessionError::NoSeat)?;
                if G::SEATED {
                    Box::pin(self.refuse_if_blocked(&player.id)).await?;
                }
                draft
                    .entries
                    .push(Entry::Seated(Seated::owner(player.id.clone(), seats)));
            }
            if let Some(progress) = effect.progress {
                self.with_rows(now.wall, |rows| {
                    draft.add_rows(&rows, Some(progress), actor.player.as_ref())
                });
                if let Some(Outcome {
                    result: Some(result),
                    is_rated: true,
                    ..
                }) = progress.outcome()
                {
                    Box::pin(self.rate(&mut draft, result, now.wall)).await?;
                }
            }
            if effect.reports {
                draft.statements.push(self.report(version + 1));
            }
            self.append(draft, &actor.client, now.wall).await?;
            version += 1;
        }
        if let Some(ui_state) = effect.ui_state {
            self.store_ui_state(ui_state, version).await?;
        }
        Ok(effect.next_game)
    }

    async fn rate(
        &self,
        draft: &mut Draft<G>,
        result: GameResult,
        at: Millis,
    ) -> Result<(), StoreError> {
        let owner = |seat| {
            self.state
                .lock()
                .metadata
                .seating
                .owner(Seats::only(seat))
                .cloned()
        };
        if let [Some(first), Some(second)] = [0, 1].map(owner) {
            let (changes, statements) = self
                .shared
                .roster
                .rate(self.id, [first, second], result, at)
                .await?;
            draft.entries.extend(G::rated(changes).map(Entry::Game));
            draft.statements.extend(statements);
        }
        Ok(())
    }

    /// What the sweeper must know after a game's event, unless it knows that already.
    fn schedule(&self, wake: Wake, now: Now) -> Option<Schedule> {
        let soon = now.uptime + LEASE;
        let due = match wake {
            Wake::AsBefore => {
                let state = self.state.lock();
                (!state.metadata.played).then(|| state.first_due(soon))?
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
            turn: draft.turn.map(Seats::bits),
            statements: draft.statements,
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
