//! The writer, tried on a game that only counts.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use futures_util::FutureExt;
use rand::Rng;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::actor::Actor;
use super::analyses::Looker;
use super::any_session::AnySession;
use super::error::{ActError, SessionError};
use super::keys::Browser;
use super::log::NextGame;
use super::player::PlayerId;
use super::registry::{FromSession, Loader, Options, Sessions};
use super::session::Session;
use super::state::GameState;
use super::summaries::LISTED_AT_ONCE;
use crate::games::{Decision, Game, Millis, Now, Seats, SolverJob};
use crate::jobs::{Deepening, JobError, Outdated, Pools};
use crate::limits::{Client, RateLimit};
use crate::players::StoredRoster;
use crate::store::{self, Store};

/// Ends at 100, and its flag falls at 13.
#[derive(Default)]
struct Counter(Vec<u32>);

#[derive(Clone)]
enum Action {
    Add(u32),
    /// Adds the total again, by way of a job that waits to be let go.
    Double(UnboundedSender<mpsc::Sender<()>>),
    Doubled {
        version: u64,
        started: UnboundedSender<mpsc::Sender<()>>,
    },
    Panic,
}

struct Doubling {
    version: u64,
    started: UnboundedSender<mpsc::Sender<()>>,
}

impl SolverJob<Action> for Doubling {
    fn run(self, _: &mut dyn Rng) -> Action {
        let (release, released) = mpsc::channel();
        self.started.send(release).unwrap();
        released.recv().unwrap();
        let Doubling { version, started } = self;
        Action::Doubled { version, started }
    }
}

impl Game for Counter {
    const KIND: &'static str = "counter";
    type Setup = ();
    type Event = u32;
    type Action = Action;
    type Refusal = &'static str;
    type UiState = ();
    type Job = Doubling;
    type View<'a> = ();

    fn start((): ()) -> Self {
        Counter::default()
    }

    fn decide(
        &self,
        _: &(),
        _: Seats,
        action: Action,
        _: Now,
        _: &mut dyn Rng,
    ) -> Result<Decision<Self>, &'static str> {
        let (total, version) = (self.0.iter().sum(), self.board_version());
        Ok(match action {
            _ if total >= 100 => return Err("over"),
            Action::Add(amount) => Decision::event(amount),
            Action::Doubled { version: then, .. } if then == version => Decision::event(total),
            Action::Double(started) | Action::Doubled { started, .. } => {
                Decision::Work(Doubling { version, started })
            }
            Action::Panic => panic!("as asked"),
        })
    }

    fn evolve(&mut self, amount: u32, _: Millis) {
        self.0.push(amount);
    }

    fn view(&self, _: &(), _: Seats, _: Option<usize>, _: Now) {}

    fn board_version(&self) -> u64 {
        self.0.len() as u64
    }

    fn is_repeatable(&self, amount: &u32) -> bool {
        *amount == 0
    }

    fn overdue(&self, _: Now) -> Option<Action> {
        (self.0.iter().sum::<u32>() == 13).then_some(Action::Add(100))
    }
}

impl FromSession<Counter> for Session<Counter> {
    fn from_session(session: Arc<Self>) -> Arc<Self> {
        session
    }
}

#[derive(Clone)]
struct Server {
    sessions: Arc<Sessions<Session<Counter>>>,
    game: Arc<Session<Counter>>,
}

async fn sessions(store: Arc<dyn Store>) -> Arc<Sessions<Session<Counter>>> {
    let options = Options {
        loaders: vec![Loader::of::<Counter>()],
        roster: Arc::new(StoredRoster(store.clone())),
        summarize: |game: &Session<Counter>, _| game.read(|state, _| state.game.0.len().into()),
        idle: Duration::MAX,
        keep_unplayed: Duration::MAX,
        keep_played: None,
    };
    Sessions::new(store, Pools::start(None).unwrap(), options)
        .await
        .unwrap()
}

fn player() -> Actor {
    Actor {
        player: PlayerId::parse(&"b".repeat(26)).map(Into::into),
        ..Actor::default()
    }
}

impl Server {
    async fn new() -> Server {
        let sessions = sessions(store::open(":memory:").await.unwrap()).await;
        let header = sessions
            .create::<Counter>((), &player(), Seats::NONE)
            .await
            .unwrap();
        let (game, _) = sessions.open(&header.play_key).await.unwrap().unwrap();
        Server { sessions, game }
    }

    /// Another server on the same store, with the game folded from its log.
    async fn another(&self) -> Server {
        let sessions = sessions(self.sessions.shared.store.clone()).await;
        let game = sessions.open_id(self.game.id).await.unwrap();
        Server { sessions, game }
    }

    async fn act_as(&self, actor: Actor, action: Action) -> Result<(), ActError<&'static str>> {
        self.sessions
            .act(self.game.clone(), actor, action)
            .await
            .map(drop)
    }

    async fn add(&self, amount: u32) -> Result<(), ActError<&'static str>> {
        self.act_as(player(), Action::Add(amount)).await
    }

    fn events(&self) -> Vec<u32> {
        self.game.read(|state, _| state.game.0.clone())
    }
}

