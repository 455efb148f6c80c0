//! A game's slow work: the jobs that a player waits for, and the chores that nobody does.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};

use super::lanes::Work;
use super::{Failure, Hosted, Session, Trouble};
use crate::games::Millis;

/// How long a server has to do a chore before another may take it over.
pub(super) const LEASE: Millis = 4_000;

impl<G: Hosted> Session<G> {
    pub(super) async fn work(&self, job: G::Job, allowed: bool) -> Result<G::Action, Trouble> {
        let stand_in = job.stand_in();
        if !allowed {
            return stand_in.ok_or(Trouble::TooMuchWork);
        }
        // Someone is waiting for an answer, and only the game can say what a late one is worth.
        let result = match job.queue(&self.house.lanes, Box::new(|| false)) {
            Some(ticket) => ticket.await.ok().flatten(),
            None => None,
        };
        result.or(stand_in).ok_or(Trouble::Busy)
    }

    /// Acts for the server: on what is overdue, and on a chore's result.
    pub(super) async fn serve(&self, action: Option<G::Action>) {
        if let Err(Failure::Trouble(error)) = self.settle(None, action, None).await {
            tracing::warn!(game = self.id, %error, "a due action must wait");
        }
    }

    /// Works off the game's chores in the background. What fails stays due, and is swept up later.
    pub(super) fn start_chores(self: &Arc<Self>) {
        let Some((epoch, job)) =
            self.read(|table, _| Some((table.game.board_version(), table.game.background_job()?)))
        else {
            return;
        };
        if self.busy_with_chores.swap(true, SeqCst) {
            return;
        }
        let (session, latest) = (self.clone(), self.epoch.clone());
        let outdated = Box::new(move || latest.load(Relaxed) != epoch);
        let ticket = job.queue(&self.house.lanes, outdated);
        tokio::spawn(async move {
            if let Some(ticket) = ticket
                && let Ok(Some(result)) = ticket.await
            {
                session.serve(Some(result)).await;
            }
            session.busy_with_chores.store(false, SeqCst);
            if session.read(|table, _| table.game.board_version()) != epoch {
                session.start_chores();
            }
        });
    }
}
