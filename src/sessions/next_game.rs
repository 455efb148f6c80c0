//! One game leading to the next: by Again, a rematch, or New game.

use std::sync::Arc;

use super::actor::Actor;
use super::any_session::AnySession;
use super::create::begin;
use super::error::SessionError;
use super::keys::Keys;
use super::log::{Entry, NextGame};
use super::registry::{FromSession, Sessions};
use super::seating::Seated;
use super::session::Session;
use super::state::GameState;
use super::writer::{check_room, to_the_end};
use crate::games::{Game, NextSetup};
use crate::jobs::Job;
use crate::limits::Client;
use crate::store::{Header, StoreError};

impl<S: ?Sized + AnySession> Sessions<S> {
    /// Returns the play key of the game that follows `old`, which is started if need be.
    pub(super) async fn next_game<G: Game<Job: Job<G::Action>>>(
        self: &Arc<Self>,
        old: &Arc<Session<G>>,
        actor: &Actor,
        NextSetup { setup, shared }: NextSetup<G>,
    ) -> Result<String, SessionError>
    where
        S: FromSession<G>,
    {
        let seen = old.read(|state, _| state.metadata.next_game.clone());
        if let Some(next) = &seen
            && shared
            && self.is_still_on_offer(old, next).await?
        {
            return Ok(next.play_key.clone());
        }
        let players = old.next_players().await?;
        let new = self
            .store_new::<G>(
                Keys::random(),
                setup,
                players.clone(),
                &actor.client,
                |_, _| Vec::new(),
            )
            .await?;
        let ours = NextGame::new(&new.header, shared);
        let offered = old.offer(ours.clone(), seen, &actor.client).await?;
        // If a rival came first, nobody ever learns of this game, and it expires.
        if offered == ours {
            let seated = players.into_iter().map(|it| it.player.into());
            begin(&new, Vec::from_iter(seated.chain(actor.player.clone()))).await;
        }
        Ok(offered.play_key)
    }

    /// A rematch stands for good, and a new puzzle until there is a move on either board.
    async fn is_still_on_offer<G: Game>(
        self: &Arc<Self>,
        old: &Session<G>,
        next: &NextGame,
    ) -> Result<bool, StoreError> {
        let Some(new) = self.open_next(next).await?.filter(|_| next.shared) else {
            return Ok(false);
        };
        let untouched =
            old.read(|state, _| state.metadata.next_game_since == state.game.board_version());
        Ok(G::SEATED || (untouched && !new.metadata().played))
    }

    pub(super) async fn open_next(
        self: &Arc<Self>,
        next: &NextGame,
    ) -> Result<Option<Arc<S>>, StoreError> {
        let Some((session, _)) = self.open(&next.play_key).await? else {
            return Ok(None);
        };
        match session.refresh().await {
            Err(StoreError::Gone) => Ok(None),
            refreshed => refreshed.map(|()| Some(session)),
        }
    }

    /// A next game that was never played expires, and then another may be started in its place.
    pub async fn forget_expired_next_game(&self, session: &S) -> Result<(), StoreError> {
        let next = session.metadata().next_game.clone();
        if let Some(next) = next
            && !self.keys.contains_key(&next.play_key)
            && self.shared.store.find(&next.play_key).await?.is_none()
        {
            session.metadata().next_game.take_if(|now| *now == next);
            session.streams().broadcast.notify();
        }
        Ok(())
    }
}

impl<G: Game<Job: Job<G::Action>>> Session<G> {
    /// Everyone who still holds a seat, each in their seat for the next game.
    async fn next_players(&self) -> Result<Vec<Seated>, SessionError> {
        let (all, swaps) = self.read(|state, _| {
            (
                Vec::from_iter(state.metadata.seating.iter().cloned()),
                state.game.swaps_seats(),
            )
        });
        let mut players = Vec::new();
        for mut seated in all {
            match &seated.loan {
                Some(loan) if !self.shared.is_in_force(loan).await? => continue,
                Some(_) => {}
                None => self.refuse_if_blocked(&seated.player).await?,
            }
            if swaps {
                seated.seats = seated.seats.swapped();
            }
            players.push(seated);
        }
        Ok(players)
    }

    /// Offers a game that was started from this one's page to everyone on that page.
    pub async fn continue_with(
        self: Arc<Self>,
        header: &Header,
        client: Client,
    ) -> Result<(), SessionError> {
        let next = NextGame::new(header, false);
        to_the_end(async move { self.offer(next, None, &client).await.map(drop) }).await
    }

    /// Returns the game to go to: this one, or that of a rival who changed the offer from `seen`.
    pub(super) async fn offer(
        &self,
        ours: NextGame,
        seen: Option<NextGame>,
        client: &Client,
    ) -> Result<NextGame, SessionError> {
        let decide = |state: &GameState<G>| {
            // An offer that has expired can be forgotten at any moment.
            let offered = &state.metadata.next_game;
            let unrivalled = !ours.shared || offered.is_none() || *offered == seen;
            // A full game has no room for the offer, but its player may still move on.
            let offers = G::HAS_NEXT_GAME && unrivalled && check_room(state, client).is_ok();
            Ok(offers.then(|| Entry::Continued(ours.clone())))
        };
        self.record(client, decide).await?;
        let offered = self.read(|state, _| state.metadata.next_game.clone());
        Ok(offered
            .filter(|offered| ours.shared && Some(offered) != seen.as_ref())
            .unwrap_or(ours))
    }
}
