//! The state of a game of Minesweeper, and how events change it.

use super::event::{Event, Luck};
use super::layout::Layout;
use super::position::Position;
use super::replay::Replay;
use super::setup::Setup;
use super::timer::{Reading, Timer};
use crate::games::run::share_done;
use crate::games::{Millis, Run, RunStatus, Standing};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum End {
    Won,
    Lost {
        hit: usize,
        luck: Luck,
    },
    /// A replay that stops in the middle of its game, or a run whose contest ended first.
    Unfinished,
}

/// What the players see.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Field {
    pub position: Position,
    pub flagged: Vec<bool>,
}

/// One move, with all that it takes to undo it.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Turn {
    pub click: usize,
    pub opened: Vec<usize>,
    /// Flags that were set or lifted, by the player or by a flood.
    pub toggled: Vec<usize>,
    /// What the timer showed, if it had started.
    pub time: Option<Millis>,
}

impl Field {
    pub fn undo(&mut self, turn: &Turn) {
        for &cell in &turn.opened {
            self.position.open[cell] = None;
        }
        for &cell in &turn.toggled {
            self.flagged[cell] ^= true;
        }
    }

    pub fn redo(&mut self, turn: &Turn, layout: &Layout) {
        for &cell in &turn.opened {
            self.position.open[cell] = Some(layout.number(cell));
        }
        for &cell in &turn.toggled {
            self.flagged[cell] ^= true;
        }
    }

    /// The cells that a click aims at: a hidden one itself, or those around a satisfied number.
    pub fn targets(&self, click: usize) -> Vec<usize> {
        let Some(number) = self.position.open[click] else {
            return vec![click];
        };
        let (flags, others): (Vec<usize>, Vec<usize>) = (self.position.size.neighbours(click))
            .filter(|&cell| !self.is_open(cell))
            .partition(|&cell| self.flagged[cell]);
        if flags.len() == usize::from(number) {
            others
        } else {
            Vec::new()
        }
    }

    pub fn is_open(&self, cell: usize) -> bool {
        self.position.open[cell].is_some()
    }
}

#[derive(Debug, PartialEq)]
pub struct Mines {
    pub(super) setup: Setup,
    pub(super) layout: Option<Layout>,
    pub(super) field: Field,
    pub(super) turns: Vec<Turn>,
    timer: Option<Timer>,
    pub(super) ended: Option<End>,
    pub(super) assisted: bool,
    is_released: bool,
    pub(super) board_version: u64,
}

impl Mines {
    pub(super) fn new(setup: Setup) -> Self {
        let (size, mines) = match &setup {
            Setup::Deal(deal) => (deal.size, deal.mines),
            Setup::Given { layout, .. } => (layout.size(), layout.mines()),
            Setup::Replay(replay) => (replay.layout.size(), replay.layout.mines()),
            Setup::Study { position, .. } => (position.size, position.mines),
        };
        let mut game = Mines {
            setup: setup.clone(),
            layout: None,
            field: Field {
                position: Position::hidden(size, mines),
                flagged: vec![false; size.cells()],
            },
            turns: Vec::new(),
            timer: None,
            ended: None,
            assisted: false,
            is_released: false,
            board_version: 0,
        };
        match setup {
            Setup::Deal(_) => {}
            Setup::Given {
                layout,
                opened,
                assisted,
                run,
                ..
            } => {
                game.timer = run.map(|run| Timer {
                    turn: 0,
                    wall: run.began,
                    uptime: None,
                });
                game.layout = Some(layout);
                game.assisted = assisted;
                game.open(&opened);
            }
            Setup::Study { position, flags } => {
                game.field.position = position;
                for cell in flags {
                    game.field.flagged[cell] = true;
                }
            }
            Setup::Replay(replay) => {
                game.layout = Some(replay.layout);
                for (at, event) in replay.events {
                    game.apply(event, at);
                }
                game.ended.get_or_insert(End::Unfinished);
            }
        }
        game
    }

