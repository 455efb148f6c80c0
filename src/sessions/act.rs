//! What players do that may reach beyond one game: start one, act, go on to the next, share a seat.

use std::collections::HashMap;
use std::sync::Arc;

use super::any_session::{AnySession, FromSession};
use super::append::{Actor, LEASE};
use super::error::{ActError, SessionError};
use super::keys::{self, Browser};
use super::log::{self, Entry};
use super::next_game::NextGame;
use super::registry::Sessions;
use super::session::Session;
use super::state::GameState;
use super::writer::{check_room, to_the_end};
use crate::games::{Decision, Game, Seats};
use crate::jobs::Job;
use crate::limits::{Client, RateLimit};
use crate::store::{Change, Header, Schedule, StoreError};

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
            let left_to_do = session.apply(&actor, action).await?;
            *session.last_client.lock() = actor.client.address;
            session.start_background_job();
            if let Some(browser) = &actor.browser {
                session.visit(browser).await;
            }
            let Decision::NextGame { setup, shared } = left_to_do else {
                return Ok(None);
            };
            // Boxed, like the other rare steps, so that the task of a plain move stays small.
            Ok(Some(
                Box::pin(sessions.next_game(&session, &actor, setup, shared)).await?,
            ))
        })
        .await
    }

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

    async fn store_new<G: Game>(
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
        let body = log::write::<G>(&entries)?;
        client.spend(RateLimit::StoredBytes, body.len())?;
        state.evolve(entries, now.wall, body.len());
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

    /// Returns the play key of the game that follows `old`, which is started if need be.
    async fn next_game<G: Game<Job: Job<G::Action>>>(
        self: &Arc<Self>,
        old: &Arc<Session<G>>,
        actor: &Actor,
        setup: G::Setup,
        shared: bool,
    ) -> Result<String, SessionError>
    where
        S: FromSession<G>,
    {
        let (seen, players) = old.read(|state, _| {
            let seated = state.metadata.seating.iter();
            let players = seated.map(|(browser, seats, _)| match state.game.swaps_seats() {
                true => (browser.clone(), seats.swapped()),
                false => (browser.clone(), seats),
            });
            (state.metadata.next_game.clone(), Vec::from_iter(players))
        });
        if let Some(next) = &seen
            && shared
            && self.is_still_on_offer(old, next).await?
        {
            return Ok(next.play_key.clone());
        }
        let new = self.store_new::<G>(setup, &players, &actor.client).await?;
        let ours = NextGame::new(&new.header, shared);
        let offered = old.offer(ours.clone(), seen, &actor.client).await?;
        // If a rival came first, nobody ever learns of this game, and it expires.
        if offered == ours {
            let visitors = players
                .iter()
                .map(|(browser, _)| browser)
                .chain(&actor.browser);
            begin(&new, Vec::from_iter(visitors)).await;
        }
        Ok(offered.play_key)
    }

    /// A rematch stands for good, and a new puzzle until there is a move on either board.
    async fn is_still_on_offer<G: Game>(
        self: &Arc<Self>,
        old: &Session<G>,
        next: &NextGame,
    ) -> Result<bool, StoreError> {
        let Some(new) = self.open_next(Some(next)).await?.filter(|_| next.shared) else {
            return Ok(false);
        };
        let untouched =
            old.read(|state, _| state.metadata.next_game_since == state.game.board_version());
        Ok(G::SEATED || (untouched && !new.metadata().played))
    }

    async fn open_next(
        self: &Arc<Self>,
        next: Option<&NextGame>,
    ) -> Result<Option<Arc<S>>, StoreError> {
        let Some((session, _)) = self.open(next.map_or("", |next| &next.play_key)).await? else {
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

    /// Gives the browser the seat of that key, here and in the rematches that have followed.
    pub async fn share_seat(
        self: &Arc<Self>,
        session: Arc<S>,
        browser: &Browser,
        client: &Client,
        key: &str,
    ) -> Result<(), SessionError> {
        let mut seat = Some((session, key.to_owned()));
        while let Some((session, key)) = seat {
            session
                .clone()
                .share_seat(browser.clone(), client.clone(), key.clone())
                .await?;
            let next = session.metadata().next_game.clone();
            seat = self.open_next(next.as_ref()).await?.and_then(|next| {
                let (old, new) = (session.metadata(), next.metadata());
                let mut holders = old.seating.iter().filter(|(_, _, held)| *held == key);
                let key = holders.find_map(|(holder, _, _)| new.seating.key(holder))?;
                Some((next.clone(), key.to_owned()))
            });
        }
        Ok(())
    }
}

impl<G: Game<Job: Job<G::Action>>> Session<G> {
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
    async fn offer(
        &self,
        ours: NextGame,
        seen: Option<NextGame>,
        client: &Client,
    ) -> Result<NextGame, SessionError> {
        let decide = |state: &GameState<G>| {
            let unrivalled = !ours.shared || state.metadata.next_game == seen;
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

fn first_entries<G: Game>(setup: G::Setup, players: &[(Browser, Seats)]) -> Vec<Entry<G>> {
    let mut seat_keys = HashMap::new();
    let seated = players.iter().filter(|(_, seats)| *seats != Seats::NONE);
    let seated = seated.cloned().map(|(browser, seats)| {
        let key = seat_keys
            .entry(seats)
            .or_insert_with(|| keys::new(keys::SEAT))
            .clone();
        Entry::Seated {
            browser,
            seats,
            key,
        }
    });
    std::iter::once(Entry::Started(setup))
        .chain(seated)
        .collect()
}

/// Gets a new game going, and lists it for its first players.
async fn begin<'a, G: Game<Job: Job<G::Action>>>(
    session: &Arc<Session<G>>,
    players: impl IntoIterator<Item = &'a Browser>,
) {
    session.start_background_job();
    for browser in players {
        session.visit(browser).await;
    }
}
