//! Starting a game.

use std::collections::HashMap;
use std::sync::Arc;

use super::actor::Actor;
use super::any_session::AnySession;
use super::append::LEASE;
use super::error::SessionError;
use super::keys::{self, Browser};
use super::log::{self, Entry};
use super::registry::{FromSession, Sessions};
use super::seating::Seated;
use super::session::Session;
use super::state::GameState;
use crate::games::{Game, Seats};
use crate::jobs::Job;
use crate::limits::{Client, RateLimit};
use crate::store::{Change, Header, Schedule};

impl<S: ?Sized + AnySession> Sessions<S> {
    /// Starts a game with its creator in these seats, and returns its keys.
    pub async fn create<G: Game<Job: Job<G::Action>>>(
        &self,
        setup: G::Setup,
        creator: &Actor,
        seats: Seats,
    ) -> Result<Header, SessionError>
    where
        S: FromSession<G>,
    {
        let players = Vec::from_iter(creator.browser.clone().map(|browser| (browser, seats)));
        let session = self
            .store_new::<G>(setup, &players, &creator.client)
            .await?;
        begin(&session, &creator.browser).await;
        Ok(session.header.clone())
    }

    pub(super) async fn store_new<G: Game>(
        &self,
        setup: G::Setup,
        players: &[(Browser, Seats)],
        client: &Client,
    ) -> Result<Arc<Session<G>>, SessionError>
    where
        S: FromSession<G>,
    {
        let now = self.shared.uptime.now();
        let mut state = GameState::new(G::start(setup.clone()), now.wall);
        let entries = first_entries(setup, players);
        let body = log::write::<G>(&entries, None)?;
        client.spend(RateLimit::StoredBytes, body.len())?;
        state.evolve(entries, None, now.wall, body.len());
        let header = Header {
            kind: G::KIND.into(),
            play_key: keys::new(keys::PLAY),
            watch_key: keys::new(keys::WATCH),
        };
        let first = Change {
            version: 1,
            at: now.wall,
            body,
        };
        let schedule = Schedule {
            played: state.metadata.played,
            due: state.game.background_job().map(|_| now.uptime + LEASE),
        };
        if let Some(collection) = state.game.collection() {
            self.shared.store.keep(collection.id, now.wall).await?;
        }
        let id = self
            .shared
            .store
            .create(header.clone(), first, schedule)
            .await?;
        let session = Session::new(self.shared.clone(), id, header, state);
        *session.last_client.lock() = client.address;
        self.insert(S::from_session(session.clone()));
        session.mark_unlisted();
        Ok(session)
    }
}

fn first_entries<G: Game>(setup: G::Setup, players: &[(Browser, Seats)]) -> Vec<Entry<G>> {
    let mut seat_keys = HashMap::new();
    let seated = players.iter().filter(|(_, seats)| *seats != Seats::NONE);
    let seated = seated.cloned().map(|(browser, seats)| {
        let key = seat_keys
            .entry(seats)
            .or_insert_with(|| keys::new(keys::SEAT))
            .clone();
        Entry::Seated(Seated {
            browser,
            seats,
            key,
        })
    });
    std::iter::once(Entry::Started(setup))
        .chain(seated)
        .collect()
}

/// Gets a new game going, and lists it for its first players.
pub(super) async fn begin<'a, G: Game<Job: Job<G::Action>>>(
    session: &Arc<Session<G>>,
    players: impl IntoIterator<Item = &'a Browser>,
) {
    session.start_background_job();
    for browser in players {
        session.visit(browser).await;
    }
}
