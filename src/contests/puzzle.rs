//! The boards that are raced on, and what is asked for when one is dealt.

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::games::Game;
use crate::games::lights::{self, Lights, Variant};
use crate::games::mines::{self, Deal, Mines};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Terms {
    Mines(Deal),
    Lights {
        rows: usize,
        cols: usize,
        variant: Variant,
    },
}

/// Only a contest's log and the logs of its runs hold it. No page does.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Puzzle {
    Mines(mines::Setup),
    Lights(lights::Setup),
}

impl Terms {
    pub fn kind(&self) -> &'static str {
        match self {
            Terms::Mines(_) => Mines::KIND,
            Terms::Lights { .. } => Lights::KIND,
        }
    }

    /// Too slow for a web worker. Some sizes of minefield have no board that needs no guess.
    pub fn deal(self, rng: &mut dyn Rng) -> Option<Puzzle> {
        match self {
            Terms::Mines(deal) => mines::Setup::opened(deal, rng).map(Puzzle::Mines),
            Terms::Lights {
                rows,
                cols,
                variant,
            } => lights::Setup::scramble(rows, cols, variant, rng)
                .ok()
                .map(Puzzle::Lights),
        }
    }
}
