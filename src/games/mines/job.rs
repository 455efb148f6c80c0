//! The slow work of Minesweeper. A job is given only what the players can see.

use rand::Rng;

use super::game::{Advice, Field, Luck, Mines};
use super::{Action, Layout, SolveError, chances, hint, no_guess, safe_cells};
use crate::games::{Game, SolverJob};

pub struct Job {
    board_version: u64,
    field: Field,
    question: Question,
}

enum Question {
    Deal(usize),
    Luck(usize),
    Hint,
    Chances,
}

#[derive(Debug, Clone)]
pub enum SearchResult {
    /// A no-guess layout for this first click.
    Deal(usize, Option<Layout>),
    /// The verdict on this losing click.
    Luck(usize, Luck),
    Hint(Result<Advice, SolveError>),
    Chances(Result<Vec<Option<f64>>, SolveError>),
}

impl SearchResult {
    /// The action that asked for it.
    pub(super) fn request(&self) -> Action {
        match *self {
            SearchResult::Deal(cell, _) | SearchResult::Luck(cell, _) => Action::Dig(cell),
            SearchResult::Hint(_) => Action::Hint,
            SearchResult::Chances(_) => Action::Chances,
        }
    }
}

impl Job {
    fn new(game: &Mines, question: Question) -> Job {
        Job {
            board_version: game.board_version(),
            field: game.field.clone(),
            question,
        }
    }

    pub(super) fn deal(game: &Mines, first: usize) -> Job {
        Job::new(game, Question::Deal(first))
    }

    pub(super) fn luck(game: &Mines, click: usize) -> Job {
        Job::new(game, Question::Luck(click))
    }

    pub(super) fn hint(game: &Mines) -> Job {
        Job::new(game, Question::Hint)
    }

    pub(super) fn chances(game: &Mines) -> Job {
        Job::new(game, Question::Chances)
    }

    fn judge_loss(&self, click: usize) -> Luck {
        let cols = self.field.position.size.cols;
        let distance = |&cell: &usize| {
            (cell / cols).abs_diff(click / cols) + (cell % cols).abs_diff(click % cols)
        };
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
        let result = match self.question {
            Question::Deal(first) => {
                SearchResult::Deal(first, no_guess(position.size, position.mines, first, rng))
            }
            Question::Luck(click) => SearchResult::Luck(click, self.judge_loss(click)),
            Question::Hint => SearchResult::Hint(hint(position, flagged).map(Advice::Solver)),
            Question::Chances => SearchResult::Chances(chances(position)),
        };
        Action::Found(self.board_version, result)
    }

    fn finishes_a_move(&self) -> bool {
        matches!(self.question, Question::Deal(_) | Question::Luck(_))
    }

    /// To refuse a losing click would betray the mine.
    fn fallback(&self) -> Option<Action> {
        match self.question {
            Question::Luck(click) => Some(Action::Found(
                self.board_version,
                SearchResult::Luck(click, Luck::Unknown),
            )),
            _ => None,
        }
    }
}
