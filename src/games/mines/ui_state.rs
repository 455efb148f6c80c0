//! The hint and the chances, which are shown until the board changes.

use serde::{Deserialize, Serialize};

use super::solver::{Hint, HintKind};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct UiState {
    pub hint: Option<Advice>,
    pub chances: Option<Vec<Option<f64>>>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Advice {
    /// Nothing is dealt yet, so every cell is safe, and this one is the best.
    FirstClick(usize),
    Solver(Hint),
}

impl Advice {
    pub fn verdict(&self) -> (usize, HintKind) {
        match self {
            Advice::FirstClick(cell) => (*cell, HintKind::Safe),
            Advice::Solver(hint) => (hint.cell, hint.kind()),
        }
    }
}
