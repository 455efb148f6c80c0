//! A session of any kind of game, as the registry and the sweeper see it.

use std::sync::Arc;

use async_trait::async_trait;
use parking_lot::{MappedMutexGuard, Mutex, MutexGuard};

use super::activity::Activity;
use super::actor::Actor;
use super::chat::Line;
use super::error::SessionError;
use super::keys::Browser;
use super::log::Entry;
use super::presence::Streams;
use super::seating::Seated;
use super::session::Session;
use super::state::{GameState, Metadata};
use super::writer::{check_room, to_the_end};
use crate::games::{Game, Membership, Seats};
use crate::jobs::Job;
use crate::limits::{Client, RateLimit};
use crate::store::{GameId, Header, StoreError};

#[async_trait]
pub trait AnySession: Send + Sync + 'static {
    fn id(&self) -> GameId;

    fn header(&self) -> &Header;

    fn streams(&self) -> &Arc<Streams>;

    fn activity(&self) -> &Mutex<Activity>;

    /// The guard holds up every other reader of the game.
    fn metadata(&self) -> MappedMutexGuard<'_, Metadata>;

    fn collection(&self) -> Option<Membership>;

    fn is_record(&self) -> bool;

    /// Takes in what other servers have done, if there can be any.
    async fn refresh(&self) -> Result<(), StoreError>;

    fn resume_background_job(self: Arc<Self>);

    /// Lets a flag fall, or gets a background job going.
    async fn wake(self: Arc<Self>) -> Result<(), SessionError>;

    async fn say(self: Arc<Self>, actor: Actor, name: &str, text: &str)
    -> Result<(), SessionError>;

    /// Seats the browser beside those who hold the key.
    async fn share_seat(
        self: Arc<Self>,
        browser: Browser,
        client: Client,
        key: String,
    ) -> Result<(), SessionError>;
}

#[async_trait]
impl<G: Game<Job: Job<G::Action>>> AnySession for Session<G> {
    fn id(&self) -> GameId {
        self.id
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
        let Actor {
            browser, client, ..
        } = actor;
        client.spend(RateLimit::StoredBytes, 0)?;
        let (name, text) = (self.mask(name), self.mask(text));
        let decide = move |state: &GameState<G>| match state.seats(browser.as_ref()) {
            seats if !state.is_player(seats) => Err(SessionError::NoSeat),
            seats if state.metadata.chat.is_full_for(seats) => Err(SessionError::ChatFull),
            seats => {
                let (name, text) = (name.clone(), text.clone());
                Ok(Some(Entry::Said(Line { name, seats, text })))
            }
        };
        to_the_end(async move { self.record(&client, decide).await }).await
    }

    async fn share_seat(
        self: Arc<Self>,
        browser: Browser,
        client: Client,
        key: String,
    ) -> Result<(), SessionError> {
        to_the_end(async move {
            let decide = |state: &GameState<G>| {
                let seats = state
                    .metadata
                    .seating
                    .seats_of_key(&key)
                    .ok_or(SessionError::NoSeat)?;
                match state.seats(Some(&browser)) {
                    Seats::NONE => check_room(state, &client)?,
                    held if held == seats => return Ok(None),
                    _ => return Err(SessionError::OtherSeat),
                }
                let (browser, key) = (browser.clone(), key.clone());
                Ok(Some(Entry::Seated(Seated {
                    browser,
                    seats,
                    key,
                })))
            };
            self.record(&client, decide).await?;
            self.visit(&browser).await;
            Ok(())
        })
        .await
    }
}
