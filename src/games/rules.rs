//! The one trait that every game fills.

use std::convert::Infallible;

use rand::Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::collection::Membership;
use super::progress::{Progress, RatingChange};
use super::seats::Seats;

pub type Millis = i64;

#[derive(Debug, Clone, Copy, Default)]
pub struct Now {
    /// Since 1970.
    pub wall: Millis,
    /// Stands still while no server can take a move. Game clocks run on it.
    pub uptime: Millis,
    /// The seats whose players have been away for a minute, if the game [minds](Game::minds_absence).
    pub gone: Seats,
}

/// A game is a fold: [`Game::start`] on its setup, then [`Game::evolve`] on each event.
pub trait Game: Sized + Send + Sync + 'static {
    /// The game's name in the store and in its routes.
    const KIND: &'static str;
    /// Whether players take seats. Without seats, whoever has the play link plays.
    const SEATED: bool = false;
    /// Whether whoever takes a seat unseats everyone else.
    const HAS_ONE_SEAT: bool = false;
    const HAS_CHAT: bool = true;
    /// Whether a game that is started from this one is offered to everyone on its page.
    const HAS_NEXT_GAME: bool = true;

    type Setup: Serialize + DeserializeOwned + Clone + Send + Sync;
    type Event: Serialize + DeserializeOwned + Send + Sync;
    type Action: Clone + Send + Sync;
    type Refusal: Send;
    /// A selection, a hint or chances: kept beside the game until the board changes, never in its log.
    type UiState: Serialize + DeserializeOwned + Default + Send + Sync;
    /// Work that is too slow for a web worker. Its result comes back as an action.
    type Job: Send + 'static;
    type View<'a>;

    fn start(setup: Self::Setup) -> Self;

    /// Judges an action, and changes nothing.
    fn decide(
        &self,
        ui_state: &Self::UiState,
        actor: Seats,
        action: Self::Action,
        now: Now,
        rng: &mut dyn Rng,
    ) -> Result<Decision<Self>, Self::Refusal>;

    /// Applies an event without judging it again, so old games open after a rule has changed.
    fn evolve(&mut self, event: Self::Event, at: Millis);

    /// All that the viewer may be shown, now or after `ply` moves.
    fn view<'a>(
        &'a self,
        ui_state: &'a Self::UiState,
        viewer: Seats,
        ply: Option<usize>,
        now: Now,
    ) -> Self::View<'a>;

    /// Rises whenever the board changes, which outdates the UI state and any job under way.
    fn board_version(&self) -> u64;

    fn progress(&self) -> Progress {
        Progress::Playing(Seats::NONE)
    }

    /// The format of a log that begins so. A server that knows only earlier ones refuses the game.
    fn log_format(_setup: &Self::Setup) -> u32 {
        1
    }

    fn is_rated(&self) -> bool {
        false
    }

    fn is_from_lobby(&self) -> bool {
        false
    }

    /// The play key of the contest that the game is part of, which alone gives out its seats.
    fn contest(&self) -> Option<&str> {
        None
    }

    /// The event that tells each seat its new rating.
    fn rated(_changes: [RatingChange; 2]) -> Option<Self::Event> {
        None
    }

    /// Whether the rules now need to know who is [gone](Now::gone).
    fn minds_absence(&self) -> bool {
        false
    }

    /// Which of the client's rate limits an action counts against.
    fn cost(_action: &Self::Action) -> Cost {
        Cost::Move
    }

    /// Whether a game could hold any number of such events. Only these are refused when the log is
    /// full, so that the game can still be played to its end.
    fn is_repeatable(&self, _event: &Self::Event) -> bool {
        true
    }

    /// Whether the players change seats in the next game.
    fn swaps_seats(&self) -> bool {
        false
    }

    /// An import, to be looked at rather than played.
    fn is_record(&self) -> bool {
        false
    }

    /// The collection that the game was picked from, which is kept for as long as the game.
    fn collection(&self) -> Option<Membership> {
        None
    }

    /// The uptime at which a game that has no event yet becomes [overdue](Game::overdue).
    fn first_deadline(&self) -> Option<Millis> {
        None
    }

    /// What the server must do by itself because time has run out.
    fn overdue(&self, _now: Now) -> Option<Self::Action> {
        None
    }

    /// What the server must work out by itself, such as the computer's move.
    fn background_job(&self) -> Option<Self::Job> {
        None
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cost {
    Move,
    NewGame,
    /// It starts long work in the background.
    Review,
}

/// A job that needs nothing but a thread.
pub trait SolverJob<Action>: Send + 'static {
    fn run(self, rng: &mut dyn Rng) -> Action;

    /// Whether the job finishes a move, so that later clicks must wait for it.
    fn finishes_a_move(&self) -> bool {
        false
    }

    /// What stands in for the result when the job cannot be run.
    fn fallback(&self) -> Option<Action> {
        None
    }
}

/// The job of a game that has no slow work.
impl<Action> SolverJob<Action> for Infallible {
    fn run(self, _: &mut dyn Rng) -> Action {
        match self {}
    }
}

/// A click is not always a move.
pub enum Decision<G: Game> {
    Nothing,
    Effect(Effect<G>),
    /// Ask again with the job's result.
    Work(G::Job),
}

/// What an action does.
pub struct Effect<G: Game> {
    pub events: Vec<G::Event>,
    pub ui_state: Option<G::UiState>,
    /// The seat that the actor takes.
    pub seat: Option<Seats>,
    /// Whether those who are seated change seats first.
    pub swaps_seats: bool,
    pub wake: Wake,
    /// What [`Game::progress`] will be after the events, if they change it.
    pub progress: Option<Progress>,
    /// Whether the game's contest must act on the events. A contest reports to itself.
    pub reports: bool,
    /// A game to start once the events are stored.
    pub next_game: Option<NextSetup<G>>,
}

pub struct NextSetup<G: Game> {
    pub setup: G::Setup,
    /// Whether all who ask for it are sent to the same game.
    pub shared: bool,
}

/// When a server must next look at the game without being asked.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Wake {
    AsBefore,
    Never,
    /// At this uptime, for [`Game::overdue`].
    At(Millis),
    /// For [`Game::background_job`].
    Soon,
}

impl<G: Game> Effect<G> {
    pub fn new(events: Vec<G::Event>) -> Self {
        Effect {
            events,
            ui_state: None,
            seat: None,
            wake: Wake::AsBefore,
            swaps_seats: false,
            progress: None,
            reports: false,
            next_game: None,
        }
    }
}

impl<G: Game> Decision<G> {
    pub fn event(event: G::Event) -> Self {
        Decision::Effect(Effect::new(vec![event]))
    }

    /// Starts another game, after an event if there is one.
    pub fn next_game(setup: G::Setup, shared: bool, event: Option<G::Event>) -> Self {
        Decision::Effect(Effect {
            next_game: Some(NextSetup { setup, shared }),
            ..Effect::new(event.into_iter().collect())
        })
    }

    /// Sets the UI state, after an event if there is one.
    pub fn ui_state(ui_state: G::UiState, event: Option<G::Event>) -> Self {
        Decision::Effect(Effect {
            ui_state: Some(ui_state),
            ..Effect::new(event.into_iter().collect())
        })
    }
}
