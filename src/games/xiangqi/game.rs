//! Xiangqi as the server sees any game.

use rand::Rng;

use super::event::Event;
use super::state::{UiState, Xiangqi};
use super::{Action, Job, Refusal, Setup, View};
use crate::games::{Cost, Decision, Game, Membership, Millis, Now, Seats};

impl Game for Xiangqi {
    const KIND: &'static str = "xiangqi";
    const SEATED: bool = true;
    type Setup = Setup;
    type Event = Event;
    type Action = Action;
    type Refusal = Refusal;
    type UiState = UiState;
    type Job = Job;
    type View<'a> = View<'a>;

    fn start(setup: Setup) -> Self {
        Xiangqi::new(setup)
    }

    fn decide(
        &self,
        ui_state: &UiState,
        actor: Seats,
        action: Action,
        now: Now,
        _: &mut dyn Rng,
    ) -> Result<Decision<Self>, Refusal> {
        self.judge(*ui_state, actor, action, now.uptime)
    }

    fn evolve(&mut self, event: Event, _: Millis) {
        self.apply(event);
    }

    fn view<'a>(
        &'a self,
        ui_state: &UiState,
        viewer: Seats,
        ply: Option<usize>,
        now: Now,
    ) -> View<'a> {
        View::new(self, *ui_state, viewer, ply, now.uptime)
    }

    fn cost(action: &Action) -> Cost {
        match action {
            Action::Rematch => Cost::NewGame,
            Action::Review => Cost::Review,
            _ => Cost::Move,
        }
    }

    fn is_repeatable(&self, event: &Event) -> bool {
        match event {
            Event::Joined(side, _) => self.free_seat() != Some(*side),
            event => matches!(event, Event::Offered(_) | Event::TookBack { .. }),
        }
    }

    fn board_version(&self) -> u64 {
        self.board_version
    }

    fn swaps_seats(&self) -> bool {
        self.rematch_swaps_colours()
    }

    fn is_record(&self) -> bool {
        self.is_import()
    }

    fn collection(&self) -> Option<Membership> {
        match self.setup {
            Setup::Import { collection, .. } => collection,
            Setup::Play { .. } => None,
        }
    }

    /// The computer's flag never falls here: it is charged for its thinking alone, when it moves.
    fn overdue(&self, now: Now) -> Option<Action> {
        let fallen = self.clocks?.deadline()? <= now.uptime;
        (fallen && self.computer(self.turn()).is_none()).then_some(Action::FlagFall)
    }

    fn background_job(&self) -> Option<Job> {
        if self.is_over() {
            let done = self.review.as_ref()?;
            return (done.len() <= self.history.moves().len()).then(|| Job::review(self, done));
        }
        self.computer(self.turn())
            .map(|level| Job::reply(self, level))
    }
}
