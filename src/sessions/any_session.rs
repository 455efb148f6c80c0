//! A session of any kind of game, as the registry and the sweeper see it.

use std::any::Any;
use std::sync::Arc;

use async_trait::async_trait;
use parking_lot::{MappedMutexGuard, Mutex, MutexGuard};

use super::activity::Activity;
use super::actor::Actor;
use super::chat::Line;
use super::error::SessionError;
use super::log::Entry;
use super::player::{Player, PlayerId};
use super::player_games::mark_filled;
use super::presence::Streams;
use super::seating::{Loan, Seated};
use super::session::Session;
use super::state::{GameState, Metadata};
use super::writer::{check_room, to_the_end};
use crate::games::{Game, Membership, Millis, Seats};
use crate::jobs::Job;
use crate::limits::{Client, RateLimit};
use crate::store::{GameId, Header, StoreError};

#[async_trait]
pub trait AnySession: Send + Sync + 'static {
    fn id(&self) -> GameId;

    fn into_any(self: Arc<Self>) -> Arc<dyn Any + Send + Sync>;

    fn header(&self) -> &Header;

    fn streams(&self) -> &Arc<Streams>;

    fn activity(&self) -> &Mutex<Activity>;

    /// The guard holds up every other reader of the game.
    fn metadata(&self) -> MappedMutexGuard<'_, Metadata>;

    fn collection(&self) -> Option<Membership>;

    fn is_record(&self) -> bool;

    fn has_seats(&self) -> bool;

    fn is_in_contest(&self) -> bool;

    fn minds_absence(&self) -> bool;

    /// Counts the holders of these seats as being at the board, now and for `more` after.
    fn see(&self, seats: Seats, more: Millis);

    /// Tells the store who was seen here, and finds out who is gone.
    async fn check_absence(&self) -> Result<(), StoreError>;

    async fn store_visit(&self, player: &Player, at: Millis);

    /// Sets the rows of the players' lists by the log.
    async fn fill_rows(&self, player: &PlayerId) -> Result<(), StoreError>;

    /// Takes in what other servers have done, if there can be any.
    async fn refresh(&self) -> Result<(), StoreError>;

    fn resume_background_job(self: Arc<Self>);

    /// Lets a flag fall, or gets a background job going.
    async fn wake(self: Arc<Self>) -> Result<(), SessionError>;

    async fn say(self: Arc<Self>, actor: Actor, name: &str, text: &str)
    -> Result<(), SessionError>;

    /// Hides the others' lines from the actor's seat, or shows them again.
    async fn mute(self: Arc<Self>, actor: Actor, on: bool) -> Result<(), SessionError>;

    /// Seats the player beside the owner of the seat.
    async fn share_seat(
        self: Arc<Self>,
        player: Player,
        client: Client,
        loan: Loan,
    ) -> Result<(), SessionError>;
}

#[async_trait]
impl<G: Game<Job: Job<G::Action>>> AnySession for Session<G> {
    fn id(&self) -> GameId {
        self.id
    }

    fn into_any(self: Arc<Self>) -> Arc<dyn Any + Send + Sync> {
        self
    }

    fn header(&self) -> &Header {
        &self.header
    }

    fn streams(&self) -> &Arc<Streams> {
        &self.streams
    }

    fn activity(&self) -> &Mutex<Activity> {
        &self.activity
    }