macro_rules! assert_fails {
    ($result:expr, $error:pat) => {
        let result = $result.await;
        assert!(matches!(result, Err($error)), "{result:?}");
    };
}

#[tokio::test]
async fn a_fold_of_the_log_equals_the_live_state() {
    let server = Server::new().await;
    server.add(2).await.unwrap();
    server
        .game
        .clone()
        .say(player(), "Lin", "hello")
        .await
        .unwrap();
    server.add(99).await.unwrap();
    assert_fails!(server.add(1), ActError::Refused("over"));
    let facts = |state: &GameState<Counter>, _| {
        let metadata = &state.metadata;
        let chat = Vec::from_iter(metadata.chat.shown.iter().map(|line| line.text.clone()));
        (
            state.game.0.clone(),
            metadata.version,
            metadata.size,
            metadata.started,
            chat,
        )
    };
    let live = server.game.read(facts);
    assert_eq!((&live.0, live.1), (&vec![2, 99], 4));
    assert_eq!(server.another().await.game.read(facts), live);
}

#[tokio::test]
async fn after_a_conflict_the_action_is_decided_again() {
    let first = Server::new().await;
    let second = first.another().await;
    first.add(1).await.unwrap();
    second.add(99).await.unwrap();
    assert_eq!(second.events(), [1, 99]);
    assert_fails!(first.add(5), ActError::Refused("over"));
    assert_eq!(first.events(), [1, 99]);
}

#[tokio::test]
async fn an_overdue_flag_falls_before_the_action_and_without_one() {
    let server = Server::new().await;
    server.add(13).await.unwrap();
    assert_fails!(server.add(1), ActError::Refused("over"));
    assert_eq!(server.events(), [13, 100]);

    let server = Server::new().await;
    server.add(13).await.unwrap();
    server.game.clone().wake().await.unwrap();
    assert_eq!(server.events(), [13, 100]);
}

#[tokio::test]
async fn a_job_holds_nobody_up_and_is_run_again_when_outdated() {
    let server = Server::new().await;
    server.add(1).await.unwrap();
    let (started, mut jobs) = unbounded_channel::<mpsc::Sender<()>>();
    let friend = async {
        let outdated = jobs.recv().await.unwrap();
        server.add(2).await.unwrap();
        outdated.send(()).unwrap();
        jobs.recv().await.unwrap().send(()).unwrap();
    };
    let (doubled, ()) = tokio::join!(server.act_as(player(), Action::Double(started)), friend);
    doubled.unwrap();
    assert_eq!(server.events(), [1, 2, 3]);
}

#[tokio::test]
async fn an_action_that_names_a_version_counts_once() {
    let server = Server::new().await;
    let add = || {
        server.act_as(
            Actor {
                version: Some(1),
                ..player()
            },
            Action::Add(1),
        )
    };
    add().await.unwrap();
    assert_fails!(add(), ActError::Session(SessionError::Stale));
    assert_eq!(server.events(), [1]);
}

#[tokio::test]
async fn a_panic_in_the_rules_or_a_job_is_told_as_one_and_the_game_goes_on() {
    let server = Server::new().await;
    assert_fails!(
        server.act_as(player(), Action::Panic),
        ActError::Session(SessionError::Panicked)
    );
    let unheard = Action::Double(unbounded_channel().0);
    assert_fails!(
        server.act_as(player(), unheard),
        ActError::Session(SessionError::Panicked)
    );
    server.add(1).await.unwrap();
}

#[tokio::test]
async fn a_game_can_be_finished_when_its_log_is_full_or_the_allowance_is_used() {
    let server = Server::new().await;
    let client = Client::new(Some([192, 0, 2, 1].into()), Some(Arc::default()));
    client.charge(RateLimit::StoredBytes, 1 << 30);
    let spent = || Actor {
        client: client.clone(),
        ..player()
    };
    assert_fails!(
        server.act_as(spent(), Action::Add(0)),
        ActError::Session(SessionError::Limit(_))
    );
    assert_fails!(
        server.game.clone().say(spent(), "", "hello"),
        SessionError::Limit(_)
    );
    let creator = spent();
    assert_fails!(
        server.sessions.create::<Counter>((), &creator, Seats::NONE),
        SessionError::Limit(_)
    );
    server.act_as(spent(), Action::Add(1)).await.unwrap();

    server.game.metadata().size.0 = u64::from(u32::MAX);
    assert_fails!(server.add(0), ActError::Session(SessionError::LogFull));
    server.add(99).await.unwrap();
}

#[tokio::test]
async fn chat_has_a_cap_of_its_own() {
    let server = Server::new().await;
    let before = server.game.metadata().size;
    for _ in 0..super::chat::MOST_LINES {
        server
            .game
            .clone()
            .say(player(), "", "hello")
            .await
            .unwrap();
    }
    assert_fails!(
        server.game.clone().say(player(), "", "hello"),
        SessionError::ChatFull
    );
    let metadata = server.game.metadata();
    assert!(metadata.size == before && !metadata.chat.is_full_for(Seats::only(1)));
}

