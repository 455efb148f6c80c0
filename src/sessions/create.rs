//! Starting a game.

use std::collections::HashMap;
use std::sync::Arc;

use super::actor::Actor;
use super::any_session::AnySession;
use super::append::LEASE;
use super::error::SessionError;
use super::keys::{self, Keys};
use super::log::{self, Entry};
use super::player::Player;
use super::player_games::visit;
use super::registry::{FromSession, Sessions};
use super::seating::Seated;
use super::session::Session;
use super::state::GameState;
use crate::games::{Game, Seats};
use crate::jobs::Job;
use crate::limits::{Client, RateLimit};
use crate::store::{Change, Header, Schedule, Sql};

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
        self.create_with::<G>(setup, creator, seats, |_| Vec::new())
            .await
    }

    /// The same, unless the statements that are to be committed with the game conflict.
    pub async fn create_with<G: Game<Job: Job<G::Action>>>(
        &self,
        setup: G::Setup,
        creator: &Actor,
        seats: Seats,
        statements: impl FnOnce(&Header) -> Vec<Sql>,
    ) -> Result<Header, SessionError>
    where
        S: FromSession<G>,
    {
        let seated = creator.player.iter().filter(|_| seats != Seats::NONE);
        let seated = seated
            .map(|player| Seated::owner(player.id.clone(), seats))
            .collect();
        // Another server can seat an opponent at once, which must find the creator's row.
        let statements = |header: &Header, state: &GameState<G>| {
            let listed = creator.player.iter().filter(|_| G::SEATED);
            let rows =
                listed.map(|it| visit(&header.play_key, state, it, self.shared.uptime.now()));
            statements(header).into_iter().chain(rows).collect()
        };
        let session = self
            .store_new::<G>(Keys::random(), setup, seated, &creator.client, statements)
            .await?;
        begin(&session, Vec::from_iter(creator.player.clone())).await;
        Ok(session.header.clone())
    }

    pub(super) async fn store_new<G: Game>(
        &self,
        Keys {
            play_key,
            watch_key,
        }: Keys,
        setup: G::Setup,
        players: Vec<Seated>,
        client: &Client,
        statements: impl FnOnce(&Header, &GameState<G>) -> Vec<Sql>,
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
            play_key,
            watch_key,
        };
        let first = Change {
            version: 1,
            at: now.wall,
            body,
        };
        let schedule = Schedule {
            played: state.metadata.played,
            due: state.first_due(now.uptime + LEASE),
        };
        if let Some(collection) = state.game.collection() {
            self.shared.store.keep(collection.id, now.wall).await?;
        }
        let id = self
            .shared
            .store
            .create(header.clone(), first, schedule, statements(&header, &state))
            .await?;
        let session = Session::new(self.shared.clone(), id, header, state);
        *session.last_client.lock() = client.address;
        self.insert(S::from_session(session.clone()));
        session.mark_unlisted();
        Ok(session)
    }
}

/// Each seat gets a new key.
fn first_entries<G: Game>(setup: G::Setup, players: Vec<Seated>) -> Vec<Entry<G>> {
    let mut seat_keys = HashMap::new();
    let seated = players.into_iter().map(|seated| {
        let key = seat_keys
            .entry(seated.seats)
            .or_insert_with(|| keys::new(keys::SEAT));
        Entry::Seated(Seated {
            key: key.clone(),
            ..seated
        })
    });
    std::iter::once(Entry::Started(setup))
        .chain(seated)
        .collect()
}

/// Lists a new game for its first players, and gets it going.
pub(super) async fn begin<G: Game<Job: Job<G::Action>>>(
    session: &Arc<Session<G>>,
    players: Vec<Player>,
) {
    for player in &players {
        session.visit(player).await;
    }
    session.start_background_job();
}
