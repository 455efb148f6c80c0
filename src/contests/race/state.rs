//! What the log of a race holds, and what it adds up to.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::contests::heat::{Entrant, Heat, HeatEvent, Lane, Stage};
use crate::contests::puzzle::{Puzzle, Terms};
use crate::games::{Millis, RunStatus, Seats};
use crate::sessions::{Player, PlayerId};

pub const HOST: Seats = Seats::FIRST;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Setup {
    pub terms: Terms,
    /// How long each race may take.
    pub limit: Millis,
    pub host: Entrant,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Joined(Entrant),
    Left(PlayerId),
    /// The countdown begins.
    Dealt {
        puzzle: Puzzle,
        lanes: Vec<Lane>,
        /// An uptime.
        deadline: Millis,
    },
    Heat(HeatEvent),
}

pub struct Race {
    pub setup: Setup,
    /// Those who will be in the next heat.
    pub entrants: Vec<Entrant>,
    pub heats: Vec<Heat>,
    /// That of the last heat.
    pub deadline: Millis,
    /// Over the settled heats.
    scores: HashMap<PlayerId, usize>,
}

impl Race {
    pub(super) fn new(setup: Setup) -> Race {
        Race {
            entrants: vec![setup.host.clone()],
            setup,
            heats: Vec::new(),
            deadline: 0,
            scores: HashMap::new(),
        }
    }

    pub(super) fn apply(&mut self, event: Event) {
        match event {
            Event::Joined(entrant) => self.entrants.push(entrant),
            Event::Left(player) => self.entrants.retain(|it| it.player != player),
            Event::Dealt {
                puzzle,
                lanes,
                deadline,
            } => {
                self.heats.push(Heat::new(puzzle, lanes));
                self.deadline = deadline;
            }
            Event::Heat(event) => {
                let Some(heat) = self.heats.last_mut() else {
                    return;
                };
                heat.apply(event);
                if heat.stage == Stage::Settled {
                    add_points(&mut self.scores, heat);
                }
            }
        }
    }

    pub fn entrant(&self, player: &Player) -> Option<&Entrant> {
        self.entrants.iter().find(|it| it.is(player))
    }

    pub fn score(&self, entrant: &Entrant) -> usize {
        self.scores.get(&entrant.player).copied().unwrap_or(0)
    }

    /// Whether no heat is under way.
    pub fn is_idle(&self) -> bool {
        self.heats
            .last()
            .is_none_or(|it| it.stage == Stage::Settled)
    }

    pub fn running_heat(&self) -> Option<&Heat> {
        self.heats.last().filter(|it| it.stage == Stage::Running)
    }
}

/// A finisher gets a point for each entrant behind them.
fn add_points(scores: &mut HashMap<PlayerId, usize>, heat: &Heat) {
    for ranked in heat.ranking(&[]) {
        if ranked.standing.status == RunStatus::Won {
            *scores
                .entry(heat.lanes[ranked.lane].entrant.player.clone())
                .or_default() += ranked.behind;
        }
    }
}
