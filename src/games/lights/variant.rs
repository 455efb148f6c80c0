//! The three ways in which the rules can differ. The default is the classic game.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variant {
    /// Whether opposite edges are neighbours.
    pub wraps: bool,
    pub three_colours: bool,
    pub goal: Goal,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    #[default]
    Lit,
    Dark,
}

impl Goal {
    pub fn name(self) -> &'static str {
        ["lit", "dark"][self as usize]
    }
}

impl Variant {
    pub fn is_classic(&self) -> bool {
        *self == Variant::default()
    }

    /// Also the number of presses after which a light is as it was.
    pub fn colours(self) -> usize {
        if self.three_colours { 3 } else { 2 }
    }
}
