//! Starting and seating the games of a contest. Each step can be taken twice, or by two servers at once.

use std::sync::Arc;

use super::any_session::AnySession;
use super::error::SessionError;
use super::keys::Keys;
use super::log::Entry;
use super::player::PlayerId;
use super::registry::{FromSession, Sessions};
use super::seating::Seated;
use super::session::Session;
use super::state::GameState;
use crate::games::{Game, Millis, Seats};
use crate::jobs::Job;
use crate::limits::Client;
use crate::store::StoreError;

impl<S: ?Sized + AnySession> Sessions<S> {
    /// The game of those keys, which is started if there is none. `setup` is told the uptime.
    pub async fn open_or_start<G: Game>(
        self: &Arc<Self>,
        keys: &Keys,
        players: &[PlayerId],
        setup: impl FnOnce(Millis) -> G::Setup,
    ) -> Result<Arc<Session<G>>, SessionError>
    where
        S: FromSession<G>,
    {
        if let Some((game, _)) = self.open_as(&keys.play_key).await? {
            return Ok(game);
        }
        let seated = players
            .iter()
            .enumerate()
            .map(|(seat, id)| Seated::owner(id.clone(), Seats::only(seat)));
        let setup = setup(self.shared.uptime.now().uptime);
        let stored = self
            .store_new::<G>(
                keys.clone(),
                setup,
                seated.collect(),
                &Client::default(),
                |_, _| Vec::new(),
            )
            .await;
        // If that failed, another server may have come first.
        match self.open_as(&keys.play_key).await? {
            Some((game, _)) => Ok(game),
            None => Err(stored.err().unwrap_or(StoreError::Gone.into())),
        }
    }
}

impl<G: Game<Job: Job<G::Action>>> Session<G> {
    /// Makes the seat that player's alone, and puts the game in their list.
    pub async fn give_seat(&self, seats: Seats, player: &PlayerId) -> Result<(), SessionError> {
        let decide = |state: &GameState<G>| {
            let is_theirs = state.metadata.seating.owner(seats) == Some(player);
            Ok((!is_theirs).then(|| Entry::Reseated(Seated::owner(player.clone(), seats))))
        };
        self.record(&Client::default(), decide).await?;
        self.visit(&player.clone().into()).await;
        Ok(())
    }
}
