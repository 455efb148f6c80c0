//! A tournament as the server sees any game.

use rand::Rng;

use super::action::{Action, Refusal};
use super::event::{Event, Setup};
use super::job::PairingJob;
use super::state::Tournament;
use crate::games::{Decision, Game, Millis, Now, Seats};

impl Game for Tournament {
    const KIND: &'static str = "tournament";
    const HAS_CHAT: bool = false;
    const HAS_NEXT_GAME: bool = false;
    type Setup = Setup;
    type Event = Event;
    type Action = Action;
    type Refusal = Refusal;
    type UiState = ();
    type Job = PairingJob;
    type View<'a> = &'a Tournament;

    fn start(setup: Setup) -> Self {
        Tournament::new(setup)
    }

    fn decide(
        &self,
        (): &(),
        actor: Seats,
        action: Action,
        now: Now,
        _: &mut dyn Rng,
    ) -> Result<Decision<Self>, Refusal> {
        self.judge(actor, action, now.uptime)
    }

    fn evolve(&mut self, event: Event, _: Millis) {
        self.apply(event);
    }

    fn view(&self, (): &(), _: Seats, _: Option<usize>, _: Now) -> &Tournament {
        self
    }

    fn board_version(&self) -> u64 {
        self.version
    }

    fn is_repeatable(&self, event: &Event) -> bool {
        match *event {
            Event::Typed { round, board, .. } => self.rounds[round].boards[board].typed.is_some(),
            Event::PauseUntil(_)
            | Event::PauseOver
            | Event::Postponed
            | Event::Paired(_)
            | Event::Played { .. }
            | Event::Finished(_) => false,
            _ => true,
        }
    }

    fn overdue(&self, now: Now) -> Option<Action> {
        (self.pause_until? <= now.uptime).then_some(Action::PauseOver)
    }

    fn background_job(&self) -> Option<PairingJob> {
        self.is_round_due.then(|| PairingJob::of(self))
    }
}
