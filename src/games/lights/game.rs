//! A game of Lights Out: presses, undo, hints and par.

use std::convert::Infallible;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::board::{Board, Lamp};
use super::solver::solve;
use super::variant::{Goal, Variant};
use crate::games::{
    Cost, Decision, Effect, Game, GameResult, Millis, Now, Outcome, Progress, Seats,
};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Start {
    Dark,
    Lit,
    Scramble,
    Given,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    start: Start,
    board: Board,
    #[serde(default, skip_serializing_if = "Variant::is_classic")]
    variant: Variant,
    par: usize,
    /// Whether a shorter solution may exist.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    par_is_bound: bool,
    assisted: bool,
    /// Whether the size that was asked for is out of range, and this is the nearest.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub clamped: bool,
}

impl Setup {
    pub fn new(start: Start, board: Board, variant: Variant) -> Result<Setup, Refusal> {
        if board.is_solved(variant) {
            return Err(Refusal::AlreadySolved(variant.goal));
        }
        let solution = solve(&board, variant).ok_or(Refusal::Unsolvable(variant.goal))?;
        Ok(Setup {
            start,
            board,
            variant,
            par: solution.presses.len(),
            par_is_bound: !solution.is_shortest,
            assisted: false,
            clamped: false,
        })
    }

    /// Every light is the opposite of the goal. With three colours, some sizes have no solution.
    pub fn plain(rows: usize, cols: usize, variant: Variant) -> Result<Setup, Refusal> {
        let (start, lamp) = match variant.goal {
            Goal::Lit => (Start::Dark, Lamp::Off),
            Goal::Dark => (Start::Lit, Lamp::On),
        };
        Setup::new(start, Board::filled(rows, cols, lamp), variant)
    }

    pub fn scramble(
        rows: usize,
        cols: usize,
        variant: Variant,
        rng: &mut dyn Rng,
    ) -> Result<Setup, Refusal> {
        let board = Board::scramble(rows, cols, variant, rng);
        Setup::new(Start::Scramble, board, variant)
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Pressed(usize),
    Undone,
    Restarted,
    RestartUndone,
    Assisted,
}

#[derive(Debug, Clone, Copy)]
pub enum Action {
    Press(usize),
    Undo,
    Restart,
    Hint,
    Again,
}

#[derive(Debug, PartialEq)]
pub enum Refusal {
    Unsolvable(Goal),
    AlreadySolved(Goal),
    NoSuchCell,
    Won,
    NothingToUndo,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Hint {
    pub cell: usize,
    /// The presses of the best solution known, this one among them.
    pub needed: usize,
}

#[derive(Debug, PartialEq)]
pub struct Lights {
    setup: Setup,
    board: Board,
    presses: Vec<usize>,
    /// The presses that each restart took away, for Undo.
    restarts: Vec<Vec<usize>>,
    assisted: bool,
    board_version: u64,
}

pub struct View {
    pub board: Board,
    pub start: Start,
    pub variant: Variant,
    pub par: usize,
    pub par_is_bound: bool,
    /// True until the first move on a board whose size was clamped.
    pub clamped: bool,
    /// The presses up to the board shown, and in the whole game.
    pub ply: usize,
    pub moves: usize,
    pub last: Option<usize>,
    pub hint: Option<Hint>,
    pub won: bool,
    pub assisted: bool,
}

impl Lights {
    fn has(&self, cell: usize) -> bool {
        cell < self.board.cells()
    }

    fn is_won(&self) -> bool {
        self.board.is_solved(self.setup.variant)
    }

    fn again(&self, rng: &mut dyn Rng) -> Result<Setup, Refusal> {
        let Setup { start, board, .. } = &self.setup;
        match start {
            Start::Scramble => Setup::scramble(board.rows(), board.cols(), self.setup.variant, rng),
            Start::Dark | Start::Lit | Start::Given => Ok(Setup {
                assisted: self.assisted,
                clamped: false,
                ..self.setup.clone()
            }),
        }
    }
}

fn won() -> Progress {
    Progress::Ended(Outcome {
        result: Some(GameResult::Win),
        ..Outcome::default()
    })
}

impl Game for Lights {
    const KIND: &'static str = "lights";
    type Setup = Setup;
    type Event = Event;
    type Action = Action;
    type Refusal = Refusal;
    type UiState = Option<Hint>;
    type Job = Infallible;
    type View<'a> = View;

