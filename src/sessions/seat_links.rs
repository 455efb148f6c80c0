//! Sharing a seat by its link, until the seat's account changes its password.

use std::sync::Arc;

use super::any_session::AnySession;
use super::error::SessionError;
use super::keys;
use super::player::Player;
use super::registry::Sessions;
use super::seating::Loan;
use crate::limits::Client;
use crate::store::StoreError;

impl<S: ?Sized + AnySession> Sessions<S> {
    /// The key in the link to the player's seat. A game in a contest has none.
    pub async fn seat_link(
        &self,
        session: &S,
        player: &Player,
    ) -> Result<Option<String>, StoreError> {
        let held = session.metadata().seating.held_by(player).next().cloned();
        let Some(seated) = held.filter(|_| !session.is_in_contest()) else {
            return Ok(None);
        };
        let secret = match seated.loan {
            Some(loan) => loan.secret,
            None if player.is_account() => self.shared.roster.link_secret(&seated.player).await?,
            None => String::new(),
        };
        Ok(Some(keys::seat_link(&seated.key, &secret)))
    }

    /// What the link with that key gives, if it is good.
    pub async fn loan(&self, session: &S, link: &str) -> Result<Option<Loan>, StoreError> {
        let owners = Vec::from_iter(session.metadata().seating.owners().cloned());
        for owner in owners {
            let secret = self.shared.roster.link_secret(&owner.player).await?;
            if keys::seat_link(&owner.key, &secret) == link {
                return Ok(Some(Loan {
                    from: owner.player,
                    secret,
                }));
            }
        }
        Ok(None)
    }

    /// Notes in the player whether they came to a seat in this game by a link that was revoked.
    pub async fn check_loan(&self, session: &S, player: &mut Player) -> Result<(), StoreError> {
        let loans = Vec::from_iter(
            session
                .metadata()
                .seating
                .held_by(player)
                .filter_map(|it| it.loan.clone()),
        );
        for loan in loans {
            player.lost_borrowed_seat |= !self.shared.is_in_force(&loan).await?;
        }
        Ok(())
    }

    /// Lends the player a seat, here and in the rematches that have followed.
    pub async fn share_seat(
        self: &Arc<Self>,
        session: Arc<S>,
        player: &Player,
        client: &Client,
        loan: Loan,
    ) -> Result<(), SessionError> {
        let mut game = Some(session);
        while let Some(session) = game {
            (session.clone())
                .share_seat(player.clone(), client.clone(), loan.clone())
                .await?;
            let next = session.metadata().next_game.clone();
            game = match next {
                Some(next) => self.open_next(&next).await?,
                None => None,
            };
        }
        Ok(())
    }
}
