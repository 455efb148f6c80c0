//! Whoever holds seats and has a list of games: an account, or else one browser.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::keys::{self, Browser};

const ACCOUNT: char = 'a';

/// A guest's is the hash of their cookie, so a guest needs no row.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(Arc<str>);

impl PlayerId {
    pub fn for_new_account() -> PlayerId {
        PlayerId(keys::new(ACCOUNT).into())
    }

    pub fn of_guest(browser: &Browser) -> PlayerId {
        PlayerId(browser.0.clone())
    }

    pub fn parse(text: &str) -> Option<PlayerId> {
        keys::is_key(text).then(|| PlayerId(text.into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[derive(Debug, Clone)]
pub struct Player {
    pub id: PlayerId,
    /// For an account, every id under which a log may hold its seats.
    aliases: Option<Arc<[PlayerId]>>,
    /// Set for one game, when the link by which the player came to a seat there was revoked.
    pub(super) lost_borrowed_seat: bool,
}

impl From<PlayerId> for Player {
    fn from(id: PlayerId) -> Player {
        Player {
            id,
            aliases: None,
            lost_borrowed_seat: false,
        }
    }
}

impl Player {
    pub fn account(id: PlayerId, aliases: Arc<[PlayerId]>) -> Player {
        Player {
            aliases: Some(aliases),
            ..id.into()
        }
    }

    pub fn is_account(&self) -> bool {
        self.aliases.is_some()
    }

    pub fn ids(&self) -> &[PlayerId] {
        self.aliases
            .as_deref()
            .unwrap_or(std::slice::from_ref(&self.id))
    }
}
