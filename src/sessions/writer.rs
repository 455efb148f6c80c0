//! The way of every change: decide, append, and only then update memory and notify.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::time::Duration;

use super::keys::{self, Browser};
use super::lanes::{Ticket, Work};
use super::log::{self, Entry};
use super::session::MARKS_NOTE;
use super::table::{Line, Marked, Next, Table};
use super::{Failure, Hosted, Session, Trouble};
use crate::games::{self, Decision, Millis, Now, Seats, Wake};
use crate::store::{Append, BestTime, Change, Note, Standing, StoreError};

/// Moves, offers and chat lines together.
const MOST_CHANGES: u64 = 100_000;
/// How often a change is decided again because another server came first.
const MOST_TRIES: usize = 1_000;
const MARKS_LIFETIME: Duration = Duration::from_secs(24 * 60 * 60);
/// How long a server has to do a chore before another may take it over.
pub(super) const LEASE: Millis = 4_000;

/// A decided change, on its way to the store.
struct Draft<G: Hosted> {
    /// The version that it was decided on.
    after: u64,
    entries: Vec<Entry<G>>,
    standing: Option<Standing>,
    best_time: Option<BestTime>,
}

impl<G: Hosted> Session<G> {
    /// Judges and stores a player's action, and returns the setup of a game that it asks for.
    /// `may_work` is asked before any slow job is started on the player's behalf.
    pub(super) async fn act(
        self: &Arc<Self>,
        browser: Option<Browser>,
        action: G::Action,
        may_work: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Result<Option<(G::Setup, bool)>, Failure<G::Refusal>> {
        let session = self.clone();
        // In a task of its own, so that a client who hangs up cannot stop it halfway.
        let task = tokio::spawn(async move {
            let turn = session.turn.lock().await;
            if session.table.lock().version >= MOST_CHANGES {
                return Err(Trouble::Full.into());
            }
            let sequel = session
                .settle(browser.as_ref(), Some(action), &may_work)
                .await?;
            drop(turn);
            session.start_chores();
            if let Some(browser) = &browser {
                session.visit(browser).await;
            }
            Ok(sequel)
        });
        task.await.unwrap_or(Err(Trouble::Busy.into()))
    }

    /// Does what is overdue, and then the action. The caller holds the turn.
    async fn settle(
        &self,
        browser: Option<&Browser>,
        mut action: Option<G::Action>,
        may_work: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<(G::Setup, bool)>, Failure<G::Refusal>> {
        // An append finds out by itself that memory is behind the store. Nothing else does, so any
        // other answer needs a look at the store first, as do seats and selections.
        let mut current = !self.house.store.is_shared();
        if G::SEATED && !current {
            self.catch_up().await?;
            current = true;
        }
        for _ in 0..MOST_TRIES {
            let now = self.house.uptime.exact(&*self.house.store).await?;
            let (version, overdue, decision) = {
                let table = self.table.lock();
                let overdue = table.game.overdue(now);
                let decide = |action| {
                    let (marks, seats) = (table.marks(), table.seats(browser));
                    table
                        .game
                        .decide(marks, seats, action, now, &mut rand::rng())
                };
                let is_overdue = overdue.is_some();
                let decision = overdue.or_else(|| action.clone()).map(decide);
                (
                    table.version,
                    is_overdue,
                    decision.unwrap_or(Ok(Decision::Nothing)),
                )
            };
            match decision {
                Ok(Decision::Change(change)) if current || !change.events.is_empty() => {
                    match self.store(change, version, browser, now).await {
                        Err(StoreError::Conflict) => {}
                        Ok(()) if overdue => continue,
                        result => return Ok(result.map(|()| None)?),
                    }
                }
                Ok(Decision::Work(job)) if current => {
                    action = Some(self.work(job, may_work).await?);
                    self.refresh().await?;
                    continue;
                }
                Ok(Decision::Sequel { setup, shared }) if current => {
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

    async fn work(
        &self,
        job: G::Job,
        may_work: &(dyn Fn() -> bool + Sync),
    ) -> Result<G::Action, Trouble> {
        let stand_in = job.stand_in();
        if !may_work() {
            return stand_in.ok_or(Trouble::TooMuchWork);
        }
        let result = match self.queue(job) {
            Some(ticket) => ticket.await.ok().flatten(),
            None => None,
        };
        result.or(stand_in).ok_or(Trouble::Busy)
    }

    fn queue(&self, job: G::Job) -> Option<Ticket<G::Action>> {
        let (epoch, asked) = (self.epoch.clone(), self.epoch.load(Relaxed));
        job.queue(
            &self.house.lanes,
            Box::new(move || epoch.load(Relaxed) != asked),
        )
    }

    async fn store(
        &self,
        change: games::Change<G>,
        after: u64,
        browser: Option<&Browser>,
        now: Now,
    ) -> Result<(), StoreError> {
        if !change.events.is_empty() {
            let mut entries: Vec<Entry<G>> = change.events.into_iter().map(Entry::Game).collect();
            entries.extend(
                browser
                    .zip(change.seat)
                    .map(|(browser, seats)| Entry::Seated {
                        browser: browser.clone(),
                        seats,
                        key: keys::new(keys::SEAT),
                    }),
            );
            let due = match change.wake {
                // Only a game with a chore can be due before its first event.
                Wake::AsBefore => self.read(|table, _| {
                    (!table.played).then(|| table.game.chore().map(|_| now.uptime + LEASE))
                }),
                Wake::Never => Some(None),
                Wake::At(uptime) => Some(Some(uptime)),
                Wake::Soon => Some(Some(now.uptime + LEASE)),
            };
            let best_time = browser
                .zip(change.time)
                .map(|(browser, (level, millis))| BestTime {
                    browser: browser.0.clone(),
                    level: level.into(),
                    millis,
                });
            let draft = Draft {
                after,
                entries,
                standing: due.map(|due| Standing { played: true, due }),
                best_time,
            };
            self.commit(draft, now.wall).await?;
        }
        match change.marks {
            Some(marks) => self.store_marks(marks).await,
            None => Ok(()),
        }
    }

    async fn commit(&self, draft: Draft<G>, at: Millis) -> Result<(), StoreError> {
        let append = Append {
            change: Change {
                version: draft.after + 1,
                at,
                body: log::write(&draft.entries)?,
            },
            standing: draft.standing,
            best_time: draft.best_time,
        };
        self.house.store.append(self.id, append).await?;
        self.house.changes.fetch_add(1, Relaxed);
        self.update(|table| {
            // A reader may have fetched this very change from a shared store already.
            if table.version == draft.after {
                table.apply(draft.entries, at);
            }
        });
        Ok(())
    }

    async fn store_marks(&self, marks: G::Marks) -> Result<(), StoreError> {
        let (epoch, view) = self.read(|table, _| (table.game.epoch(), table.view() + 1));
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
    async fn record(
        self: &Arc<Self>,
        decide: impl Fn(&Table<G>) -> Result<Option<Entry<G>>, Trouble> + Send + Sync + 'static,
    ) -> Result<(), Trouble> {
        let session = self.clone();
        let task = tokio::spawn(async move {
            let _turn = session.turn.lock().await;
            session.refresh().await?;
            for _ in 0..MOST_TRIES {
                let (after, entry, now) =
                    session.read(|table, now| (table.version, decide(table), now));
                let Some(entry) = entry? else { return Ok(()) };
                if after >= MOST_CHANGES {
                    return Err(Trouble::Full);
                }
                let draft = Draft {
                    after,
                    entries: vec![entry],
                    standing: None,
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

    pub async fn say(
        self: &Arc<Self>,
        browser: Option<Browser>,
        name: &str,
        text: &str,
    ) -> Result<(), Trouble> {
        let (name, text) = (self.mask(name), self.mask(text));
        self.record(move |table| {
            let seats = table.seats(browser.as_ref());
            if !table.admits(seats) {
                return Err(Trouble::NoSeat);
            }
            let (name, text) = (name.clone(), text.clone());
            Ok(Some(Entry::Said(Line { name, seats, text })))
        })
        .await
    }

    pub async fn share_seat(
        self: &Arc<Self>,
        browser: &Browser,
        seat_key: &str,
    ) -> Result<(), Trouble> {
        let (newcomer, key) = (browser.clone(), seat_key.to_owned());
        self.record(move |table| {
            let seats = table.seats_behind(&key).ok_or(Trouble::NoSeat)?;
            match table.seats(Some(&newcomer)) {
                Seats::NONE => Ok(Some(Entry::Seated {
                    browser: newcomer.clone(),
                    seats,
                    key: key.clone(),
                })),
                held if held == seats => Ok(None),
                _ => Err(Trouble::OtherSeat),
            }
        })
        .await?;
        self.visit(browser).await;
        Ok(())
    }

    /// Offers everyone the next game, unless a rival has changed the offer from `seen`.
    pub(super) async fn offer_next(
        self: &Arc<Self>,
        next: Next,
        seen: Option<Next>,
    ) -> Result<(), Trouble> {
        self.record(move |table| {
            let unrivalled = !next.shared || table.next == seen;
            Ok(unrivalled.then(|| Entry::Continued(next.clone())))
        })
        .await
    }

    /// Acts for the server: on what is overdue, and on a chore's result.
    pub(super) async fn serve(&self, action: Option<G::Action>) {
        let _turn = self.turn.lock().await;
        let result = self.settle(None, action, &|| true).await;
        if let Err(Failure::Trouble(error)) = &result {
            tracing::warn!(game = self.id, %error, "a due action must wait");
        }
    }

    /// Works off the game's chores in the background. What fails stays due, and is swept up later.
    pub(super) fn start_chores(self: &Arc<Self>) {
        let Some((epoch, job)) =
            self.read(|table, _| Some((table.game.epoch(), table.game.chore()?)))
        else {
            return;
        };
        if self.busy_with_chores.swap(true, SeqCst) {
            return;
        }
        let session = self.clone();
        let ticket = self.queue(job);
        tokio::spawn(async move {
            if let Some(ticket) = ticket
                && let Ok(Some(result)) = ticket.await
            {
                session.serve(Some(result)).await;
            }
            session.busy_with_chores.store(false, SeqCst);
            if session.read(|table, _| table.game.epoch()) != epoch {
                session.start_chores();
            }
        });
    }
}
