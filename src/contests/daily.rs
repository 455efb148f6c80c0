//! One day's board of one kind, as a log that is folded like a game. The first who asks for it begins it.

use std::convert::Infallible;
use std::iter;

use rand::Rng;
use serde::{Deserialize, Serialize};
use time::Date;

use super::heat::{Entrant, Heat, HeatEvent, Heats, Lane, Readings, Stage};
use super::puzzle::{Puzzle, Terms};
use crate::games::lights::{Goal, Variant};
use crate::games::mines::{Deal, LEVELS};
use crate::games::{Decision, Effect, Game, Millis, Now, Seats, Wake};
use crate::sessions::{Keys, Player};

/// Each has a game that must be released when the day ends.
const MOST_ENTRANTS: usize = 5_000;

/// In the order of the page.
pub const TERMS: [Terms; 2] = [
    Terms::Mines(Deal {
        size: LEVELS[1].size,
        mines: LEVELS[1].mines,
        no_guess: true,
    }),
    Terms::Lights {
        rows: 5,
        cols: 5,
        variant: Variant {
            wraps: false,
            three_colours: false,
            goal: Goal::Lit,
        },
    },
];

/// Every server finds a board's log by these. They are no secret, and no address leads to it.
pub fn keys(day: Date, terms: Terms) -> Keys {
    let number =
        2 * day.to_julian_day().unsigned_abs() + u32::from(matches!(terms, Terms::Mines(_)));
    Keys {
        play_key: format!("d{number:025}"),
        watch_key: format!("e{number:025}"),
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Setup {
    pub puzzle: Puzzle,
    /// The time of day at which the day is over.
    pub ends: Millis,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Entered(Lane),
    /// The lane is listed otherwise from now on.
    Renamed(usize, Entrant),
    Heat(HeatEvent),
}

/// An empty name is not listed.
#[derive(Clone)]
pub enum Action {
    Enter(Player, String),
    Rename(Player, String),
    Close,
    Read(Readings),
}

#[derive(Debug, PartialEq)]
pub enum Refusal {
    Over,
    Full { most: usize },
}

pub struct DailyBoard {
    pub heat: Heat,
    ends: Millis,
}

impl Game for DailyBoard {
    const KIND: &'static str = "daily";
    const HAS_CHAT: bool = false;
    const HAS_NEXT_GAME: bool = false;
    type Setup = Setup;
    type Event = Event;
    type Action = Action;
    type Refusal = Refusal;
    type UiState = ();
    type Job = Infallible;
    type View<'a> = &'a DailyBoard;

    fn start(Setup { puzzle, ends }: Setup) -> Self {
        DailyBoard {
            heat: Heat::new(puzzle, Vec::new()),
            ends,
        }
    }

    fn decide(
        &self,
        (): &(),
        _: Seats,
        action: Action,
        now: Now,
        _: &mut dyn Rng,
    ) -> Result<Decision<Self>, Refusal> {
        let heat = &self.heat;
        Ok(match action {
            Action::Enter(player, _) if heat.lane_of(&player).is_some() => Decision::Nothing,
            Action::Enter(..) if heat.stage != Stage::Running => return Err(Refusal::Over),
            Action::Enter(..) if heat.lanes.len() >= MOST_ENTRANTS => {
                return Err(Refusal::Full {
                    most: MOST_ENTRANTS,
                });
            }
            Action::Enter(player, name) => Decision::Effect(Effect {
                // Deadlines are uptimes, which fall behind the time of day. So the board stays due
                // until it closes, and is looked at every few seconds.
                wake: Wake::Soon,
                ..Effect::new(vec![Event::Entered(Lane::new(
                    Entrant::new(&player, name),
                    now.wall,
                ))])
            }),
            Action::Rename(player, name) => {
                let lanes = heat.lanes.iter().enumerate();
                let own = lanes.filter(|(_, it)| it.entrant.is(&player));
                // Only the first try is listed.
                let names = iter::once(name).chain(iter::repeat(String::new()));
                let renamed = (own.zip(names))
                    .filter(|((_, it), name)| it.entrant.name != *name)
                    .map(|((lane, _), name)| Event::Renamed(lane, Entrant::new(&player, name)));
                Decision::Effect(Effect::new(renamed.collect()))
            }
            Action::Close => Decision::Effect(Effect {
                wake: Wake::Never,
                reports: true,
                ..Effect::new(vec![Event::Heat(HeatEvent::Closed)])
            }),
            Action::Read(readings) => Decision::Effect(Effect::new(
                heat.unlogged_events(&readings)
                    .into_iter()
                    .map(Event::Heat)
                    .collect(),
            )),
        })
    }

    fn evolve(&mut self, event: Event, _: Millis) {
        match event {
            Event::Entered(lane) => self.heat.lanes.push(lane),
            Event::Renamed(lane, entrant) => self.heat.lanes[lane].entrant = entrant,
            Event::Heat(event) => self.heat.apply(event),
        }
    }

    fn view(&self, (): &(), _: Seats, _: Option<usize>, _: Now) -> &DailyBoard {
        self
    }

    fn board_version(&self) -> u64 {
        0
    }

    fn log_format(_: &Setup) -> u32 {
        3
    }

    fn is_repeatable(&self, event: &Event) -> bool {
        !matches!(event, Event::Heat(_))
    }

    fn overdue(&self, now: Now) -> Option<Action> {
        (self.heat.stage == Stage::Running && self.ends <= now.wall).then_some(Action::Close)
    }
}

impl Heats for DailyBoard {
    const IS_DAILY: bool = true;

    fn last_heat(&self) -> Option<(usize, &Heat)> {
        Some((1, &self.heat))
    }

    fn action(readings: Readings) -> Action {
        Action::Read(readings)
    }
}
