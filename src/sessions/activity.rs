//! When a game was last used, and what its players' lists have yet to be told of it.

use std::collections::HashMap;
use std::time::Instant;

use super::player::PlayerId;
use crate::games::Millis;

/// Beyond this many, a game forgets who has it in their list, and stores that again.
const VISITORS_REMEMBERED: usize = 64;

pub struct Activity {
    pub last_used: Instant,
    /// The last change or visit, unless the lists know of it.
    pub unlisted: Option<Instant>,
    /// Each with the time of a visit that is not stored yet.
    visitors: HashMap<PlayerId, Option<Millis>>,
}

impl Activity {
    pub(super) fn new() -> Activity {
        Activity {
            last_used: Instant::now(),
            unlisted: None,
            visitors: HashMap::new(),
        }
    }

    /// Keeps the visit for later, unless it is the player's first. Tells whether it is.
    pub(super) fn visit(&mut self, player: &PlayerId, at: Millis) -> bool {
        if let Some(unstored) = self.visitors.get_mut(player) {
            *unstored = Some(at);
            return false;
        }
        if self.visitors.len() >= VISITORS_REMEMBERED {
            self.visitors.retain(|_, unstored| unstored.is_some());
        }
        self.visitors.insert(player.clone(), None);
        true
    }

    pub(super) fn has_unstored_visit(&self, player: &PlayerId) -> bool {
        self.visitors.get(player).is_some_and(Option::is_some)
    }

    pub(super) fn take_visits(&mut self) -> Vec<(PlayerId, Millis)> {
        self.unlisted = None;
        let visits = self.visitors.iter_mut();
        visits
            .filter_map(|(player, at)| Some((player.clone(), at.take()?)))
            .collect()
    }
}
