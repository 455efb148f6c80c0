//! The one trait that every game fills.

use rand::Rng;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub type Millis = i64;

#[derive(Debug, Clone, Copy, Default)]
pub struct Now {
    /// Since 1970.
    pub wall: Millis,
    /// Stands still while no server can take a move. Game clocks run on it.
    pub uptime: Millis,
}

/// The seats that one person holds: none, one or both.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seats([bool; 2]);

impl Seats {
    pub const NONE: Seats = Seats([false; 2]);
    pub const BOTH: Seats = Seats([true; 2]);

    pub fn only(seat: usize) -> Seats {
        Seats([seat == 0, seat == 1])
    }

    pub fn holds(self, seat: usize) -> bool {
        self.0.get(seat) == Some(&true)
    }

    pub fn with(self, other: Seats) -> Seats {
        Seats([0, 1].map(|seat| self.holds(seat) || other.holds(seat)))
    }

    pub fn swapped(self) -> Seats {
        Seats([self.0[1], self.0[0]])
    }
}

/// A game is a fold: [`Game::start`] on its setup, then [`Game::evolve`] on each event.
pub trait Game: Sized + Send + Sync + 'static {
    /// The game's name in the store and in its routes.
    const KIND: &'static str;
    /// Whether players take seats. Without seats, whoever has the play link plays.
    const SEATED: bool = false;

    type Setup: Serialize + DeserializeOwned + Clone + Send + Sync;
    type Event: Serialize + DeserializeOwned + Send + Sync;
    type Action: Clone + Send + Sync;
    type Refusal: Send;
    /// A selection, a hint or chances: kept beside the game until its next epoch, never in its log.
    type Marks: Serialize + DeserializeOwned + Default + Send + Sync;
    /// Work that is too slow for a web worker. Its result comes back as an action.
    type Job: Send + 'static;
    type View<'a>;

    fn start(setup: Self::Setup) -> Self;

    /// Judges an action, and changes nothing.
    fn decide(
        &self,
        marks: &Self::Marks,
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
        marks: &'a Self::Marks,
        viewer: Seats,
        ply: Option<usize>,
        now: Now,
    ) -> Self::View<'a>;

    /// Rises whenever the board changes, which outdates the marks and any job under way.
    fn epoch(&self) -> u64;

    /// An import, to be looked at rather than played.
    fn is_record(&self) -> bool {
        false
    }

    /// What the server must do by itself because time has run out.
    fn overdue(&self, _now: Now) -> Option<Self::Action> {
        None
    }

    /// What the server must work out by itself, such as the computer's move.
    fn chore(&self) -> Option<Self::Job> {
        None
    }
}

/// A click is not always a move.
pub enum Decision<G: Game> {
    Nothing,
    Effect(Effect<G>),
    /// Ask again with the job's result.
    Work(G::Job),
    /// Start another game. All who ask for a `shared` one are sent to the same.
    Sequel {
        setup: G::Setup,
        shared: bool,
    },
}

/// What an action does.
pub struct Effect<G: Game> {
    pub events: Vec<G::Event>,
    pub marks: Option<G::Marks>,
    /// The seat that the actor takes.
    pub seat: Option<Seats>,
    pub wake: Wake,
    /// A level, and a time that counts toward the actor's best.
    pub time: Option<(&'static str, Millis)>,
}

/// When a server must next look at the game without being asked.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Wake {
    AsBefore,
    Never,
    /// At this uptime, for [`Game::overdue`].
    At(Millis),
    /// For [`Game::chore`].
    Soon,
}

impl<G: Game> Effect<G> {
    pub fn new(events: Vec<G::Event>) -> Self {
        Effect {
            events,
            marks: None,
            seat: None,
            wake: Wake::AsBefore,
            time: None,
        }
    }
}

impl<G: Game> Decision<G> {
    pub fn event(event: G::Event) -> Self {
        Decision::Effect(Effect::new(vec![event]))
    }

    /// Sets the marks, after an event if there is one.
    pub fn mark(marks: G::Marks, event: Option<G::Event>) -> Self {
        Decision::Effect(Effect {
            marks: Some(marks),
            ..Effect::new(event.into_iter().collect())
        })
    }
}
