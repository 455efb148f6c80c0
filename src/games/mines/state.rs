//! The state of a game of Minesweeper, and how events change it.

use super::event::{Event, Luck};
use super::layout::Layout;
use super::position::Position;
use super::setup::Setup;
use crate::games::Millis;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum End {
    Won,
    Lost { hit: usize, luck: Luck },
}

/// What the players see.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Field {
    pub position: Position,
    pub flagged: Vec<bool>,
}

/// One move, with all that it takes to undo it.
#[derive(Debug, PartialEq)]
pub(super) struct Turn {
    pub click: usize,
    pub opened: Vec<usize>,
    /// Flags that were set or lifted, by the player or by a flood.
    pub toggled: Vec<usize>,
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
    /// The turn that started the timer, and when.
    pub(super) started: Option<(usize, Millis)>,
    pub(super) ended: Option<(End, Millis)>,
    pub(super) assisted: bool,
    pub(super) board_version: u64,
}

impl Mines {
    pub(super) fn new(setup: Setup) -> Self {
        let (size, mines) = match &setup {
            Setup::Deal(deal) => (deal.size, deal.mines),
            Setup::Given { layout, .. } => (layout.size(), layout.mines()),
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
            started: None,
            ended: None,
            assisted: false,
            board_version: 0,
        };
        match setup {
            Setup::Deal(_) => {}
            Setup::Given {
                layout,
                opened,
                assisted,
                ..
            } => {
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
        }
        game
    }

    pub(super) fn apply(&mut self, event: Event, at: Millis) {
        match event {
            Event::Dealt(layout) => self.layout = Some(layout),
            Event::Opened { click, cells } => {
                self.started.get_or_insert((self.turns.len(), at));
                let toggled = self.open(&cells);
                self.turns.push(Turn {
                    click,
                    opened: cells,
                    toggled,
                });
            }
            Event::Flagged { cell, on } => {
                self.field.flagged[cell] = on;
                self.turns.push(Turn {
                    click: cell,
                    opened: Vec::new(),
                    toggled: vec![cell],
                });
            }
            Event::Won => self.ended = Some((End::Won, at)),
            Event::Lost { hit, luck } => self.ended = Some((End::Lost { hit, luck }, at)),
            Event::Undone => self.undo(),
            Event::Assisted => self.assisted = true,
        }
        self.board_version += 1;
    }

    pub(super) fn is_study(&self) -> bool {
        matches!(self.setup, Setup::Study { .. })
    }

    pub(super) fn is_undealt(&self) -> bool {
        self.layout.is_none() && !self.is_study()
    }

    /// The click from which the layout is meant to be played.
    pub(super) fn first_click(&self) -> Option<usize> {
        match self.setup {
            Setup::Given { first, .. } => first,
            _ => Some(self.turns.get(self.started?.0)?.click),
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
            .started
            .is_some_and(|(turn, _)| turn == self.turns.len())
        {
            self.started = None;
            // The next click is a first click again, and must be as safe as one.
            if matches!(self.setup, Setup::Deal(_)) {
                self.layout = None;
            }
        }
    }
}
