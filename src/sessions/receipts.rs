//! Which clicks a game has taken, so that one that is sent again does nothing.

use serde::{Deserialize, Serialize};

/// More pages than play one game at a time.
const MOST_SENDERS: usize = 100;

/// A page's random number, and its count of clicks.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Receipt {
    pub sender: u64,
    pub serial: u64,
}

/// The last of each sender, with the latest sender at the end.
#[derive(Default)]
pub struct Receipts(Vec<Receipt>);

impl Receipts {
    pub(super) fn covers(&self, click: Receipt) -> bool {
        (self.0.iter()).any(|last| last.sender == click.sender && last.serial >= click.serial)
    }

    pub(super) fn add(&mut self, click: Receipt) {
        self.0.retain(|last| last.sender != click.sender);
        if self.0.len() == MOST_SENDERS {
            self.0.remove(0);
        }
        self.0.push(click);
    }
}
