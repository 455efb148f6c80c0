//! Tells a player's open stream when its browser is signed out, or its seat link is revoked.

use std::future::pending;

use tokio::sync::broadcast::Receiver;

use crate::players::Changed;
use crate::sessions::{AnySession, Browser, Player};
use crate::web::context::RequestContext;
use crate::web::open_game::OpenGame;
use crate::web::site::Site;

/// A watcher's stream has nothing to lose.
pub struct SignOuts(Option<(Browser, Receiver<Changed>)>);

impl SignOuts {
    pub fn of(request: &RequestContext, player: Option<&Player>) -> SignOuts {
        let browser = request.visitor.browser().filter(|_| player.is_some());
        SignOuts(browser.map(|it| (it.clone(), request.site.identities.subscribe())))
    }

    /// Waits for a change that may concern the viewer.
    pub async fn next(&mut self, session: &dyn AnySession, player: Option<&Player>) {
        let (Some((_, changes)), Some(player)) = (&mut self.0, player) else {
            return pending().await;
        };
        // An error means that changes were missed.
        while let Ok(changed) = changes.recv().await {
            let lender = session.metadata().seating.lender(player);
            if player
                .ids()
                .iter()
                .chain(&lender)
                .any(|id| changed.contains(id))
            {
                return;
            }
        }
    }

    /// Whether the viewer is still the same player, in the same seats.
    pub async fn leaves_as_before(&self, site: &Site, game: &mut OpenGame) -> bool {
        let (Some((browser, _)), Some(player)) = (&self.0, &game.viewer.player) else {
            return true;
        };
        let now = site.identities.look_up(browser).await.ok().flatten();
        let seats = game.seats();
        now.is_some_and(|now| now.player.ids() == player.ids())
            && game.check_loan(site).await.is_ok()
            && game.seats() == seats
    }
}
