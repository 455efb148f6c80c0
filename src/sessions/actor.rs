//! Who asks for a change.

use super::keys::Browser;
use super::player::Player;
use super::receipts::Receipt;
use crate::limits::Client;

/// The default is the server itself.
#[derive(Clone, Default)]
pub struct Actor {
    pub browser: Option<Browser>,
    pub player: Option<Player>,
    pub client: Client,
    /// Act only if the game is at this version.
    pub version: Option<u64>,
    /// Act only if this click has not been taken already.
    pub receipt: Option<Receipt>,
}