    pub(super) fn apply(&mut self, event: Event, at: Millis) {
        match event {
            Event::Dealt(layout) => self.layout = Some(layout),
            Event::Opened {
                click,
                cells,
                uptime,
            } => {
                let (turn, wall) = (self.turns.len(), at);
                self.timer.get_or_insert(Timer { turn, wall, uptime });
                let toggled = self.open(&cells);
                self.turns.push(Turn {
                    click,
                    opened: cells,
                    toggled,
                    time: self.read_timer(at, uptime).map(|reading| reading.time),
                });
            }
            Event::Flagged { cell, on } => {
                self.field.flagged[cell] = on;
                self.turns.push(Turn {
                    click: cell,
                    opened: Vec::new(),
                    toggled: vec![cell],
                    time: self.read_timer(at, None).map(|reading| reading.time),
                });
            }
            Event::Won => self.ended = Some(End::Won),
            Event::Lost { hit, luck } => self.ended = Some(End::Lost { hit, luck }),
            Event::Undone => self.undo(),
            Event::Assisted => self.assisted = true,
            Event::Released => {
                self.is_released = true;
                self.ended.get_or_insert(End::Unfinished);
            }
        }
        self.board_version += 1;
    }

    pub(super) fn is_study(&self) -> bool {
        matches!(self.setup, Setup::Study { .. })
    }

    pub(super) fn replay(&self) -> Option<&Replay> {
        match &self.setup {
            Setup::Replay(replay) => Some(replay),
            _ => None,
        }
    }

    /// The run, for as long as its contest goes on.
    pub(super) fn secret_run(&self) -> Option<&Run> {
        self.setup.run().filter(|_| !self.is_released)
    }

    /// Progress is the share of the safe cells that were hidden at the start.
    pub(super) fn run_standing(&self) -> Standing {
        let position = &self.field.position;
        let left = position.open.iter().filter(|it| it.is_none()).count() - position.mines;
        let opened: usize = self.turns.iter().map(|turn| turn.opened.len()).sum();
        Standing {
            status: match self.ended {
                None => RunStatus::Playing,
                Some(End::Won) => RunStatus::Won,
                Some(End::Lost { .. }) => RunStatus::Lost,
                Some(End::Unfinished) => RunStatus::Stopped,
            },
            progress: share_done(left, left + opened),
            time: self.turns.last().and_then(|turn| turn.time).unwrap_or(0),
        }
    }

    pub(super) fn is_undealt(&self) -> bool {
        self.layout.is_none() && !self.is_study()
    }

    pub(super) fn read_timer(&self, wall: Millis, uptime: Option<Millis>) -> Option<Reading> {
        let before = self.turns.last().and_then(|turn| turn.time);
        Some(self.timer?.read(wall, uptime, before.unwrap_or(0)))
    }

    /// The click from which the layout is meant to be played.
    pub(super) fn first_click(&self) -> Option<usize> {
        match self.setup {
            Setup::Given { first, .. } => first,
            _ => Some(self.turns.get(self.timer?.turn)?.click),
        }
    }

    /// Opens the cells, and returns those that lost a flag to the flood.
    fn open(&mut self, cells: &[usize]) -> Vec<usize> {
        let mut unflagged = Vec::new();
        for &cell in cells {
            self.field.position.open[cell] = self.layout.as_ref().map(|layout| layout.number(cell));
            if std::mem::take(&mut self.field.flagged[cell]) {
                unflagged.push(cell);
            }
        }
        unflagged
    }

    fn undo(&mut self) {
        if let Some(turn) = self.turns.pop() {
            self.field.undo(&turn);
        }
        self.ended = None;
        self.assisted = true;
        if self
            .timer
            .is_some_and(|timer| timer.turn == self.turns.len())
        {
            self.timer = None;
            // The next click is a first click again, and must be as safe as one.
            if matches!(self.setup, Setup::Deal(_)) {
                self.layout = None;
            }
        }
    }
}
