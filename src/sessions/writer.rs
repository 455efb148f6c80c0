//! The way of every change: take the write lock, decide, and store.

use std::convert::Infallible;
use std::time::Instant;

use tokio::sync::MutexGuard;

use super::actor::Actor;
use super::append::Draft;
use super::error::{ActError, SessionError};
use super::log::Entry;
use super::session::Session;
use super::state::GameState;
use crate::games::{Decision, Game, NextSetup, Now, Seats};
use crate::jobs::Job;
use crate::limits::{Client, RateLimit};
use crate::store::StoreError;

/// How often a change is decided again because another came first.
const MOST_TRIES: usize = 1_000;
/// A hint that is outdated this often by friends' clicks makes them wait for it.
const MOST_JOBS_UNLOCKED: usize = 3;

/// How far one decision has taken an action.
enum Step<G: Game> {
    Done(Option<NextSetup<G>>),
    Work(G::Job),
}

impl<G: Game<Job: Job<G::Action>>> Session<G> {
    /// Decides and stores an action. If that takes a job, its result is the next action.
    /// Returns the next game, if the action asks for one.
    pub(super) async fn apply(
        &self,
        actor: &Actor,
        mut action: G::Action,
    ) -> Result<Option<NextSetup<G>>, ActError<G::Refusal>> {
        let mut write_lock = self.lock_for_writing().await?;
        for jobs_run in 0..MOST_TRIES {
            let attempt = |is_current| self.decide_and_store(actor, action.clone(), is_current);
            let job = match self.retry_on_conflict(attempt).await? {
                Step::Work(job) => job,
                Step::Done(next_game) => return Ok(next_game),
            };
            if job.blocks_the_game() || jobs_run >= MOST_JOBS_UNLOCKED {
                action = self.run_job(job, &actor.client).await?;
            } else {
                drop(write_lock);
                action = self.run_job(job, &actor.client).await?;
                write_lock = self.lock_for_writing().await?;
            }
        }
        Err(SessionError::Busy.into())
    }

    async fn run_job(&self, job: G::Job, client: &Client) -> Result<G::Action, SessionError> {
        // Someone is waiting for an answer, and only the game can say what a late one is worth.
        let never_outdated = Box::new(|| false);
        let result = job.run_on(&self.shared.pools, client.clone(), never_outdated);
        Box::pin(result).await?.ok_or(SessionError::Busy)
    }

    async fn decide_and_store(
        &self,
        actor: &Actor,
        action: G::Action,
        is_current: bool,
    ) -> Result<Step<G>, ActError<G::Refusal>> {
        // Seats and selections may have changed on another server.
        conflict_unless(is_current || !G::SEATED)?;
        let now = self.store_overdue().await?;
        let (version, decided) =
            self.read(|state, _| (state.metadata.version, decide(state, actor, action, now)));
        // An append finds out by itself that memory is behind the store. No other answer does.
        let appends = matches!(&decided, Ok(Decision::Effect(it)) if !it.events.is_empty());
        conflict_unless(is_current || appends)?;
        Ok(match decided? {
            Decision::Nothing => Step::Done(None),
            Decision::Work(job) => Step::Work(job),
            Decision::Effect(effect) => {
                Step::Done(self.store_effect(effect, version, actor, now).await?)
            }
        })
    }

    /// Lets a flag fall before anything else happens. Returns the time by which that was judged.
    async fn store_overdue(&self) -> Result<Now, SessionError> {
        let mut now = self.shared.uptime.exact(&*self.shared.store).await?;
        now.gone = self.who_is_gone(now.uptime).await?;
        let overdue = self.read(|state, _| {
            let (game, action) = (&state.game, state.game.overdue(now)?);
            let decided = game.decide(&state.ui.state, Seats::NONE, action, now, &mut rand::rng());
            Some((state.metadata.version, decided.ok()?))
        });
        if let Some((version, Decision::Effect(effect))) = overdue {
            Box::pin(self.store_effect(effect, version, &Actor::default(), now)).await?;
        }
        Ok(now)
    }

    /// Does what is overdue, with nobody acting.
    pub(super) async fn apply_overdue(&self) -> Result<(), SessionError> {
        self.write(|| async { self.store_overdue().await.map(drop) })
            .await
    }

