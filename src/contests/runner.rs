//! Acts on the reports of every contest. For a tournament, it starts the games and takes in their results.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::sync::Mutex;
use tokio::task::JoinHandle;

use super::daily::DailyBoard;
use super::homework::{self, Homework};
use super::race::Race;
use super::runs::{self, HoldsRuns};
use super::tournament::{Action, BoardResult, LiveBoard, Tournament};
use crate::games::xiangqi::{
    self, Ending, InTournament, Person, Player, Position, Setup, Stage, Xiangqi,
};
use crate::games::{Game, Seats};
use crate::players::{AccountName, ratings};
use crate::sessions::{AnySession, FromSession, Report, Session, SessionError, Sessions};
use crate::store::{self, Store, StoreError};

const LOOK_EVERY: Duration = Duration::from_millis(200);
const STARTED_AT_ONCE: usize = 4;

type Result<T> = std::result::Result<T, SessionError>;

pub struct Runner<S: ?Sized> {
    sessions: Arc<Sessions<S>>,
    store: Arc<dyn Store>,
    /// Chosen by a contest's id. They only save work, since each step may be taken twice.
    locks: [Mutex<()>; 16],
}

impl<S> Runner<S>
where
    S: ?Sized + HoldsRuns + FromSession<Race> + FromSession<DailyBoard>,
    S: FromSession<Tournament> + FromSession<Homework> + FromSession<Xiangqi>,
{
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
                // Each has a task, so that the end of a day with many runs holds up no other contest.
                if let Ok(Some((contest, _))) = self.sessions.open(&key).await
                    && self.lock_of(&contest).try_lock().is_ok()
                {
                    self.spawn(contest);
                }
            }
        }
    }

    /// Afterwards the contest has every result that is in, and each game that it has logged is started.
    /// If the store fails, the contest can still be read as it is, and is looked at again later.
    pub async fn bring_up_to_date<C: Game>(self: &Arc<Self>, contest: &Arc<Session<C>>)
    where
        S: FromSession<C>,
    {
        let contest = <S as FromSession<C>>::from_session(contest.clone());
        let reports = self.sessions.reports(contest.id()).await;
        if reports.is_ok_and(|it| !it.is_empty()) {
            let _ = self.spawn(contest.clone()).await;
        }
        // Another server may have dealt with a report just now.
        let _ = contest.refresh().await;
    }

    /// In a task of its own, so that a client who hangs up cannot stop it halfway.
    fn spawn(self: &Arc<Self>, contest: Arc<S>) -> JoinHandle<()> {
        let runner = self.clone();
        tokio::spawn(async move {
            if let Err(error) = runner.act_on_reports(&contest).await {
                tracing::debug!(contest = contest.id(), %error, "a report must wait");
            }
        })
    }

    fn lock_of(&self, contest: &S) -> &Mutex<()> {
        &self.locks[contest.id() as usize % self.locks.len()]
    }

    async fn act_on_reports(&self, contest: &Arc<S>) -> Result<()> {
        let _lock = self.lock_of(contest).lock().await;
        let reports = self.sessions.reports(contest.id()).await?;
        let any = || contest.clone().into_any();
        if let Ok(tournament) = any().downcast() {
            self.run_tournament(&tournament, &reports).await?;
        } else if let Ok(race) = any().downcast() {
            runs::act_on::<S, Race>(&self.sessions, &race, &reports).await?;
        } else if let Ok(board) = any().downcast() {
            runs::act_on::<S, DailyBoard>(&self.sessions, &board, &reports).await?;
        } else if let Ok(set) = any().downcast() {
            homework::act_on(&self.sessions, &set, &reports).await?;
        }
        Ok(self.sessions.delete_reports(contest.id(), reports).await?)
    }

    async fn run_tournament(
        &self,
        tournament: &Arc<Session<Tournament>>,
        reports: &[Report],
    ) -> Result<()> {
        // Even on one server, a report can be read before its change has reached memory.
        tournament.catch_up().await?;
        for report in reports {
            match report.play_key == tournament.header().play_key {
                true => self.set_up_boards(tournament).await?,
                false => self.take_result(tournament, &report.play_key).await?,
            }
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
            Some(played) => {
                self.sessions
                    .act_as_server(tournament.clone(), played)
                    .await
            }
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
            true => {
                self.sessions
                    .act_as_server(game, xiangqi::Action::CallOff)
                    .await
            }
            false => Ok(()),
        }
    }
}
