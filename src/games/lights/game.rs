//! A game of Lights Out: presses, undo, hints and par.

use std::convert::Infallible;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::board::{Board, Lamp};
use super::solver::solve;
use super::variant::{Goal, Variant};
use crate::games::run::{release, share_done};
use crate::games::{
    Contested, Cost, Decision, Effect, Game, GameResult, Millis, Now, Outcome, Progress, Run,
    RunStatus, Seats, Secrecy, Standing,
};

/// What the results on daily boards are counted under.
pub const DAILY: &str = "daily-lights";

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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    run: Option<Run>,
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
            run: None,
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
    /// The contest has ended.
    Released,
}

#[derive(Debug, Clone, Copy)]
pub enum Action {
    Press(usize),
    Undo,
    Restart,
    Hint,
    Again,
    /// The contest has ended. Only the server says so.
    Release,
}

#[derive(Debug, PartialEq)]
pub enum Refusal {
    Unsolvable(Goal),
    AlreadySolved(Goal),
    NoSuchCell,
    Ended,
    /// Until the contest ends.
    Withheld,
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
    /// When the last light was pressed.
    pressed_at: Millis,
    is_released: bool,
    board_version: u64,
}

pub struct View {
    pub board: Board,
    pub start: Start,
    pub variant: Variant,
    /// Withheld during a contest.
    pub par: Option<usize>,
    pub par_is_bound: bool,
    /// True until the first move on a board whose size was clamped.
    pub clamped: bool,
    /// The presses up to the board shown, and in the whole game.
    pub ply: usize,
    pub moves: usize,
    pub last: Option<usize>,
    pub hint: Option<Hint>,
    pub won: bool,
    /// Whether its contest ended before it was won.
    pub stopped: bool,
    pub assisted: bool,
    /// Only a run is timed.
    pub time: Option<Millis>,
    pub secrecy: Option<Secrecy>,
}

impl View {
    pub fn is_veiled(&self) -> bool {
        self.secrecy.is_some_and(|it| it.is_veiled)
    }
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
            // Whoever was stopped can now see how it is solved.
            _ if self.setup.run.is_some() => Ok(Setup {
                start: Start::Given,
                assisted: true,
                run: None,
                ..self.setup.clone()
            }),
            Start::Scramble => Setup::scramble(board.rows(), board.cols(), self.setup.variant, rng),
            Start::Dark | Start::Lit | Start::Given => Ok(Setup {
                assisted: self.assisted,
                clamped: false,
                ..self.setup.clone()
            }),
        }
    }

    fn won(&self) -> Progress {
        let is_daily = self.setup.run.as_ref().is_some_and(|run| run.is_daily);
        Progress::Ended(Outcome {
            result: Some(GameResult::Win),
            category: is_daily.then_some(DAILY),
            ..Outcome::default()
        })
    }

    /// The run, for as long as its contest goes on.
    fn secret_run(&self) -> Option<&Run> {
        self.setup.run.as_ref().filter(|_| !self.is_released)
    }

    /// An event that changes the lights.
    fn step(&self, event: Event, progress: Option<Progress>) -> Decision<Lights> {
        let mut effect = Effect {
            progress,
            ..Effect::new(vec![event])
        };
        if let Some(run) = self.secret_run() {
            run.report(&mut effect);
        }
        Decision::Effect(effect)
    }
}

impl Contested for Lights {
    const RELEASE: Action = Action::Release;

    fn run_on(board: Setup, run: Run) -> Setup {
        Setup {
            run: Some(run),
            ..board
        }
    }

    fn run(&self) -> Option<&Run> {
        self.setup.run.as_ref()
    }

