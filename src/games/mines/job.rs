//! The slow work of Minesweeper. A job is given only what the players can see.

use rand::Rng;

use super::action::{Action, SearchResult};
use super::event::Luck;
use super::no_guess::no_guess;
use super::solver::{chances, hint, safe_cells};
use super::state::{Field, Mines};
use super::ui_state::Advice;
use crate::games::SolverJob;

pub struct Job {
    board_version: u64,
    field: Field,
    task: Task,
}

pub(super) enum Task {
    Deal(usize),
    Luck(usize),
    Hint,
    Chances,
}

impl Job {
    pub(super) fn new(game: &Mines, task: Task) -> Job {
        Job {
            board_version: game.board_version,
            field: game.field.clone(),
            task,
        }
    }

    fn judge_loss(&self, click: usize) -> Luck {
        let distance = |&cell: &usize| self.field.position.size.distance(cell, click);
        match safe_cells(&self.field.position) {
            Ok(safe) => safe
                .into_iter()
                .min_by_key(distance)
                .map_or(Luck::Bad, Luck::Missed),
            Err(_) => Luck::Unknown,
        }
    }
}

impl SolverJob<Action> for Job {
    fn run(self, rng: &mut dyn Rng) -> Action {
        let Field { position, flagged } = &self.field;
        let result = match self.task {
            Task::Deal(first) => {
                SearchResult::Deal(first, no_guess(position.size, position.mines, first, rng))
            }
            Task::Luck(click) => SearchResult::Luck(click, self.judge_loss(click)),
            Task::Hint => SearchResult::Hint(hint(position, flagged).map(Advice::Solver)),
            Task::Chances => SearchResult::Chances(chances(position)),
        };
        Action::JobDone(self.board_version, result)
    }

    fn finishes_a_move(&self) -> bool {
        matches!(self.task, Task::Deal(_) | Task::Luck(_))
    }

    /// To refuse a losing click would give the mine away.
    fn fallback(&self) -> Option<Action> {
        match self.task {
            Task::Luck(click) => Some(Action::JobDone(
                self.board_version,
                SearchResult::Luck(click, Luck::Unknown),
            )),
            _ => None,
        }
    }
}
