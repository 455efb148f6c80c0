//! A heat is one board and everybody's run on it. A race's log holds many in a row, and a daily board's one.

use serde::{Deserialize, Serialize};

use super::puzzle::Puzzle;
use crate::games::{Game, Millis, RunStatus, Standing};
use crate::sessions::{Keys, Player, PlayerId};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Entrant {
    pub player: PlayerId,
    /// Empty for one who gave none, or chose not to be listed.
    pub name: String,
    pub is_account: bool,
}

/// An entrant's place in a heat. It is logged before its game is started.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Lane {
    pub entrant: Entrant,
    pub keys: Keys,
    pub began: Millis,
    #[serde(skip)]
    pub standing: Standing,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stage {
    Running,
    /// Its runs are being stopped.
    Closed,
    /// All of them are stopped, and can be looked at.
    Settled,
}

pub struct Heat {
    pub(super) puzzle: Puzzle,
    pub lanes: Vec<Lane>,
    pub stage: Stage,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HeatEvent {
    /// How the run in that lane ended.
    Ran(usize, Standing),
    Closed,
    Settled,
}

/// What the server found when it looked at some runs.
#[derive(Clone)]
pub struct Readings {
    /// The heat's number in its log, from 1.
    pub heat: usize,
    /// Each with its lane.
    pub standings: Vec<(usize, Standing)>,
    /// Whether every run has been released.
    pub is_final: bool,
}

/// A log of heats.
pub trait Heats: Game {
    const IS_DAILY: bool;

    /// With its number. All before it are settled.
    fn last_heat(&self) -> Option<(usize, &Heat)>;

    fn action(readings: Readings) -> Self::Action;
}

impl Entrant {
    pub fn new(player: &Player, name: String) -> Entrant {
        Entrant {
            player: player.id.clone(),
            name,
            is_account: player.is_account(),
        }
    }

    pub fn is(&self, player: &Player) -> bool {
        player.ids().contains(&self.player)
    }
}

impl Lane {
    pub(super) fn new(entrant: Entrant, began: Millis) -> Lane {
        Lane {
            entrant,
            keys: Keys::random(),
            began,
            standing: Standing::default(),
        }
    }

    pub fn is_playing(&self) -> bool {
        self.standing.status == RunStatus::Playing
    }
}

impl Heat {
    pub(super) fn new(puzzle: Puzzle, lanes: Vec<Lane>) -> Heat {
        Heat {
            puzzle,
            lanes,
            stage: Stage::Running,
        }
    }

    /// An account that adopted a guest may have two, and then the first counts.
    pub fn lane_of(&self, player: &Player) -> Option<usize> {
        self.lanes.iter().position(|lane| lane.entrant.is(player))
    }

    pub(super) fn unlogged_events(&self, readings: &Readings) -> Vec<HeatEvent> {
        let is_new = |&&(lane, standing): &&(usize, Standing)| {
            standing.status != RunStatus::Playing
                && self.lanes.get(lane).is_some_and(Lane::is_playing)
        };
        let ended = readings.standings.iter().filter(is_new);
        let settles = readings.is_final && self.stage == Stage::Closed;
        (ended.map(|&(lane, standing)| HeatEvent::Ran(lane, standing)))
            .chain(settles.then_some(HeatEvent::Settled))
            .collect()
    }

    pub(super) fn apply(&mut self, event: HeatEvent) {
        match event {
            HeatEvent::Ran(lane, standing) => self.lanes[lane].standing = standing,
            HeatEvent::Closed => self.stage = Stage::Closed,
            HeatEvent::Settled => self.stage = Stage::Settled,
        }
    }

    /// Best first. `progress` is that of the runs under way, by lane.
    pub fn ranking(&self, progress: &[f64]) -> Vec<Ranked> {
        let mut ranking = Vec::from_iter(self.lanes.iter().enumerate().map(|(lane, it)| {
            let progress = progress.get(lane).filter(|_| it.is_playing());
            let standing = Standing {
                progress: *progress.unwrap_or(&it.standing.progress),
                ..it.standing
            };
            Ranked {
                lane,
                standing,
                place: 0,
                behind: 0,
            }
        }));
        ranking.sort_by(|a, b| a.standing.compare(&b.standing));
        let (mut ahead, all) = (0, ranking.len());
        for equals in ranking.chunk_by_mut(|a, b| a.standing.compare(&b.standing).is_eq()) {
            let (place, behind) = (ahead + 1, all - ahead - equals.len());
            equals
                .iter_mut()
                .for_each(|it| (it.place, it.behind) = (place, behind));
            ahead += equals.len();
        }
        ranking
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Ranked {
    pub lane: usize,
    pub standing: Standing,
    /// From 1. Equal runs share one.
    pub place: usize,
    /// How many runs are worse.
    pub behind: usize,
}
