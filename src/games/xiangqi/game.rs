//! Xiangqi as the server sees any game.

use rand::Rng;

use super::event::Event;
use super::state::{UiState, Xiangqi};
use super::{Action, Job, Refusal, Setup, View};
use crate::games::{
    Cost, Decision, Game, Membership, Millis, Now, Outcome, Progress, RatingChange, Seats,
};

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
        self.judge(*ui_state, actor, action, now)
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
        View::new(self, *ui_state, viewer, ply, now)
    }

    fn progress(&self) -> Progress {
        match &self.ending {
            Some(ending) => self.ended_by(ending),
            None if self.is_import() => Progress::Ended(Outcome::default()),
            None if self.free_seat().is_some() => Progress::Waiting,
            None => Progress::Playing(Seats::only(self.turn().index())),
        }
    }

    fn log_format(setup: &Setup) -> u32 {
        match setup {
            Setup::Play {
                tournament: Some(_),
                ..
            } => 3,
            Setup::Play {
                time, rated, lobby, ..
            } if *rated || *lobby || time.is_some_and(|it| it.per_move) => 2,
            _ => 1,
        }
    }

    fn is_rated(&self) -> bool {
        self.is_rated_play()
    }

    fn is_from_lobby(&self) -> bool {
        self.is_lobby_play()
    }

    fn contest(&self) -> Option<&str> {
        Some(&self.tournament()?.play_key)
    }

    fn rated(changes: [RatingChange; 2]) -> Option<Event> {
        Some(Event::Rated(changes))
    }

    fn minds_absence(&self) -> bool {
        self.is_real_time()
            && !self.is_over()
            && (self.is_lobby_play() || self.free_seat().is_none())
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

    fn first_deadline(&self) -> Option<Millis> {
        self.first_move_deadline()
    }

    /// The computer's flag never falls here: it is charged for its thinking alone, when it moves.
    fn overdue(&self, now: Now) -> Option<Action> {
        let is_deserted = (self.free_seat()).is_some_and(|free| now.gone.holds((!free).index()));
        if is_deserted
            || self
                .first_move_deadline()
                .is_some_and(|due| due <= now.uptime)
        {
            return Some(Action::NoShow);
        }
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
