//! A game of Lights Out: presses, undo, hints and par.

use std::convert::Infallible;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::solver::solve;
use crate::games::{
    Cost, Decision, Effect, Game, GameResult, Millis, Now, Outcome, Progress, Seats,
};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Start {
    Dark,
    Scramble,
    Given,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    start: Start,
    board: Board,
    par: usize,
    assisted: bool,
    /// Whether the size that was asked for is out of range, and this is the nearest.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub clamped: bool,
}

impl Setup {
    pub fn new(start: Start, board: Board) -> Result<Setup, Refusal> {
        if board.is_solved() {
            return Err(Refusal::AlreadyLit);
        }
        let par = solve(&board).ok_or(Refusal::Unsolvable)?.len();
        Ok(Setup {
            start,
            board,
            par,
            assisted: false,
            clamped: false,
        })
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
    Unsolvable,
    AlreadyLit,
    NoSuchCell,
    Won,
    NothingToUndo,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Hint {
    pub cell: usize,
    /// The fewest presses still needed, this one among them.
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
    pub par: usize,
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

    fn again(&self, rng: &mut dyn Rng) -> Result<Setup, Refusal> {
        let Setup { start, board, .. } = &self.setup;
        match start {
            Start::Scramble => Setup::new(*start, Board::scramble(board.rows(), board.cols(), rng)),
            Start::Dark | Start::Given => Ok(Setup {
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
        match action {
            Action::Again => Ok(Decision::next_game(self.again(rng)?, true, None)),
            Action::Press(cell) if !self.has(cell) => Err(Refusal::NoSuchCell),
            _ if self.board.is_solved() => Err(Refusal::Won),
            Action::Press(cell) => {
                let mut board = self.board.clone();
                board.press(cell);
                Ok(Decision::Effect(Effect {
                    progress: board.is_solved().then(won),
                    ..Effect::new(vec![Event::Pressed(cell)])
                }))
            }
            Action::Undo if !self.presses.is_empty() => Ok(Decision::event(Event::Undone)),
            Action::Undo if self.restarts.is_empty() => Err(Refusal::NothingToUndo),
            Action::Undo => Ok(Decision::event(Event::RestartUndone)),
            Action::Restart if self.presses.is_empty() => Ok(Decision::Nothing),
            Action::Restart => Ok(Decision::event(Event::Restarted)),
            Action::Hint => {
                let presses = solve(&self.board).ok_or(Refusal::Unsolvable)?;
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
        match event {
            Event::Pressed(cell) => {
                self.board.press(cell);
                self.presses.push(cell);
            }
            Event::Undone => {
                if let Some(cell) = self.presses.pop() {
                    self.board.press(cell);
                }
                self.assisted = true;
            }
            Event::Restarted => {
                self.board = self.setup.board.clone();
                self.restarts.push(std::mem::take(&mut self.presses));
            }
            Event::RestartUndone => {
                self.presses = self.restarts.pop().unwrap_or_default();
                self.presses.iter().for_each(|&cell| self.board.press(cell));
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
        // A press is its own inverse.
        self.presses[ply..]
            .iter()
            .for_each(|&cell| board.press(cell));
        View {
            board,
            start: self.setup.start,
            par: self.setup.par,
            clamped: self.setup.clamped && self.board_version == 0,
            ply,
            moves,
            last: self.presses[..ply].last().copied(),
            hint: hint.filter(|_| ply == moves),
            won: self.board.is_solved(),
            assisted: self.assisted,
        }
    }

    fn progress(&self) -> Progress {
        match self.board.is_solved() {
            true => won(),
            false => Progress::Playing(Seats::NONE),
        }
    }

    fn cost(action: &Action) -> Cost {
        match action {
            Action::Again => Cost::NewGame,
            _ => Cost::Move,
        }
    }

    fn is_repeatable(&self, event: &Event) -> bool {
        match event {
            Event::Pressed(cell) => !solve(&self.board).is_some_and(|it| it.contains(cell)),
            event => !matches!(event, Event::Assisted),
        }
    }

    fn board_version(&self) -> u64 {
        self.board_version
    }
}

#[cfg(test)]
mod tests;
