//! A run is one entrant's game on the board of a race, or on a daily board. It is an ordinary puzzle,
//! which gives nothing away until its contest has ended, and stops then.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::progress::{Outcome, Progress};
use super::rules::{Decision, Effect, Game, Millis};
use super::seats::Seats;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// The contest's play key.
    pub contest: String,
    /// The time of day from which the timer runs.
    pub began: Millis,
    pub is_daily: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RunStatus {
    /// Only ends are logged.
    #[default]
    #[serde(skip)]
    Playing,
    Won,
    Lost,
    /// The contest ended first.
    Stopped,
}

/// All that the other entrants learn of a run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub status: RunStatus,
    /// From 0 to 1. It follows from what the player sees, so it is no hint.
    pub progress: f64,
    /// At the last move.
    pub time: Millis,
}

/// What a view tells of a run while its contest goes on.
#[derive(Debug, Clone, Copy, PartialEq, Hash)]
pub struct Secrecy {
    pub is_daily: bool,
    pub status: RunStatus,
    /// Whether the viewer is not the entrant, and is shown no cell and no move.
    pub is_veiled: bool,
}

/// A puzzle that can be played as a run.
pub trait Contested: Game {
    /// Tells a run that its contest has ended.
    const RELEASE: Self::Action;

    fn run_on(board: Self::Setup, run: Run) -> Self::Setup;

    fn run(&self) -> Option<&Run>;

    fn standing(&self) -> Standing;
}

impl Run {
    /// A run has no seats, so only its entrant looks at it as the holder of any.
    pub(super) fn secrecy(&self, status: RunStatus, viewer: Seats) -> Secrecy {
        Secrecy {
            is_daily: self.is_daily,
            status,
            is_veiled: viewer == Seats::NONE,
        }
    }

    /// A race shows every step, and a daily board only the end.
    pub(super) fn report<G: Game>(&self, step: &mut Effect<G>) {
        step.reports = !self.is_daily || step.progress.is_some();
    }
}

/// The decision on [`Contested::RELEASE`].
pub(super) fn release<G: Contested>(game: &G, event: G::Event) -> Decision<G> {
    let stops = game.standing().status == RunStatus::Playing;
    Decision::Effect(Effect {
        progress: stops.then(|| Progress::Ended(Outcome::default())),
        ..Effect::new(vec![event])
    })
}

impl RunStatus {
    pub fn name(self) -> &'static str {
        ["playing", "won", "lost", "stopped"][self as usize]
    }
}

impl Standing {
    /// The better comes first: finishers by their time, and then the rest by their progress.
    pub fn compare(&self, other: &Standing) -> Ordering {
        match [self, other].map(|it| it.status == RunStatus::Won) {
            [true, true] => self.time.cmp(&other.time),
            [false, false] => other.progress.total_cmp(&self.progress),
            [has_won, other_has_won] => other_has_won.cmp(&has_won),
        }
    }
}

/// The share of the work that is done, if `left` remains of `at_start`.
pub(super) fn share_done(left: usize, at_start: usize) -> f64 {
    at_start.saturating_sub(left) as f64 / at_start.max(1) as f64
}