    fn metadata(&self) -> MappedMutexGuard<'_, Metadata> {
        MutexGuard::map(self.state.lock(), |state| &mut state.metadata)
    }

    fn collection(&self) -> Option<Membership> {
        self.state.lock().game.collection()
    }

    fn is_record(&self) -> bool {
        self.state.lock().game.is_record()
    }

    fn has_seats(&self) -> bool {
        G::SEATED
    }

    fn is_in_contest(&self) -> bool {
        self.state.lock().game.contest().is_some()
    }

    fn minds_absence(&self) -> bool {
        G::SEATED && self.state.lock().game.minds_absence()
    }

    fn see(&self, seats: Seats, more: Millis) {
        Session::see(self, seats, more);
    }

    async fn check_absence(&self) -> Result<(), StoreError> {
        let now = self.shared.uptime.now().uptime;
        self.who_is_gone(now).await?;
        self.absence.store(&*self.shared.store, self.id, now).await
    }

    async fn store_visit(&self, player: &Player, at: Millis) {
        self.write_visit(player, at).await;
    }

    async fn fill_rows(&self, player: &PlayerId) -> Result<(), StoreError> {
        let _write_lock = self.write_lock.lock().await;
        self.refresh().await?;
        // At the time 0, so that the rows keep their dates.
        let statements = self.with_rows(0, |rows| {
            let seated = rows.state.metadata.seating.iter().filter(|_| G::SEATED);
            let progress = rows.progress(rows.state.game.progress(), Some(player));
            let seats = seated.map(|seated| rows.seat(seated));
            seats
                .chain(progress)
                .chain([mark_filled(player, self.id)])
                .collect()
        });
        self.shared.store.transact(statements).await
    }

    async fn refresh(&self) -> Result<(), StoreError> {
        match self.shared.store.is_shared() {
            true => self.catch_up().await,
            false => Ok(()),
        }
    }

    fn resume_background_job(self: Arc<Self>) {
        self.start_background_job();
    }

    async fn wake(self: Arc<Self>) -> Result<(), SessionError> {
        self.apply_overdue().await?;
        self.start_background_job();
        Ok(())
    }

    async fn say(
        self: Arc<Self>,
        actor: Actor,
        name: &str,
        text: &str,
    ) -> Result<(), SessionError> {
        let Actor { player, client, .. } = actor;
        client.spend(RateLimit::StoredBytes, 0)?;
        let (name, text) = (self.mask(name), self.mask(text));
        let decide = move |state: &GameState<G>| match state.seats(player.as_ref()) {
            seats if !state.is_player(seats) => Err(SessionError::NoSeat),
            seats if state.metadata.chat.is_full_for(seats) => Err(SessionError::ChatFull),
            seats => {
                let (name, text) = (name.clone(), text.clone());
                let is_account = player.as_ref().is_some_and(Player::is_account);
                Ok(Some(Entry::Said(Line {
                    name,
                    seats,
                    text,
                    is_account,
                })))
            }
        };
        to_the_end(async move { self.record(&client, decide).await }).await
    }

    async fn mute(self: Arc<Self>, actor: Actor, on: bool) -> Result<(), SessionError> {
        to_the_end(async move {
            let decide = |state: &GameState<G>| {
                let (seats, before) = (
                    state.seats(actor.player.as_ref()),
                    state.metadata.chat.muted,
                );
                let after = if on {
                    before.with(seats)
                } else {
                    before.without(seats)
                };
                match seats {
                    Seats::NONE => Err(SessionError::NoSeat),
                    _ if after == before => Ok(None),
                    _ => check_room(state, &actor.client).map(|()| Some(Entry::Muted(after))),
                }
            };
            self.record(&actor.client, decide).await
        })
        .await
    }

    async fn share_seat(
        self: Arc<Self>,
        player: Player,
        client: Client,
        loan: Loan,
    ) -> Result<(), SessionError> {
        to_the_end(async move {
            let decide = |state: &GameState<G>| {
                let owner = state
                    .metadata
                    .seating
                    .owners()
                    .find(|it| it.player == loan.from);
                let owner = owner.ok_or(SessionError::NoSeat)?;
                match state.seats(Some(&player)) {
                    held if held.with(owner.seats) == held => return Ok(None),
                    _ if state.game.is_rated() => return Err(SessionError::RatedSeat),
                    Seats::NONE => check_room(state, &client)?,
                    _ => return Err(SessionError::OtherSeat),
                }
                let (player, loan) = (player.id.clone(), Some(loan.clone()));
                Ok(Some(Entry::Seated(Seated {
                    player,
                    loan,
                    ..owner.clone()
                })))
            };
            self.record(&client, decide).await
        })
        .await
    }
}
