//! What each move and button does to a puzzle.

use rand::Rng;

use super::action::{Action, Job, Refusal};
use super::state::{Event, Puzzle, Setup, Source, Status};
use crate::games::xiangqi::mate::Defence;
use crate::games::xiangqi::{Move, Point, Position, notation};
use crate::games::{Decision, Effect, Game, Millis, Now, Progress, Seats};

/// The first shows the piece, and the second its move.
const MOST_HINTS: usize = 2;

type Decided = Result<Decision<Puzzle>, Refusal>;

pub struct View<'a> {
    pub puzzle: &'a Puzzle,
    pub position: Position,
    /// The plies up to the board shown, and in the whole attempt.
    pub ply: usize,
    pub moves: usize,
    pub selected: Option<Point>,
}

impl View<'_> {
    pub fn is_to_move(&self) -> bool {
        self.ply == self.moves && self.puzzle.attempt().status == Status::Playing
    }

    /// The next move, with whether more than its piece may be shown.
    pub fn hint(&self) -> Option<(Move, bool)> {
        let attempt = self.puzzle.attempt();
        let next = attempt
            .solution()
            .get(attempt.right)
            .filter(|_| attempt.hints > 0 && self.is_to_move());
        Some((*next?, attempt.hints == MOST_HINTS))
    }
}

impl Game for Puzzle {
    const KIND: &'static str = "puzzle";
    const HAS_CHAT: bool = false;
    const HAS_NEXT_GAME: bool = false;
    type Setup = Setup;
    type Event = Event;
    type Action = Action;
    type Refusal = Refusal;
    /// The selected piece.
    type UiState = Option<Point>;
    type Job = Job;
    type View<'a> = View<'a>;

    fn start(setup: Setup) -> Puzzle {
        Puzzle::new(setup)
    }

    fn decide(
        &self,
        &selected: &Option<Point>,
        _: Seats,
        action: Action,
        _: Now,
        _: &mut dyn Rng,
    ) -> Decided {
        let (attempt, position) = (self.attempt(), self.position());
        match (action, attempt.status) {
            (Action::Open(task), _) if task >= self.attempts.len() => Err(Refusal::NoSuchTask),
            (Action::Open(task), _) if task == self.open => Ok(Decision::Nothing),
            (Action::Open(task), _) => Ok(self.effect(vec![Event::Opened(task)])),
            (Action::Judged(version, played, defence), _) if version == self.board_version => {
                Ok(self.judged(played, defence))
            }
            (Action::Judged(..), _)
            | (Action::Retry, Status::Playing)
            | (Action::Solution, Status::Revealed) => Ok(Decision::Nothing),
            (_, Status::Solved) => Err(Refusal::Solved),
            (Action::Retry, _) => Ok(self.effect(vec![Event::Retried])),
            (Action::Solution, _) => Ok(self.effect(vec![Event::Revealed])),
            (Action::Hint, status) => {
                let retried = (status != Status::Playing).then_some(Event::Retried);
                let hinted = (attempt.hints < MOST_HINTS).then_some(Event::Hinted);
                Ok(self.effect(retried.into_iter().chain(hinted).collect()))
            }
            (_, Status::Missed | Status::Revealed) => Err(Refusal::Failed),
            (Action::Click(point), _) if position.side(position.turn()).contains(point) => Ok(
                Decision::ui_state((selected != Some(point)).then_some(point), None),
            ),
            (Action::Click(to), _) => {
                selected.map_or(Ok(Decision::Nothing), |from| self.play(Move { from, to }))
            }
            (Action::Move(played), _) => self.play(played),
            (Action::Type(text, usual), _) => match notation::read_as(&position, &text, usual) {
                Ok(typed) => self.play(typed),
                Err(error) => Err(Refusal::Typed(text, error)),
            },
        }
    }

    fn evolve(&mut self, event: Event, _: Millis) {
        self.apply(event);
    }

    fn view(&self, &selected: &Option<Point>, _: Seats, ply: Option<usize>, _: Now) -> View<'_> {
        let moves = &self.attempt().moves;
        let ply = ply.map_or(moves.len(), |ply| ply.min(moves.len()));
        View {
            puzzle: self,
            position: self.task().start.after_all(&moves[..ply]),
            ply,
            moves: moves.len(),
            selected: selected.filter(|_| ply == moves.len()),
        }
    }

    fn board_version(&self) -> u64 {
        self.board_version
    }

    fn progress(&self) -> Progress {
        self.standing()
    }

    fn log_format(_: &Setup) -> u32 {
        3
    }

    fn contest(&self) -> Option<&str> {
        match &self.setup.source {
            Source::Homework { play_key, .. } => Some(play_key),
            _ => None,
        }
    }
}

impl Puzzle {
    fn play(&self, played: Move) -> Decided {
        let (attempt, position) = (self.attempt(), self.position());
        position.judge(played).map_err(Refusal::Illegal)?;
        if let Some(line) = attempt.line_after(&[attempt.right_moves(), &[played]].concat()) {
            return Ok(self.effect(vec![self.step_along(line)]));
        }
        let after = position.after(played);
        Ok(match self.moves_left() {
            // A mate is right in any task.
            _ if !after.has_legal_move() => self.judged(played, Defence::Mated(Vec::new())),
            Some(left) => Decision::Work(Job {
                board_version: self.board_version,
                played,
                after,
                moves_left: left - 1,
            }),
            None => self.effect(vec![Event::Missed(vec![played])]),
        })
    }

    fn judged(&self, played: Move, defence: Defence) -> Decision<Puzzle> {
        self.effect(match defence {
            Defence::Escape(reply) => vec![Event::Missed(vec![played, reply])],
            Defence::Mated(rest) => {
                let line = [self.attempt().right_moves(), &[played], &rest].concat();
                let step = self.step_along(&line);
                vec![Event::OtherMate(line), step]
            }
        })
    }

    fn step_along(&self, line: &[Move]) -> Event {
        Event::Played(
            line.iter()
                .skip(self.attempt().right)
                .take(2)
                .copied()
                .collect(),
        )
    }

    fn effect(&self, events: Vec<Event>) -> Decision<Puzzle> {
        let mut next = self.clone();
        events.iter().for_each(|event| next.apply(event.clone()));
        Decision::Effect(Effect {
            progress: Some(next.standing()).filter(|&it| it != self.standing()),
            reports: self.is_homework() && next.activities.len() > self.activities.len(),
            ..Effect::new(events)
        })
    }
}
