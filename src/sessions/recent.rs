//! A browser's recent games. Each has a summary stored beside it, so a list folds no log.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{FutureExt, StreamExt, stream};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::activity::Activity;
use super::any_session::AnySession;
use super::keys::Browser;
use super::registry::Sessions;
use crate::games::{Millis, Seats};
use crate::store::{GameId, Header, Note, StoreError};

const SUMMARY_NOTE: &str = "summary";
/// A summary goes with its game, and never before.
const SUMMARY_LIFETIME: Duration = Duration::from_secs(100 * 365 * 24 * 60 * 60);
/// Above any version, so that only a game's notes are read.
const NO_CHANGES: u64 = u32::MAX as u64;
/// How many games are listed at once. Moves and the heartbeat wait in the same queue, or for the
/// same few connections.
pub(super) const LISTED_AT_ONCE: usize = 256;
const LISTED_AT_ONCE_IF_SHARED: usize = 2;

pub struct Recent {
    pub header: Header,
    pub visited: Millis,
    pub summary: Value,
}

#[derive(Serialize, Deserialize)]
struct StoredSummary {
    version: u64,
    seats: HashMap<Browser, Seats>,
    summaries: Vec<(Seats, Value)>,
}

impl<S: ?Sized + AnySession> Sessions<S> {
    /// Newest first. A game that cannot be read is left out.
    pub async fn recent(
        self: &Arc<Self>,
        browser: &Browser,
        most: usize,
    ) -> Result<Vec<Recent>, StoreError> {
        self.store_activity(|activity| activity.has_unstored_visit(browser))
            .await;
        let mut games = Vec::new();
        for (id, visited) in self.shared.store.recent(&browser.0, most).await? {
            if let Ok((header, summary)) = self.summary(id, browser).await {
                games.push(Recent {
                    header,
                    visited,
                    summary,
                });
            }
        }
        Ok(games)
    }

    async fn summary(
        self: &Arc<Self>,
        id: GameId,
        browser: &Browser,
    ) -> Result<(Header, Value), StoreError> {
        let is_loaded = self.games.contains_key(&id);
        if !is_loaded && let Some(summary) = self.stored_summary(id, browser).await? {
            return Ok((self.shared.store.header(id).await?, summary));
        }
        let session = self.open_id(id).await?;
        if !is_loaded {
            // Its server was killed before storing a summary, or was of a release that stored none.
            self.shared.unlisted.insert(id);
        }
        session.refresh().await?;
        let seats = session.metadata().seating.seats(Some(browser));
        Ok((
            session.header().clone(),
            (self.options.summarize)(&session, seats),
        ))
    }

    async fn stored_summary(
        &self,
        id: GameId,
        browser: &Browser,
    ) -> Result<Option<Value>, StoreError> {
        let notes = self.shared.store.tail(id, NO_CHANGES).await?.notes;
        let note = notes.iter().find(|note| note.name == SUMMARY_NOTE);
        let Some(stored) =
            note.and_then(|note| serde_json::from_str::<StoredSummary>(&note.body).ok())
        else {
            return Ok(None);
        };
        let is_current = self
            .shared
            .store
            .tail(id, stored.version)
            .await?
            .changes
            .is_empty();
        let held = stored.seats.get(browser).copied().unwrap_or_default();
        let mut summaries = stored.summaries.into_iter().filter(|_| is_current);
        Ok(summaries.find_map(|(seats, summary)| (seats == held).then_some(summary)))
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
            for (browser, at) in visits {
                self.shared.store_visit(&browser, id, at).await;
            }
            let note = self.summary_note(&session)?;
            self.shared
                .store
                .put_note(id, note, SUMMARY_LIFETIME)
                .await
                .ok()
        };
        let ids = Vec::from_iter(unlisted.iter().map(|id| *id));
        let at_once = match self.shared.store.is_shared() {
            true => LISTED_AT_ONCE_IF_SHARED,
            false => LISTED_AT_ONCE,
        };
        let store_all = stream::iter(ids).for_each_concurrent(at_once, |id| store(id).map(drop));
        store_all.await;
    }

    fn summary_note(&self, session: &S) -> Option<Note> {
        let metadata = session.metadata();
        let seated = metadata
            .seating
            .iter()
            .map(|it| (it.browser.clone(), it.seats));
        let (version, seats) = (metadata.version, HashMap::from_iter(seated));
        drop(metadata);
        let summaries = [Seats::NONE, Seats::only(0), Seats::only(1), Seats::BOTH]
            .into_iter()
            .filter(|held| *held == Seats::NONE || seats.values().any(|seats| seats == held))
            .map(|held| (held, (self.options.summarize)(session, held)))
            .collect();
        let body = serde_json::to_string(&StoredSummary {
            version,
            seats,
            summaries,
        })
        .ok()?;
        Some(Note {
            name: SUMMARY_NOTE.into(),
            body,
        })
    }
}
