//! A player's action, and all that follows from it.

use std::sync::Arc;

use super::actor::Actor;
use super::any_session::AnySession;
use super::error::{ActError, SessionError};
use super::registry::{FromSession, Sessions};
use super::session::Session;
use super::writer::to_the_end;
use crate::games::Game;
use crate::jobs::Job;

impl<S: ?Sized + AnySession> Sessions<S> {
    /// Takes a player's action. If it leads to another game, returns that game's play key.
    pub async fn act<G: Game<Job: Job<G::Action>>>(
        self: &Arc<Self>,
        session: Arc<Session<G>>,
        actor: Actor,
        action: G::Action,
    ) -> Result<Option<String>, ActError<G::Refusal>>
    where
        S: FromSession<G>,
    {
        let sessions = self.clone();
        to_the_end(async move {
            if G::SEATED {
                session.see(
                    session.read(|state, _| state.seats(actor.player.as_ref())),
                    0,
                );
            }
            let next_game = session.apply(&actor, action).await?;
            *session.last_client.lock() = actor.client.address;
            session.start_background_job();
            if let Some(player) = &actor.player {
                session.visit(player).await;
            }
            let Some(next_game) = next_game else {
                return Ok(None);
            };
            // Boxed, like the other rare steps, so that the task of a plain move stays small.
            let next_game = Box::pin(sessions.next_game(&session, &actor, next_game));
            Ok(Some(next_game.await?))
        })
        .await
    }

    /// The rules refuse the server nothing.
    pub async fn act_as_server<G: Game<Job: Job<G::Action>>>(
        self: &Arc<Self>,
        session: Arc<Session<G>>,
        action: G::Action,
    ) -> Result<(), SessionError>
    where
        S: FromSession<G>,
    {
        match self.act(session, Actor::default(), action).await {
            Err(ActError::Session(error)) => Err(error),
            _ => Ok(()),
        }
    }
}
