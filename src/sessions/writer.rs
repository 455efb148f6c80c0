//! The way of every change: decide, append, and only then update memory and notify.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::chores::LEASE;
use super::keys::{self, Browser};
use super::lanes::Work;
use super::log::{self, Entry};
use super::session::MARKS_NOTE;
use super::table::{Marked, Table};
use super::{Failure, Hosted, Session, Trouble};
use crate::games::{Decision, Effect, Game, Millis, Now, Wake};
use crate::store::{Append, BestTime, Change, Note, Schedule, StoreError};

/// How often a change is decided again because another server came first.
const MOST_TRIES: usize = 1_000;
/// A hint that is outdated this often by friends' clicks makes them wait for it.
const MOST_TRIES_ASIDE: usize = 3;
const MARKS_LIFETIME: Duration = Duration::from_secs(24 * 60 * 60);

/// The setup of the game that an action asked for, and whether it is shared.
type Settled<G> = Result<Option<(<G as Game>::Setup, bool)>, Failure<<G as Game>::Refusal>>;

/// A decided change, on its way to the store.
struct Draft<G: Hosted> {
    /// The version that it was decided on.
    after: u64,
    entries: Vec<Entry<G>>,
    schedule: Option<Schedule>,
    best_time: Option<BestTime>,
}

