//! Each game has a summary stored beside it, so that a list folds no log.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{FutureExt, StreamExt, stream};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::activity::Activity;
use super::any_session::AnySession;
use super::registry::Sessions;
use crate::games::Seats;
use crate::store::{GameId, Note, StoreError};

const SUMMARY_NOTE: &str = "summary";
/// A summary goes with its game, and never before.
const SUMMARY_LIFETIME: Duration = Duration::from_secs(100 * 365 * 24 * 60 * 60);
/// Above any version, so that only a game's notes are read.
const NO_CHANGES: u64 = u32::MAX as u64;
/// How many games are listed at once. Moves and the heartbeat wait in the same queue, or for the
/// same few connections.
pub(super) const LISTED_AT_ONCE: usize = 256;
const LISTED_AT_ONCE_IF_SHARED: usize = 2;

#[derive(Serialize, Deserialize)]
struct StoredSummary {
    version: u64,
    by_seats: Vec<(Seats, Value)>,
}

impl<S: ?Sized + AnySession> Sessions<S> {
    /// What a list shows of the game, to the holder of those seats.
    pub async fn summary(self: &Arc<Self>, id: GameId, seats: Seats) -> Result<Value, StoreError> {
        let is_loaded = self.games.contains_key(&id);
        if !is_loaded && let Some(summary) = self.stored_summary(id, seats).await? {
            return Ok(summary);
        }
        let session = self.open_id(id).await?;
        if !is_loaded {
            // Its server was killed before storing a summary, or was of a release that stored none.
            self.shared.unlisted.insert(id);
        }
        session.refresh().await?;
        Ok((self.options.summarize)(&session, seats))
    }

    async fn stored_summary(&self, id: GameId, held: Seats) -> Result<Option<Value>, StoreError> {
        let store = &self.shared.store;
        let notes = store.tail(id, NO_CHANGES).await?.notes;
        let note = notes.iter().find(|note| note.name == SUMMARY_NOTE);
        let Some(stored) =
            note.and_then(|note| serde_json::from_str::<StoredSummary>(&note.body).ok())
        else {
            return Ok(None);
        };
        let is_current = store.tail(id, stored.version).await?.changes.is_empty();
        let mut summaries = stored.by_seats.into_iter().filter(|_| is_current);
        Ok(summaries.find_map(|(seats, summary)| (seats == held).then_some(summary)))
    }

    pub(super) fn written_at_once(&self) -> usize {
        match self.shared.store.is_shared() {
            true => LISTED_AT_ONCE_IF_SHARED,
            false => LISTED_AT_ONCE,
        }
    }

    /// Stores the visits and summaries of the games whose activity is `due`.
    pub async fn store_activity(&self, due: impl Fn(&Activity) -> bool) {
        let unlisted = &self.shared.unlisted;
        let due = &due;
        let store = |id| async move {
            let session = self.games.get(&id).map(|session| session.clone());
            if session
                .as_ref()
                .is_some_and(|it| !due(&it.activity().lock()))
            {
                return None;
            }
            unlisted.remove(&id);
            let session = session?;
            let visits = session.activity().lock().take_visits();
            for (player, at) in visits {
                session.store_visit(&player.into(), at).await;
            }
            let note = self.summary_note(&session)?;
            self.shared
                .store
                .put_note(id, note, SUMMARY_LIFETIME)
                .await
                .ok()
        };
        let ids = Vec::from_iter(unlisted.iter().map(|id| *id));
        let at_once = self.written_at_once();
        let store_all = stream::iter(ids).for_each_concurrent(at_once, |id| store(id).map(drop));
        store_all.await;
    }

    fn summary_note(&self, session: &S) -> Option<Note> {
        let metadata = session.metadata();
        let seated = metadata.seating.owners().map(|it| it.seats);
        let (version, held) = (
            metadata.version,
            Vec::from_iter(seated.chain([Seats::NONE])),
        );
        drop(metadata);
        let summarize = |seats| (seats, (self.options.summarize)(session, seats));
        let by_seats = held.into_iter().map(summarize).collect();
        let body = serde_json::to_string(&StoredSummary { version, by_seats }).ok()?;
        Some(Note {
            name: SUMMARY_NOTE.into(),
            body,
        })
    }
}
