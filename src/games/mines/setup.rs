//! How a game of Minesweeper starts.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::layout::Layout;
use super::no_guess::no_guess;
use super::position::Position;
use super::refusal::Refusal;
use super::replay::Replay;
use super::size::Size;
use crate::games::Run;

/// On a board with very few mines, most first clicks win at once.
const MOST_DEALS: usize = 200;

pub struct Level {
    pub name: &'static str,
    /// No-guess boards keep best times of their own.
    pub no_guess_name: &'static str,
    pub size: Size,
    pub mines: usize,
}

pub const LEVELS: [Level; 3] = [
    Level {
        name: "beginner",
        no_guess_name: "beginner-no-guess",
        size: Size { rows: 9, cols: 9 },
        mines: 10,
    },
    Level {
        name: "intermediate",
        no_guess_name: "intermediate-no-guess",
        size: Size { rows: 16, cols: 16 },
        mines: 40,
    },
    Level {
        name: "expert",
        no_guess_name: "expert-no-guess",
        size: Size { rows: 16, cols: 30 },
        mines: 99,
    },
];

/// A board that is dealt at the first click.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    pub size: Size,
    pub mines: usize,
    pub no_guess: bool,
}

impl Deal {
    pub fn level(&self) -> Option<&'static Level> {
        LEVELS
            .iter()
            .find(|level| level.size == self.size && level.mines == self.mines)
    }

    pub fn level_name(&self) -> Option<&'static str> {
        let level = self.level()?;
        Some(if self.no_guess {
            level.no_guess_name
        } else {
            level.name
        })
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Setup {
    Deal(Deal),
    Given {
        layout: Layout,
        /// The first click that came with the layout, and the cells that it opens.
        first: Option<usize>,
        opened: Vec<usize>,
        assisted: bool,
        /// In a retry or a run, the settings with which the layout was dealt.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        dealt_as: Option<Deal>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        run: Option<Run>,
    },
    /// A position with no layout behind it.
    Study {
        position: Position,
        flags: Vec<usize>,
    },
    Replay(Replay),
}

impl Setup {
    pub fn deal(deal: Deal) -> Result<Setup, Refusal> {
        let most = deal.size.cells().saturating_sub(1);
        if !(1..=most).contains(&deal.mines) {
            return Err(Refusal::MineCount { most });
        }
        Ok(Setup::Deal(deal))
    }

    pub fn given(layout: Layout, first: Option<usize>, assisted: bool) -> Result<Setup, Refusal> {
        let safe = layout.size().cells() - layout.mines();
        if safe == 0 {
            return Err(Refusal::NoSafeCell);
        }
        let first = first.filter(|&cell| !layout.is_mine(cell));
        // A first click that would win at once is left to the player.
        let opened = first
            .map(|cell| layout.flood(cell, |_| false))
            .filter(|cells| cells.len() < safe)
            .unwrap_or_default();
        Ok(Setup::Given {
            layout,
            first,
            opened,
            assisted,
            dealt_as: None,
            run: None,
        })
    }

    /// A no-guess board whose opening is made, and leaves something to do.
    pub fn opened(deal: Deal, rng: &mut dyn Rng) -> Option<Setup> {
        for _ in 0..MOST_DEALS {
            let first = rng.random_range(0..deal.size.cells());
            let layout = no_guess(deal.size, deal.mines, first, rng)?;
            let mut setup = Setup::given(layout, Some(first), false).ok()?;
            if let Setup::Given {
                opened, dealt_as, ..
            } = &mut setup
                && !opened.is_empty()
            {
                *dealt_as = Some(Deal {
                    no_guess: true,
                    ..deal
                });
                return Some(setup);
            }
        }
        None
    }

    pub(super) fn run(&self) -> Option<&Run> {
        match self {
            Setup::Given { run, .. } => run.as_ref(),
            _ => None,
        }
    }

    /// A game on the layout that this one has shown.
    pub(super) fn retry(&self, layout: Layout, first: Option<usize>) -> Result<Setup, Refusal> {
        let mut setup = Setup::given(layout, first, true)?;
        if let Setup::Given { dealt_as, .. } = &mut setup {
            *dealt_as = self.settings();
        }
        Ok(setup)
    }

    /// The settings, unless the board was imported.
    pub(super) fn settings(&self) -> Option<Deal> {
        match *self {
            Setup::Deal(deal) => Some(deal),
            Setup::Given { dealt_as, .. } => dealt_as,
            Setup::Study { .. } | Setup::Replay(_) => None,
        }
    }
}
