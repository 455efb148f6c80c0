//! One game leading to the next: Again, a rematch, or New game.

use std::sync::Arc;

use super::keys::Browser;
use super::log::Entry;
use super::table::Next;
use super::{Failure, Hosted, Session, Sessions, Trouble};
use crate::games::Seats;
use crate::store::{Header, StoreError};

impl Sessions {
    /// Takes a player's action. If it leads to another game, returns that game's play key.
    pub async fn act<G: Hosted>(
        &self,
        session: &Arc<Session<G>>,
        browser: Option<Browser>,
        action: G::Action,
        may_work: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Result<Option<String>, Failure<G::Refusal>> {
        let Some((setup, shared)) = session.act(browser.clone(), action, may_work).await? else {
            return Ok(None);
        };
        let (seen, players) = session.read(|table, _| {
            let swapped = table
                .seated
                .iter()
                .map(|(browser, (seats, _))| (browser.clone(), seats.swapped()));
            (
                table.next.clone(),
                swapped.collect::<Vec<(Browser, Seats)>>(),
            )
        });
        if let Some(next) = &seen
            && shared
            && self.still_stands(session, next).await?
        {
            return Ok(Some(next.play_key.clone()));
        }
        let sequel = self.make::<G>(setup, &players).await?;
        let ours = Next::new(&sequel.header, shared);
        let offered = session.offer_next(ours.clone(), seen).await?;
        // If a rival came first, nobody ever learns of this game, and it expires.
        if offered == ours {
            sequel
                .open_to(players.iter().map(|(browser, _)| browser).chain(&browser))
                .await;
        }
        Ok(Some(offered.play_key))
    }

    /// A rematch stands for good, and a new puzzle until there is a move on either board.
    async fn still_stands<G: Hosted>(
        &self,
        old: &Session<G>,
        next: &Next,
    ) -> Result<bool, StoreError> {
        let door = self.open(&next.play_key).await?.filter(|_| next.shared);
        let Some(session) = door.and_then(|door| door.session::<G>()) else {
            return Ok(false);
        };
        session.refresh().await?;
        let untouched = old.read(|table, _| table.next_epoch == table.game.board_version());
        Ok(G::SEATED || (untouched && !session.read(|table, _| table.played)))
    }
}

impl<G: Hosted> Session<G> {
    /// Offers a game that was started from this one's page to everyone on that page.
    pub async fn continue_with(self: &Arc<Self>, header: &Header) -> Result<(), Trouble> {
        self.offer_next(Next::new(header, false), None)
            .await
            .map(drop)
    }

    /// Returns the game to go to: this one, or that of a rival who changed the offer from `seen`.
    async fn offer_next(self: &Arc<Self>, next: Next, seen: Option<Next>) -> Result<Next, Trouble> {
        let ours = next.clone();
        let recorded = self.record(move |table| {
            let unrivalled = !next.shared || table.next == seen;
            Ok(unrivalled.then(|| Entry::Continued(next.clone())))
        });
        match recorded.await {
            Ok(()) if ours.shared => Ok(self.read(|table, _| table.next.clone()).unwrap_or(ours)),
            // A full game has no room for the offer, but its player may still move on.
            Ok(()) | Err(Trouble::Full) => Ok(ours),
            Err(trouble) => Err(trouble),
        }
    }
}

impl Next {
    fn new(header: &Header, shared: bool) -> Next {
        Next {
            play_key: header.play_key.clone(),
            watch_key: header.watch_key.clone(),
            shared,
        }
    }
}
