//! What joining, leaving, the host's two buttons and news of the runs do to a race.

use rand::Rng;

use super::state::{Event, HOST, Race, Setup};
use crate::contests::heat::{Entrant, Heat, HeatEvent, Heats, Lane, Readings};
use crate::contests::puzzle::{Puzzle, Terms};
use crate::games::{Decision, Effect, Game, Millis, Now, Seats, SolverJob, Wake};
use crate::players::name_key;
use crate::sessions::Player;

const MOST_ENTRANTS: usize = 50;
const MOST_HEATS: usize = 100;
const COUNTDOWN: Millis = 3_000;

#[derive(Clone)]
pub enum Action {
    Join(Player, String),
    Leave(Player),
    Start,
    End,
    TimeUp,
    /// The board for the heat that follows that many.
    Dealt(usize, Option<Puzzle>),
    Read(Readings),
}

#[derive(Debug, PartialEq)]
pub enum Refusal {
    NotHost,
    Running,
    NameTaken,
    Full { most: usize },
    Alone,
    LastHeat { most: usize },
    NoBoard,
}

pub struct DealJob {
    terms: Terms,
    heats: usize,
}

impl SolverJob<Action> for DealJob {
    fn run(self, rng: &mut dyn Rng) -> Action {
        Action::Dealt(self.heats, self.terms.deal(rng))
    }
}

type Decided = Result<Decision<Race>, Refusal>;

impl Game for Race {
    const KIND: &'static str = "race";
    const HAS_CHAT: bool = false;
    const HAS_NEXT_GAME: bool = false;
    type Setup = Setup;
    type Event = Event;
    type Action = Action;
    type Refusal = Refusal;
    /// The progress in each lane, which changes too often to be logged.
    type UiState = Vec<f64>;
    type Job = DealJob;
    type View<'a> = &'a Race;

    fn start(setup: Setup) -> Self {
        Race::new(setup)
    }

    fn decide(
        &self,
        progress: &Vec<f64>,
        actor: Seats,
        action: Action,
        now: Now,
        _: &mut dyn Rng,
    ) -> Decided {
        match action {
            Action::Start | Action::End if actor != HOST => Err(Refusal::NotHost),
            // A doubled press.
            Action::Start if !self.is_idle() => Ok(Decision::Nothing),
            Action::Dealt(heats, _) if heats != self.heats.len() => Ok(Decision::Nothing),
            Action::Start | Action::Dealt(..) if self.entrants.len() < 2 => Err(Refusal::Alone),
            Action::Start if self.heats.len() >= MOST_HEATS => {
                Err(Refusal::LastHeat { most: MOST_HEATS })
            }
            Action::Start => Ok(Decision::Work(DealJob {
                terms: self.setup.terms,
                heats: self.heats.len(),
            })),
            Action::Dealt(_, puzzle) => Ok(self.count_down(puzzle.ok_or(Refusal::NoBoard)?, now)),
            Action::End | Action::TimeUp => Ok(match self.running_heat() {
                Some(_) => Decision::Effect(closing(Vec::new())),
                None => Decision::Nothing,
            }),
            Action::Read(readings) => Ok(match self.last_heat() {
                Some((number, heat)) if number == readings.heat => {
                    self.record_standings(heat, &readings, progress)
                }
                _ => Decision::Nothing,
            }),
            Action::Join(player, _) if self.entrant(&player).is_some() => Ok(Decision::Nothing),
            Action::Join(..) | Action::Leave(_) if !self.is_idle() => Err(Refusal::Running),
            Action::Join(player, name) => self.join(Entrant::new(&player, name)),
            Action::Leave(player) => Ok(match self.entrant(&player) {
                Some(entrant) => Decision::event(Event::Left(entrant.player.clone())),
                None => Decision::Nothing,
            }),
        }
    }

    fn evolve(&mut self, event: Event, _: Millis) {
        self.apply(event);
    }

    fn view(&self, _: &Vec<f64>, _: Seats, _: Option<usize>, _: Now) -> &Race {
        self
    }

    fn board_version(&self) -> u64 {
        self.heats.len() as u64
    }

    fn log_format(_: &Setup) -> u32 {
        3
    }

    fn is_repeatable(&self, event: &Event) -> bool {
        !matches!(event, Event::Heat(_))
    }

    fn overdue(&self, now: Now) -> Option<Action> {
        (self.running_heat().is_some() && self.deadline <= now.uptime).then_some(Action::TimeUp)
    }
}

impl Heats for Race {
    const IS_DAILY: bool = false;

    fn last_heat(&self) -> Option<(usize, &Heat)> {
        Some((self.heats.len(), self.heats.last()?))
    }

    fn action(readings: Readings) -> Action {
        Action::Read(readings)
    }
}

impl Race {
    fn join(&self, entrant: Entrant) -> Decided {
        let key = name_key(&entrant.name);
        if self.entrants.len() >= MOST_ENTRANTS {
            Err(Refusal::Full {
                most: MOST_ENTRANTS,
            })
        } else if !key.is_empty() && self.entrants.iter().any(|it| name_key(&it.name) == key) {
            Err(Refusal::NameTaken)
        } else {
            Ok(Decision::event(Event::Joined(entrant)))
        }
    }

    /// The games are started during the countdown, and their keys are kept back until it ends.
    fn count_down(&self, puzzle: Puzzle, now: Now) -> Decision<Race> {
        let lane = |entrant: &Entrant| Lane::new(entrant.clone(), now.wall + COUNTDOWN);
        let (lanes, deadline) = (
            self.entrants.iter().map(lane).collect(),
            now.uptime + COUNTDOWN + self.setup.limit,
        );
        Decision::Effect(Effect {
            wake: Wake::At(deadline),
            reports: true,
            ..Effect::new(vec![Event::Dealt {
                puzzle,
                lanes,
                deadline,
            }])
        })
    }

    fn record_standings(&self, heat: &Heat, readings: &Readings, before: &[f64]) -> Decision<Race> {
        let events = Vec::from_iter(heat.unlogged_events(readings).into_iter().map(Event::Heat));
        let playing = heat.lanes.iter().filter(|it| it.is_playing()).count();
        if self.running_heat().is_some() && events.len() == playing {
            return Decision::Effect(closing(events));
        }
        let mut progress = before.to_vec();
        progress.resize(heat.lanes.len(), 0.0);
        for &(lane, standing) in &readings.standings {
            progress[lane] = standing.progress;
        }
        Decision::Effect(Effect {
            ui_state: (!self.is_idle() && progress != before).then_some(progress),
            ..Effect::new(events)
        })
    }
}

fn closing(mut events: Vec<Event>) -> Effect<Race> {
    events.push(Event::Heat(HeatEvent::Closed));
    Effect {
        wake: Wake::Never,
        reports: true,
        ..Effect::new(events)
    }
}