    fn start(setup: Setup) -> Self {
        Lights {
            board: setup.board.clone(),
            presses: Vec::new(),
            restarts: Vec::new(),
            assisted: setup.assisted,
            board_version: 0,
            setup,
        }
    }

    fn decide(
        &self,
        _: &Option<Hint>,
        _: Seats,
        action: Action,
        _: Now,
        rng: &mut dyn Rng,
    ) -> Result<Decision<Self>, Refusal> {
        let variant = self.setup.variant;
        match action {
            Action::Again => Ok(Decision::next_game(self.again(rng)?, true, None)),
            Action::Press(cell) if !self.has(cell) => Err(Refusal::NoSuchCell),
            _ if self.is_won() => Err(Refusal::Won),
            Action::Press(cell) => {
                let mut board = self.board.clone();
                board.press(cell, variant);
                Ok(Decision::Effect(Effect {
                    progress: board.is_solved(variant).then(won),
                    ..Effect::new(vec![Event::Pressed(cell)])
                }))
            }
            Action::Undo if !self.presses.is_empty() => Ok(Decision::event(Event::Undone)),
            Action::Undo if self.restarts.is_empty() => Err(Refusal::NothingToUndo),
            Action::Undo => Ok(Decision::event(Event::RestartUndone)),
            Action::Restart if self.presses.is_empty() => Ok(Decision::Nothing),
            Action::Restart => Ok(Decision::event(Event::Restarted)),
            Action::Hint => {
                let solution = solve(&self.board, variant);
                let presses = solution.ok_or(Refusal::Unsolvable(variant.goal))?.presses;
                let hint = presses.first().map(|&cell| Hint {
                    cell,
                    needed: presses.len(),
                });
                Ok(Decision::ui_state(
                    hint,
                    (!self.assisted).then_some(Event::Assisted),
                ))
            }
        }
    }

    fn evolve(&mut self, event: Event, _: Millis) {
        let variant = self.setup.variant;
        match event {
            Event::Pressed(cell) => {
                self.board.press(cell, variant);
                self.presses.push(cell);
            }
            Event::Undone => {
                if let Some(cell) = self.presses.pop() {
                    self.board.take_back(cell, variant);
                }
                self.assisted = true;
            }
            Event::Restarted => {
                self.board = self.setup.board.clone();
                self.restarts.push(std::mem::take(&mut self.presses));
            }
            Event::RestartUndone => {
                self.presses = self.restarts.pop().unwrap_or_default();
                self.presses
                    .iter()
                    .for_each(|&cell| self.board.press(cell, variant));
                self.assisted = true;
            }
            Event::Assisted => self.assisted = true,
        }
        self.board_version += 1;
    }

    fn view(&self, hint: &Option<Hint>, _: Seats, ply: Option<usize>, _: Now) -> View {
        let moves = self.presses.len();
        let ply = ply.map_or(moves, |ply| ply.min(moves));
        let mut board = self.board.clone();
        for &cell in &self.presses[ply..] {
            board.take_back(cell, self.setup.variant);
        }
        View {
            board,
            start: self.setup.start,
            variant: self.setup.variant,
            par: self.setup.par,
            par_is_bound: self.setup.par_is_bound,
            clamped: self.setup.clamped && self.board_version == 0,
            ply,
            moves,
            last: self.presses[..ply].last().copied(),
            hint: hint.filter(|_| ply == moves),
            won: self.is_won(),
            assisted: self.assisted,
        }
    }

    fn progress(&self) -> Progress {
        match self.is_won() {
            true => won(),
            false => Progress::Playing(Seats::NONE),
        }
    }

    fn log_format(setup: &Setup) -> u32 {
        if setup.variant.is_classic() { 1 } else { 3 }
    }

    fn cost(action: &Action) -> Cost {
        match action {
            Action::Again => Cost::NewGame,
            _ => Cost::Move,
        }
    }

    fn is_repeatable(&self, event: &Event) -> bool {
        match event {
            Event::Pressed(cell) => {
                !solve(&self.board, self.setup.variant).is_some_and(|it| it.presses.contains(cell))
            }
            event => !matches!(event, Event::Assisted),
        }
    }

    fn board_version(&self) -> u64 {
        self.board_version
    }
}

#[cfg(test)]
mod tests;