impl<G: Hosted> Session<G> {
    /// Judges and stores a player's action. `may_work` is asked before any slow job is started for it.
    pub(super) async fn act(
        self: &Arc<Self>,
        browser: Option<Browser>,
        action: G::Action,
        may_work: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Settled<G> {
        let session = self.clone();
        // In a task of its own, so that a client who hangs up cannot stop it halfway.
        let task = tokio::spawn(async move {
            let sequel = session
                .settle(browser.as_ref(), Some(action), Some(&may_work))
                .await?;
            session.start_chores();
            if let Some(browser) = &browser {
                session.visit(browser).await;
            }
            Ok(sequel)
        });
        task.await.unwrap_or(Err(Trouble::Busy.into()))
    }

    /// Does what is overdue, and then the action. With no `may_work`, it is the server's own.
    pub(super) async fn settle(
        &self,
        browser: Option<&Browser>,
        mut action: Option<G::Action>,
        may_work: Option<&(dyn Fn() -> bool + Sync)>,
    ) -> Settled<G> {
        let mut turn = self.turn.lock().await;
        // An append finds out by itself that memory is behind the store. Nothing else does, so any
        // other answer needs a look at the store first, as do seats and selections.
        let mut current = !self.house.store.is_shared();
        if G::SEATED && !current {
            self.catch_up().await?;
            current = true;
        }
        for tries in 0..MOST_TRIES {
            let now = self.house.uptime.exact(&*self.house.store).await?;
            let (version, full, overdue, decision) = {
                let table = self.table.lock();
                let overdue = table.game.overdue(now);
                let is_overdue = overdue.is_some();
                let (marks, seats) = (table.marks(), table.seats(browser));
                let decision = match overdue.or_else(|| action.clone()) {
                    Some(action) => table
                        .game
                        .decide(marks, seats, action, now, &mut rand::rng()),
                    None => Ok(Decision::Nothing),
                };
                (table.version, table.is_full(), is_overdue, decision)
            };
            match decision {
                Ok(Decision::Effect(_)) if full && !overdue && may_work.is_some() => {
                    return Err(Trouble::Full.into());
                }
                Ok(Decision::Effect(effect)) if effect.seat.is_some() && browser.is_none() => {
                    return Err(Trouble::NoSeat.into());
                }
                Ok(Decision::Effect(effect)) if current || !effect.events.is_empty() => {
                    match self.store(effect, version, browser, now).await {
                        Err(StoreError::Conflict) => {}
                        Ok(()) if overdue => continue,
                        result => return Ok(result.map(|()| None)?),
                    }
                }
                Ok(Decision::Work(job)) if current => {
                    let allowed = may_work.is_none_or(|may_work| may_work());
                    if job.is_a_move() || tries >= MOST_TRIES_ASIDE {
                        action = Some(self.work(job, allowed).await?);
                    } else {
                        drop(turn);
                        action = Some(self.work(job, allowed).await?);
                        turn = self.turn.lock().await;
                    }
                    self.refresh().await?;
                    continue;
                }
                Ok(Decision::NextGame { setup, shared }) if current => {
                    return Ok(Some((setup, shared)));
                }
                Ok(Decision::Nothing) if current => return Ok(None),
                Err(refusal) if current => return Err(Failure::Refused(refusal)),
                _ => {}
            }
            self.catch_up().await?;
            current = true;
        }
        Err(Trouble::Busy.into())
    }

    async fn store(
        &self,
        effect: Effect<G>,
        mut version: u64,
        browser: Option<&Browser>,
        now: Now,
    ) -> Result<(), StoreError> {
        if !effect.events.is_empty() {
            let mut entries: Vec<Entry<G>> = effect.events.into_iter().map(Entry::Game).collect();
            if let Some((browser, seats)) = browser.cloned().zip(effect.seat) {
                let key = keys::new(keys::SEAT);
                entries.push(Entry::Seated {
                    browser,
                    seats,
                    key,
                });
            }
            let best_time = browser
                .zip(effect.time)
                .map(|(browser, (level, millis))| BestTime {
                    browser: browser.0.clone(),
                    level: level.into(),
                    millis,
                });
            let draft = Draft {
                after: version,
                entries,
                schedule: self.schedule(effect.wake, now),
                best_time,
            };
            self.commit(draft, now.wall).await?;
            version += 1;
        }
        match effect.ui_state {
            Some(marks) => self.store_marks(marks, version).await,
            None => Ok(()),
        }
    }

    /// What the sweeps must know after a game's event, unless they know it already.
    fn schedule(&self, wake: Wake, now: Now) -> Option<Schedule> {
        let soon = now.uptime + LEASE;
        let due = match wake {
            Wake::AsBefore => {
                let table = self.table.lock();
                // Before its first event, a game is due only if it has a chore.
                (!table.played).then(|| table.game.background_job().map(|_| soon))?
            }
            Wake::Never => None,
            Wake::At(uptime) => Some(uptime),
            Wake::Soon => Some(soon),
        };
        Some(Schedule { played: true, due })
    }

    async fn commit(&self, draft: Draft<G>, at: Millis) -> Result<(), StoreError> {
        let body = log::write(&draft.entries)?;
        let bytes = body.len();
        let append = Append {
            change: Change {
                version: draft.after + 1,
                at,
                body,
            },
            schedule: draft.schedule,
            best_time: draft.best_time,
        };
        self.house.store.append(self.id, append).await?;
        self.house.changes.fetch_add(1, Relaxed);
        self.update(|table| {
            // A reader may have fetched this very change from a shared store already.
            if table.version == draft.after {
                table.apply(draft.entries, at, bytes);
            }
        });
        Ok(())
    }

    /// The marks were made for that version, and another server may have moved since.
    async fn store_marks(&self, marks: G::UiState, version: u64) -> Result<(), StoreError> {
        let stamp = |table: &Table<G>, _| {
            (table.version == version).then(|| (table.game.board_version(), table.view() + 1))
        };
        let (epoch, view) = self.read(stamp).ok_or(StoreError::Conflict)?;
        let marked = Marked { epoch, view, marks };
        let note = Note {
            name: MARKS_NOTE.into(),
            body: serde_json::to_string(&marked).map_err(log::damaged)?,
        };
        self.house
            .store
            .put_note(self.id, note, MARKS_LIFETIME)
            .await?;
        self.update(|table| table.mark(marked));
        Ok(())
    }

    /// Stores an entry that is no business of the rules, if `decide` gives one.
    pub(super) async fn record(
        self: &Arc<Self>,
        decide: impl Fn(&Table<G>) -> Result<Option<Entry<G>>, Trouble> + Send + Sync + 'static,
    ) -> Result<(), Trouble> {
        let session = self.clone();
        let task = tokio::spawn(async move {
            let _turn = session.turn.lock().await;
            session.refresh().await?;
            for _ in 0..MOST_TRIES {
                let (after, full, entry, now) =
                    session.read(|table, now| (table.version, table.is_full(), decide(table), now));
                let Some(entry) = entry? else { return Ok(()) };
                if full {
                    return Err(Trouble::Full);
                }
                let draft = Draft {
                    after,
                    entries: vec![entry],
                    schedule: None,
                    best_time: None,
                };
                match session.commit(draft, now.wall).await {
                    Err(StoreError::Conflict) => session.catch_up().await?,
                    result => return Ok(result?),
                }
            }
            Err(Trouble::Busy)
        });
        task.await.unwrap_or(Err(Trouble::Busy))
    }
}