    /// Progress counts lights. The presses that are still needed would tell a good press from a bad one.
    fn standing(&self) -> Standing {
        let wrong = |board: &Board| board.wrong_lamps(self.setup.variant);
        let since_start = |run: &Run| (self.pressed_at - run.began).max(0);
        Standing {
            status: match self.is_won() {
                true => RunStatus::Won,
                false if self.is_released => RunStatus::Stopped,
                false => RunStatus::Playing,
            },
            progress: share_done(wrong(&self.board), wrong(&self.setup.board)),
            time: self.setup.run.as_ref().map_or(0, since_start),
        }
    }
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
            pressed_at: 0,
            is_released: false,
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
        let is_secret = self.secret_run().is_some();
        match action {
            Action::Release if is_secret => Ok(release(self, Event::Released)),
            Action::Release => Ok(Decision::Nothing),
            Action::Hint | Action::Undo | Action::Again if is_secret => Err(Refusal::Withheld),
            Action::Again => Ok(Decision::next_game(self.again(rng)?, true, None)),
            Action::Press(cell) if !self.has(cell) => Err(Refusal::NoSuchCell),
            _ if self.is_won() || self.is_released => Err(Refusal::Ended),
            Action::Press(cell) => {
                let mut board = self.board.clone();
                board.press(cell, variant);
                Ok(self.step(
                    Event::Pressed(cell),
                    board.is_solved(variant).then(|| self.won()),
                ))
            }
            Action::Undo if !self.presses.is_empty() => Ok(Decision::event(Event::Undone)),
            Action::Undo if self.restarts.is_empty() => Err(Refusal::NothingToUndo),
            Action::Undo => Ok(Decision::event(Event::RestartUndone)),
            Action::Restart if self.presses.is_empty() => Ok(Decision::Nothing),
            Action::Restart => Ok(self.step(Event::Restarted, None)),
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

    fn evolve(&mut self, event: Event, at: Millis) {
        let variant = self.setup.variant;
        match event {
            Event::Pressed(cell) => {
                self.board.press(cell, variant);
                self.presses.push(cell);
                self.pressed_at = at;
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
            Event::Released => self.is_released = true,
        }
        self.board_version += 1;
    }

    fn view(&self, hint: &Option<Hint>, viewer: Seats, ply: Option<usize>, now: Now) -> View {
        let run = self.setup.run.as_ref().map(|run| (run, self.standing()));
        let secrecy =
            (run.filter(|_| !self.is_released)).map(|(run, it)| run.secrecy(it.status, viewer));
        let is_veiled = secrecy.is_some_and(|it| it.is_veiled);
        let moves = if is_veiled { 0 } else { self.presses.len() };
        let ply = ply.map_or(moves, |ply| ply.min(moves));
        let mut board = self.board.clone();
        for &cell in &self.presses[ply..] {
            board.take_back(cell, self.setup.variant);
        }
        if is_veiled {
            board = Board::filled(board.rows(), board.cols(), Lamp::Off);
        }
        View {
            board,
            start: self.setup.start,
            variant: self.setup.variant,
            par: secrecy.is_none().then_some(self.setup.par),
            par_is_bound: self.setup.par_is_bound,
            clamped: self.setup.clamped && self.board_version == 0,
            ply,
            moves,
            last: self.presses[..ply].last().copied(),
            hint: hint.filter(|_| ply == moves),
            won: self.is_won(),
            stopped: self.is_released && !self.is_won(),
            assisted: self.assisted,
            time: run.map(|(run, standing)| match standing.status {
                RunStatus::Playing => standing.time.max(now.wall - run.began),
                _ => standing.time,
            }),
            secrecy,
        }
    }

    fn progress(&self) -> Progress {
        match self.is_won() {
            true => self.won(),
            false if self.is_released => Progress::Ended(Outcome::default()),
            false => Progress::Playing(Seats::NONE),
        }
    }

    fn log_format(setup: &Setup) -> u32 {
        let is_new = !setup.variant.is_classic() || setup.run.is_some();
        if is_new { 3 } else { 1 }
    }

    fn contest(&self) -> Option<&str> {
        Some(&self.setup.run.as_ref()?.contest)
    }

    fn cost(action: &Action) -> Cost {
        match action {
            Action::Again => Cost::NewGame,
            _ => Cost::Move,
        }
    }

    fn is_repeatable(&self, event: &Event) -> bool {
        match event {
            // Or a full log would tell which presses solve the board.
            Event::Pressed(_) if self.secret_run().is_some() => true,
            Event::Pressed(cell) => {
                !solve(&self.board, self.setup.variant).is_some_and(|it| it.presses.contains(cell))
            }
            event => !matches!(event, Event::Assisted | Event::Released),
        }
    }

    fn board_version(&self) -> u64 {
        self.board_version
    }
}

#[cfg(test)]
mod tests;
