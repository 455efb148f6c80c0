//! A game that was played in another program.

use serde::{Deserialize, Serialize};

use super::event::Event;
use super::layout::Layout;
use crate::games::Millis;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub layout: Layout,
    pub player: String,
    pub clicks: Clicks,
    /// Each with the time at which it happened.
    pub(super) events: Vec<(Millis, Event)>,
}

/// All of them, even those that did nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Clicks {
    pub left: usize,
    pub right: usize,
    pub chords: usize,
}

impl Clicks {
    pub fn all(self) -> usize {
        self.left + self.right + self.chords
    }
}
