//! A puzzle as its log leaves it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::lessons::Lesson;
use super::task::Task;
use crate::games::xiangqi::{Move, Position, Tree};
use crate::games::{GameResult, Outcome, Progress, Seats};

/// What the results of shipped puzzles are counted under.
const CATEGORY: &str = "puzzle";
/// Further wrong moves in one task are not listed, so that no pupil can fill a coach's page.
pub const MOST_WRONG_MOVES: usize = 50;

#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    pub source: Source,
    /// One at least.
    pub tasks: Arc<[Task]>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Shipped,
    /// Somebody's own position.
    Given,
    Lesson(String),
    Homework {
        play_key: String,
        title: String,
    },
}

/// Each but the last is about the task that is open.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// A right move, and the reply if there is one.
    Played(Vec<Move>),
    /// The move that follows is on this other way to mate, which goes from the start.
    OtherMate(Vec<Move>),
    /// A wrong move, and its refutation if it has one.
    Missed(Vec<Move>),
    Retried,
    Hinted,
    Revealed,
    Opened(usize),
}

/// What a coach is told of a task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    /// The moves from the start, of which the last is the wrong one.
    Wrong(Vec<Move>),
    Helped(Help),
    Solved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Help {
    Hint,
    Solution,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    Playing,
    /// The board ends with a wrong move, or with its refutation.
    Missed,
    /// The board ends with the solution.
    Revealed,
    Solved,
}

#[derive(Clone)]
pub struct Attempt {
    pub status: Status,
    pub moves: Vec<Move>,
    /// How many of them the player has got right, with the replies.
    pub right: usize,
    /// How many hints were taken for the next move.
    pub hints: usize,
    pub help: Option<Help>,
    pub misses: usize,
    /// The task's lines, or the other mate that the player has chosen.
    pub(super) lines: Vec<Vec<Move>>,
}

#[derive(Clone)]
pub struct Puzzle {
    pub setup: Setup,
    /// One for each task.
    pub attempts: Vec<Attempt>,
    /// The index of the task on the board.
    pub open: usize,
    /// In order, each with the index of its task.
    pub activities: Vec<(usize, Activity)>,
    pub(super) board_version: u64,
}

impl Source {
    /// Whether it is one position, which is no part of a lesson or of homework.
    pub fn is_alone(&self) -> bool {
        matches!(self, Source::Shipped | Source::Given)
    }
}

impl Attempt {
    pub(super) fn right_moves(&self) -> &[Move] {
        &self.moves[..self.right]
    }

    /// A whole line that goes on from the right moves. It is secret until it is asked for.
    pub fn solution(&self) -> &[Move] {
        self.line_after(self.right_moves()).unwrap_or_default()
    }

    pub(super) fn line_after(&self, moves: &[Move]) -> Option<&[Move]> {
        Some(self.lines.iter().find(|line| line.starts_with(moves))?)
    }
}

impl Puzzle {
    pub(super) fn new(setup: Setup) -> Puzzle {
        let attempt = |task: &Task| Attempt {
            status: Status::Playing,
            moves: Vec::new(),
            right: 0,
            hints: 0,
            help: None,
            misses: 0,
            lines: task.lines.clone(),
        };
        Puzzle {
            attempts: setup.tasks.iter().map(attempt).collect(),
            setup,
            open: 0,
            activities: Vec::new(),
            board_version: 0,
        }
    }

    pub fn task(&self) -> &Task {
        &self.setup.tasks[self.open]
    }

    pub fn attempt(&self) -> &Attempt {
        &self.attempts[self.open]
    }

    pub(super) fn position(&self) -> Position {
        self.task().start.after_all(&self.attempt().moves)
    }

    /// With the move that is due.
    pub fn moves_left(&self) -> Option<usize> {
        Some(self.task().mate_in? - self.attempt().right.div_ceil(2))
    }

    pub fn solved(&self) -> usize {
        self.attempts
            .iter()
            .filter(|it| it.status == Status::Solved)
            .count()
    }

    /// The next one that is not solved, counted round from the open one.
    pub fn next_task(&self) -> Option<usize> {
        let mut others = (self.open + 1..self.attempts.len()).chain(0..self.open);
        others.find(|&task| self.attempts[task].status != Status::Solved)
    }

    pub fn lesson(&self) -> Option<&'static Lesson> {
        match &self.setup.source {
            Source::Lesson(id) => Lesson::find(id),
            _ => None,
        }
    }

    /// Whether a coach reads how it goes.
    pub fn is_homework(&self) -> bool {
        matches!(self.setup.source, Source::Homework { .. })
    }

    /// The moves on the board, for a study. After a wrong move the solution comes with them,
    /// unless a coach would have to be told of it.
    pub fn tree(&self) -> Tree {
        let attempt = self.attempt();
        let gives_solution = attempt.status == Status::Missed && !self.is_homework();
        let mut tree = Tree::from_line(
            self.task().start.clone(),
            if gives_solution {
                attempt.solution()
            } else {
                &[]
            },
        );
        attempt
            .moves
            .iter()
            .fold(Tree::START, |node, &mv| tree.add(node, mv));
        tree
    }

    /// A lone puzzle is lost from the first miss or help: a shipped one for good, since it is rated.
    pub(super) fn standing(&self) -> Progress {
        let (source, is_solved) = (&self.setup.source, self.solved() == self.attempts.len());
        let is_missed =
            source.is_alone() && self.activities.iter().any(|it| it.1 != Activity::Solved);
        let is_shipped = *source == Source::Shipped;
        let result = match (is_solved, is_missed) {
            (true, _) if !(is_missed && is_shipped) => GameResult::Win,
            (_, true) => GameResult::Loss,
            _ => return Progress::Playing(Seats::NONE),
        };
        Progress::Ended(Outcome {
            result: Some(result),
            category: is_shipped
                .then_some(CATEGORY)
                .or(self.lesson().map(|it| it.id)),
            ..Outcome::default()
        })
    }

    pub(super) fn apply(&mut self, event: Event) {
        self.board_version += 1;
        let attempt = &mut self.attempts[self.open];
        let mut help = |help| {
            let is_new = attempt.help < Some(help);
            attempt.help = attempt.help.max(Some(help));
            is_new.then_some(Activity::Helped(help))
        };
        let activity = match &event {
            Event::Hinted => help(Help::Hint),
            Event::Revealed => help(Help::Solution),
            Event::Missed(moves) => (attempt.misses < MOST_WRONG_MOVES)
                .then(|| Activity::Wrong([&attempt.moves, &moves[..1]].concat())),
            _ => None,
        };
        self.activities.extend(activity.map(|it| (self.open, it)));
        match event {
            Event::Played(moves) => {
                attempt.moves.extend(moves);
                (attempt.right, attempt.hints) = (attempt.moves.len(), 0);
                if attempt.lines.contains(&attempt.moves) {
                    attempt.status = Status::Solved;
                    self.activities.push((self.open, Activity::Solved));
                }
            }
            Event::OtherMate(line) => attempt.lines = vec![line],
            Event::Missed(moves) => {
                attempt.moves.extend(moves);
                (attempt.status, attempt.misses) = (Status::Missed, attempt.misses + 1);
            }
            Event::Retried => {
                attempt.moves.truncate(attempt.right);
                attempt.status = Status::Playing;
            }
            Event::Hinted => attempt.hints += 1,
            Event::Revealed => {
                attempt.moves = attempt.solution().to_vec();
                (attempt.status, attempt.right, attempt.hints) = (Status::Revealed, 0, 0);
            }
            Event::Opened(task) => self.open = task,
        }
    }
}
