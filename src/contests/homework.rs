//! A coach's set of tasks, as a log that is folded like a game. Each pupil works in a puzzle of their
//! own, which reports to it.

use std::convert::Infallible;
use std::sync::Arc;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::heat::Entrant;
use crate::games::xiangqi::puzzle::{Activity, Puzzle, Task};
use crate::games::{Decision, Effect, Game, Millis, Now, Seats};
use crate::players::name_key;
use crate::sessions::{
    AnySession, FromSession, Keys, Player, Report, Session, SessionError, Sessions,
};
use crate::store::StoreError;

pub const COACH: Seats = Seats::FIRST;
const MOST_PUPILS: usize = 200;

#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    pub title: String,
    pub tasks: Arc<[Task]>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// It is logged before the pupil's puzzle is started.
    Joined(Entrant, Keys),
    /// What the pupil of that index has done since the last such event.
    Worked(usize, Vec<(usize, Activity)>),
}

#[derive(Clone)]
pub enum Action {
    Join(Player, String),
    /// All that was done in the puzzle of that play key.
    Read(String, Vec<(usize, Activity)>),
}

#[derive(Debug, PartialEq)]
pub enum Refusal {
    NameMissing,
    NameTaken,
    Full { most: usize },
}

pub struct Pupil {
    pub entrant: Entrant,
    pub keys: Keys,
    /// Each with the index of its task.
    pub activities: Vec<(usize, Activity)>,
}

pub struct Homework {
    pub setup: Setup,
    pub pupils: Vec<Pupil>,
}

impl Homework {
    pub fn pupil(&self, player: &Player) -> Option<&Pupil> {
        self.pupils.iter().find(|it| it.entrant.is(player))
    }

    fn join(&self, player: &Player, name: String) -> Result<Event, Refusal> {
        if name.is_empty() {
            return Err(Refusal::NameMissing);
        }
        let is_taken = self
            .pupils
            .iter()
            .any(|it| name_key(&it.entrant.name) == name_key(&name));
        // An account cannot choose another name, and is shown as an account.
        if is_taken && !player.is_account() {
            return Err(Refusal::NameTaken);
        }
        if self.pupils.len() >= MOST_PUPILS {
            return Err(Refusal::Full { most: MOST_PUPILS });
        }
        Ok(Event::Joined(Entrant::new(player, name), Keys::random()))
    }

    fn unlogged(&self, play_key: &str, activities: &[(usize, Activity)]) -> Option<Event> {
        let pupil = self
            .pupils
            .iter()
            .position(|it| it.keys.play_key == play_key)?;
        let new = activities.get(self.pupils[pupil].activities.len()..)?;
        (!new.is_empty()).then(|| Event::Worked(pupil, new.to_vec()))
    }
}

impl Game for Homework {
    const KIND: &'static str = "homework";
    const HAS_CHAT: bool = false;
    const HAS_NEXT_GAME: bool = false;
    type Setup = Setup;
    type Event = Event;
    type Action = Action;
    type Refusal = Refusal;
    type UiState = ();
    type Job = Infallible;
    type View<'a> = &'a Homework;

    fn start(setup: Setup) -> Self {
        Homework {
            setup,
            pupils: Vec::new(),
        }
    }

    fn decide(
        &self,
        (): &(),
        _: Seats,
        action: Action,
        _: Now,
        _: &mut dyn Rng,
    ) -> Result<Decision<Self>, Refusal> {
        let event = match action {
            Action::Join(player, _) if self.pupil(&player).is_some() => None,
            Action::Join(player, name) => Some(self.join(&player, name)?),
            Action::Read(play_key, activities) => self.unlogged(&play_key, &activities),
        };
        Ok(Decision::Effect(Effect::new(event.into_iter().collect())))
    }

    fn evolve(&mut self, event: Event, _: Millis) {
        match event {
            Event::Joined(entrant, keys) => self.pupils.push(Pupil {
                entrant,
                keys,
                activities: Vec::new(),
            }),
            Event::Worked(pupil, activities) => self.pupils[pupil].activities.extend(activities),
        }
    }

    fn view(&self, (): &(), _: Seats, _: Option<usize>, _: Now) -> &Homework {
        self
    }

    fn board_version(&self) -> u64 {
        0
    }

    fn log_format(_: &Setup) -> u32 {
        3
    }

    fn is_repeatable(&self, _: &Event) -> bool {
        false
    }

    /// It is kept even if no pupil comes for days.
    fn is_record(&self) -> bool {
        true
    }
}

/// Takes in what the pupils have done. It can be done twice, or by two servers at once.
pub(super) async fn act_on<S>(
    sessions: &Arc<Sessions<S>>,
    homework: &Arc<Session<Homework>>,
    reports: &[Report],
) -> Result<(), SessionError>
where
    S: ?Sized + AnySession + FromSession<Homework>,
{
    homework.catch_up().await?;
    for Report { play_key, .. } in reports {
        let puzzle = match sessions.open_as::<Puzzle>(play_key).await {
            Ok(Some((puzzle, _))) => puzzle,
            // One damaged game must not hold up the others.
            Ok(None) | Err(StoreError::Damaged(_)) => continue,
            Err(error) => return Err(error.into()),
        };
        puzzle.catch_up().await?;
        let activities = puzzle.read(|state, _| state.game.activities.clone());
        sessions
            .act_as_server(homework.clone(), Action::Read(play_key.clone(), activities))
            .await?;
    }
    Ok(())
}