    /// Stores an entry that is no business of the rules, if `decide` gives one.
    pub(super) async fn record(
        &self,
        client: &Client,
        decide: impl Fn(&GameState<G>) -> Result<Option<Entry<G>>, SessionError>,
    ) -> Result<(), SessionError> {
        self.write(|| async {
            let (after, entry, now) =
                self.read(|state, now| (state.metadata.version, decide(state), now));
            if let Some(entry) = entry? {
                let mut draft = Draft::new(after, vec![entry]);
                self.with_rows(now.wall, |rows| draft.add_rows(&rows, None, None));
                self.append(draft, client, now.wall).await?;
            }
            Ok(())
        })
        .await
    }

    /// Makes a change under the write lock, with memory level with the store.
    async fn write<Change>(&self, change: impl Fn() -> Change) -> Result<(), SessionError>
    where
        Change: Future<Output = Result<(), SessionError>>,
    {
        let _write_lock = self.lock_for_writing().await?;
        let change = &change;
        let written = self.retry_on_conflict(|is_current| async move {
            conflict_unless(is_current)?;
            Ok::<_, ActError<Infallible>>(change().await?)
        });
        written.await.map_err(|ActError::Session(error)| error)
    }

    /// When the store fails, all who were waiting are refused at once, and not one after another.
    async fn lock_for_writing(&self) -> Result<MutexGuard<'_, ()>, StoreError> {
        let asked = Instant::now();
        let write_lock = self.write_lock.lock().await;
        match &*self.last_store_failure.lock() {
            Some((at, error)) if *at > asked => Err(error.clone()),
            _ => Ok(write_lock),
        }
    }

    /// Catches up and tries again whenever another server came first. `attempt` is told whether
    /// memory is known to be level with the store.
    async fn retry_on_conflict<T, Refusal, Attempt>(
        &self,
        attempt: impl Fn(bool) -> Attempt,
    ) -> Result<T, ActError<Refusal>>
    where
        Attempt: Future<Output = Result<T, ActError<Refusal>>>,
    {
        for tries in 0..MOST_TRIES {
            let error = match attempt(tries > 0 || !self.shared.store.is_shared()).await {
                Err(ActError::Session(SessionError::Store(error))) => error,
                result => return result,
            };
            let caught_up = match error {
                StoreError::Conflict => Box::pin(self.catch_up()).await,
                error => Err(error),
            };
            if let Err(error) = caught_up {
                *self.last_store_failure.lock() = Some((Instant::now(), error.clone()));
                return Err(error.into());
            }
        }
        Err(SessionError::Busy.into())
    }
}

fn decide<G: Game>(
    state: &GameState<G>,
    actor: &Actor,
    action: G::Action,
    now: Now,
) -> Result<Decision<G>, ActError<G::Refusal>> {
    if (actor.receipt).is_some_and(|click| state.metadata.receipts.covers(click)) {
        return Ok(Decision::Nothing);
    }
    if actor
        .version
        .is_some_and(|version| version != state.metadata.version)
    {
        return Err(SessionError::Stale.into());
    }
    let (game, seats) = (&state.game, state.seats(actor.player.as_ref()));
    let decided = game.decide(&state.ui.state, seats, action, now, &mut rand::rng());
    if let Ok(Decision::Effect(effect)) = &decided
        && let Err(no_room) = check_room(state, &actor.client)
        && effect.events.iter().any(|event| game.is_repeatable(event))
    {
        return Err(no_room.into());
    }
    decided.map_err(ActError::Refused)
}

pub(super) fn check_room<G: Game>(
    state: &GameState<G>,
    client: &Client,
) -> Result<(), SessionError> {
    match state.is_full() {
        true => Err(SessionError::LogFull),
        false => Ok(client.spend(RateLimit::StoredBytes, 0)?),
    }
}

fn conflict_unless(is_current: bool) -> Result<(), StoreError> {
    is_current.then_some(()).ok_or(StoreError::Conflict)
}

/// Runs a change in a task of its own, so that a client who hangs up cannot stop it halfway.
pub(super) async fn to_the_end<T, E>(
    change: impl Future<Output = Result<T, E>> + Send + 'static,
) -> Result<T, E>
where
    T: Send + 'static,
    E: From<SessionError> + Send + 'static,
{
    let task = tokio::spawn(change);
    task.await
        .unwrap_or_else(|_| Err(SessionError::Panicked.into()))
}
