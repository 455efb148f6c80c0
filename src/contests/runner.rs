//! Starts a tournament's games and takes in their results, as its reports call for.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::sync::Mutex;

use super::tournament::{Action, BoardResult, LiveBoard, Tournament};
use crate::games::xiangqi::{
    self, Ending, InTournament, Person, Player, Position, Setup, Stage, Xiangqi,
};
use crate::games::{Game, Seats};
use crate::jobs::Job;
use crate::players::{AccountName, ratings};
use crate::sessions::{ActError, Actor, AnySession, FromSession, Session, SessionError, Sessions};
use crate::store::{self, Store, StoreError};

const LOOK_EVERY: Duration = Duration::from_millis(200);
const STARTED_AT_ONCE: usize = 4;

type Result<T> = std::result::Result<T, SessionError>;

pub struct Runner<S: ?Sized> {
    sessions: Arc<Sessions<S>>,
    store: Arc<dyn Store>,
    /// Chosen by a tournament's id. They only save work, since each step may be taken twice.
    locks: [Mutex<()>; 16],
}

impl<S: ?Sized + AnySession + FromSession<Tournament> + FromSession<Xiangqi>> Runner<S> {
    pub fn start(sessions: Arc<Sessions<S>>, store: Arc<dyn Store>) -> Arc<Self> {
        let runner = Arc::new(Runner {
            sessions,
            store,
            locks: Default::default(),
        });
        tokio::spawn(runner.clone().look_for_reports());
        runner
    }

    async fn look_for_reports(self: Arc<Self>) {
        loop {
            tokio::time::sleep(LOOK_EVERY).await;
            // A failing store is reported by the heartbeat.
            for (key,) in self
                .sessions
                .contests_with_reports()
                .await
                .unwrap_or_default()
            {
                if let Ok(Some((tournament, _))) = self.sessions.open_as(&key).await
                    && let Err(error) = self.act_on_reports(&tournament).await
                {
                    tracing::debug!(tournament = tournament.id(), %error, "a report must wait");
                }
            }
        }
    }

    /// Afterwards the tournament has every result that is in, and each of its pairings has its game.
    pub async fn bring_up_to_date(
        self: &Arc<Self>,
        tournament: &Arc<Session<Tournament>>,
    ) -> Result<()> {
        tournament.refresh().await?;
        if !self.sessions.reports(tournament.id()).await?.is_empty() {
            // In a task of its own, so that a client who hangs up cannot stop it halfway.
            let (runner, tournament) = (self.clone(), tournament.clone());
            let task = tokio::spawn(async move { runner.act_on_reports(&tournament).await });
            task.await.map_err(|_| SessionError::Panicked)??;
        }
        // Another server may have dealt with a report just now.
        Ok(tournament.refresh().await?)
    }

    async fn act_on_reports(&self, tournament: &Arc<Session<Tournament>>) -> Result<()> {
        let _lock = self.locks[tournament.id() as usize % self.locks.len()]
            .lock()
            .await;
        let reports = self.sessions.reports(tournament.id()).await?;
        // Even on one server, a report can be read before its change has reached memory.
        tournament.catch_up().await?;
        for report in reports {
            match report.play_key == tournament.header().play_key {
                true => self.set_up_boards(tournament).await?,
                false => self.take_result(tournament, &report.play_key).await?,
            }
            self.sessions
                .delete_report(tournament.id(), &report)
                .await?;
        }
        Ok(())
    }

    async fn take_result(
        &self,
        tournament: &Arc<Session<Tournament>>,
        play_key: &str,
    ) -> Result<()> {
        let game = match self.sessions.open_as::<Xiangqi>(play_key).await {
            Ok(Some((game, _))) => game,
            // The organiser can still type in its result.
            Ok(None) | Err(StoreError::Damaged(_)) => return Ok(()),
            Err(error) => return Err(error.into()),
        };
        game.catch_up().await?;
        let played = game.read(|state, now| {
            match state
                .game
                .view(&state.ui.state, Seats::NONE, None, now)
                .stage
            {
                Stage::Ended(ending) => Some(Action::Played {
                    play_key: play_key.into(),
                    result: BoardResult::from(ending.score()),
                    forfeit: matches!(ending, Ending::Forfeit { .. }),
                }),
                _ => None,
            }
        });
        match played {
            Some(played) => self.act(tournament.clone(), played).await,
            None => Ok(()),
        }
    }

    async fn set_up_boards(&self, tournament: &Session<Tournament>) -> Result<()> {
        let version = || tournament.read(|state, _| state.game.board_version());
        loop {
            let before = version();
            self.set_up_each(tournament).await?;
            // Another server may have moved a seat meanwhile, which this one has just moved back.
            tournament.refresh().await?;
            if version() == before {
                return Ok(());
            }
        }
    }

    async fn set_up_each(&self, tournament: &Session<Tournament>) -> Result<()> {
        let boards = tournament.read(|state, _| state.game.live_boards());
        let set_up = async |board| match self.set_up(tournament, board).await {
            // One damaged game must not hold up the others.
            Err(SessionError::Store(StoreError::Damaged(_))) => Ok(()),
            done => done,
        };
        stream::iter(boards)
            .map(Ok)
            .try_for_each_concurrent(STARTED_AT_ONCE, set_up)
            .await
    }

    async fn set_up(&self, tournament: &Session<Tournament>, board: LiveBoard) -> Result<()> {
        let terms = tournament.read(|state, _| state.game.setup.clone());
        let mut players = [None, None];
        for (player, entrant) in players.iter_mut().zip(&board.entrants) {
            let profile = match AccountName::parse(&entrant.name).filter(|_| entrant.is_account) {
                Some(name) => ratings::profile(&*self.store, &name).await?,
                None => None,
            };
            *player = Some(Player::Person(Person {
                name: entrant.name.clone(),
                rating: profile.map(|it| it.rating.shown(store::now())),
                ..Person::default()
            }));
        }
        let setup = |began| Setup::Play {
            start: Box::new(Position::start()),
            players,
            time: terms.time,
            rated: terms.rated,
            lobby: false,
            first_move_due: Some(began + terms.first_move),
            tournament: Some(Box::new(InTournament {
                name: terms.name,
                play_key: tournament.header().play_key.clone(),
                watch_key: tournament.header().watch_key.clone(),
                round: board.round,
                first_move: terms.first_move,
            })),
        };
        let ids = Vec::from_iter(board.entrants.into_iter().filter_map(|it| it.player));
        let game = self
            .sessions
            .open_or_start::<Xiangqi>(&board.keys, &ids, setup)
            .await?;
        for (seat, id) in ids.iter().enumerate() {
            game.give_seat(Seats::only(seat), id).await?;
        }
        match board.is_called_off {
            true => self.act(game, xiangqi::Action::CallOff).await,
            false => Ok(()),
        }
    }

    /// The rules refuse the server nothing.
    async fn act<G: Game<Job: Job<G::Action>>>(
        &self,
        session: Arc<Session<G>>,
        action: G::Action,
    ) -> Result<()>
    where
        S: FromSession<G>,
    {
        match self.sessions.act(session, Actor::default(), action).await {
            Err(ActError::Session(error)) => Err(error),
            _ => Ok(()),
        }
    }
}