#[tokio::test]
async fn a_store_that_fails_changes_nothing() {
    let server = Server::new().await;
    server.sessions.shared.store.close().await;
    assert_fails!(server.add(1), ActError::Session(SessionError::Store(_)));
    assert!(server.events().is_empty());
}

#[tokio::test]
async fn many_who_ask_together_wait_for_one_fold() {
    let server = Server::new().await;
    let restarted = sessions(server.sessions.shared.store.clone()).await;
    let [first, second] =
        [(); 2].map(|()| restarted.load_once(server.game.id, server.game.header.clone()));
    assert!(first.ptr_eq(&second));
    assert!(Arc::ptr_eq(&first.await.unwrap(), &second.await.unwrap()));
}

#[tokio::test]
async fn a_list_folds_a_game_only_if_its_stored_summary_is_outdated() {
    let server = Server::new().await;
    let list = async || {
        let restarted = sessions(server.sessions.shared.store.clone()).await;
        let summary = restarted
            .summary(server.game.id, Seats::NONE)
            .await
            .unwrap();
        (summary.as_u64().unwrap(), restarted.stats().games)
    };
    server.add(1).await.unwrap();
    server.sessions.store_activity(|_| true).await;
    assert_eq!(list().await, (1, 0));
    server.add(1).await.unwrap();
    assert_eq!(list().await, (2, 1));
}

#[tokio::test]
async fn a_game_that_a_list_had_to_fold_gets_its_summary() {
    let server = Server::new().await;
    let restart = || sessions(server.sessions.shared.store.clone());
    let (first, id) = (restart().await, server.game.id);
    let sweep = async {
        loop {
            first.store_activity(|_| true).await;
            tokio::task::yield_now().await;
        }
    };
    tokio::select! {
        biased;
        summary = first.summary(id, Seats::NONE) => assert_eq!(summary.unwrap(), 0),
        () = sweep => {}
    }
    first.store_activity(|_| true).await;
    let second = restart().await;
    assert_eq!(second.summary(id, Seats::NONE).await.unwrap(), 0);
    assert_eq!(second.stats().games, 0);
}

#[tokio::test]
async fn many_quiet_games_do_not_fill_the_stores_queue() {
    let (sessions, player) = (Server::new().await.sessions, player());
    for _ in 0..LISTED_AT_ONCE {
        let created = sessions.create::<Counter>((), &player, Seats::NONE);
        created.await.unwrap();
    }
    let mut listing = std::pin::pin!(sessions.store_activity(|_| true));
    assert!(listing.as_mut().now_or_never().is_none());
    assert_eq!(sessions.shared.unlisted.len(), 1);
    listing.await;
    assert!(sessions.shared.unlisted.is_empty());
}

#[tokio::test]
async fn a_rematch_is_offered_though_the_expired_one_was_forgotten_meanwhile() {
    let game = Server::new().await.game;
    let next = |key: &str| NextGame {
        play_key: key.into(),
        watch_key: key.into(),
        shared: true,
    };
    let client = Client::default();
    let offer = |key| game.offer(next(key), Some(next("expired")), &client);
    assert_eq!(offer("ours").await.unwrap(), next("ours"));
    assert_eq!(offer("a rival's").await.unwrap(), next("ours"));
}

/// Hands out each step's sign of being outdated, with a sender whose drop ends the step.
#[derive(Clone)]
struct Endless(UnboundedSender<(Outdated, UnboundedSender<()>)>);

impl Deepening for Endless {
    fn is_finished(&self) -> bool {
        false
    }

    async fn deepen(&self, _: &Pools, _: Client, outdated: Outdated) -> Result<Self, JobError> {
        let (running, mut ended) = unbounded_channel();
        self.0.send((outdated, running)).ok();
        ended.recv().await;
        Ok(self.clone())
    }
}

#[tokio::test]
async fn an_analysis_runs_only_while_somebody_looks() {
    let server = Server::new().await;
    let (analyses, (sender, mut steps)) = (&server.game.analyses, unbounded_channel());
    let look = |key, looker| analyses.look(key, looker, || Endless(sender.clone()));
    let (_, browser) = Browser::new_cookie();
    let request = || Looker::Request(Client::default(), Some(browser.clone()));

    let stream = look(1, Looker::Stream(Client::default()));
    drop(steps.recv().await);
    let (is_outdated, second_step) = steps.recv().await.unwrap();
    assert!(!is_outdated());
    drop((stream, second_step));
    assert!(is_outdated());
    tokio::task::yield_now().await;
    assert!(steps.is_empty());

    look(1, request());
    let (is_outdated, _step) = steps.recv().await.unwrap();
    assert!(!is_outdated());
    look(2, request());
    let (other_is_outdated, _step) = steps.recv().await.unwrap();
    assert!(is_outdated() && !other_is_outdated());
    analyses.stop();
    assert!(other_is_outdated());
}
