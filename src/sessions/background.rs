//! The jobs that nobody waits for, such as the computer's move.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};

use super::actor::Actor;
use super::error::{ActError, SessionError};
use super::session::Session;
use super::writer::to_the_end;
use crate::games::Game;
use crate::jobs::Job;
use crate::limits::Client;

impl<G: Game<Job: Job<G::Action>>> Session<G> {
    /// Works off the game's jobs one by one. What fails stays due, and the sweeper tries again.
    pub(super) fn start_background_job(self: &Arc<Self>) {
        let due =
            self.read(|state, _| Some((state.game.background_job()?, state.game.board_version())));
        let Some((job, board_version)) = due else {
            return;
        };
        if self.has_background_job.swap(true, SeqCst) {
            return;
        }
        let session = self.clone();
        tokio::spawn(async move {
            if let Err(error) =
                to_the_end(session.clone().run_in_background(job, board_version)).await
            {
                tracing::debug!(game = session.id, %error, "a background job must wait");
            }
            session.has_background_job.store(false, SeqCst);
            // Under the lock, so that whoever found the flag still set is not missed.
            if session.read(|state, _| state.game.board_version()) != board_version {
                session.start_background_job();
            }
        });
    }

    async fn run_in_background(
        self: Arc<Self>,
        job: G::Job,
        board_version: u64,
    ) -> Result<(), SessionError> {
        let latest = self.board_version.clone();
        let outdated = Box::new(move || latest.load(Relaxed) != board_version);
        // It takes that client's turn, but no limit may stop a game that is under way.
        let client = Client::new(*self.last_client.lock(), None);
        let Some(action) = job.run_on(&self.shared.pools, client, outdated).await? else {
            return Ok(());
        };
        match self.apply(&Actor::default(), action).await {
            Err(ActError::Session(error)) => Err(error),
            _ => Ok(()),
        }
    }
}
