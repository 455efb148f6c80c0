//! What the server knows of a file of many games, whatever their kind.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Which game of which collection a record is.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Membership {
    /// The collection's row in the store.
    pub id: i64,
    pub games: usize,
    /// From 0.
    pub picked: usize,
}

/// What a collection's list holds of one game.
pub trait ListEntry: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Reads the game's piece of the file. A broken game has an entry too.
    fn of(source: &[u8]) -> Self;
}
