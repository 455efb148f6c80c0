//! The game that was started from another: by Again, a rematch, or New game.

use serde::{Deserialize, Serialize};

use crate::store::Header;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NextGame {
    pub play_key: String,
    pub watch_key: String,
    /// Whether the next one to ask for a new game is sent here too.
    pub shared: bool,
}

impl NextGame {
    pub(super) fn new(header: &Header, shared: bool) -> NextGame {
        NextGame {
            play_key: header.play_key.clone(),
            watch_key: header.watch_key.clone(),
            shared,
        }
    }
}
