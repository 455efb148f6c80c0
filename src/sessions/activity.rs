//! When a game was last used, and what the lists of recent games have yet to be told of it.

use std::collections::HashMap;
use std::time::Instant;

use super::keys::Browser;
use crate::games::Millis;

/// Beyond this many, a game forgets who has it among their recent ones, and stores that again.
const VISITORS_REMEMBERED: usize = 64;

pub struct Activity {
    pub last_used: Instant,
    /// The last change or visit, unless the lists know of it.
    pub unlisted: Option<Instant>,
    /// Each with the time of a visit that is not stored yet.
    visitors: HashMap<Browser, Option<Millis>>,
}

impl Activity {
    pub(super) fn new() -> Activity {
        Activity {
            last_used: Instant::now(),
            unlisted: None,
            visitors: HashMap::new(),
        }
    }

    /// Keeps the visit for later, unless it is the browser's first. Tells whether it is.
    pub(super) fn visit(&mut self, browser: &Browser, at: Millis) -> bool {
        if let Some(unstored) = self.visitors.get_mut(browser) {
            *unstored = Some(at);
            return false;
        }
        if self.visitors.len() >= VISITORS_REMEMBERED {
            self.visitors.retain(|_, unstored| unstored.is_some());
        }
        self.visitors.insert(browser.clone(), None);
        true
    }

    pub(super) fn has_unstored_visit(&self, browser: &Browser) -> bool {
        self.visitors.get(browser).is_some_and(Option::is_some)
    }

    pub(super) fn take_visits(&mut self) -> Vec<(Browser, Millis)> {
        self.unlisted = None;
        let visits = self.visitors.iter_mut();
        visits
            .filter_map(|(browser, at)| Some((browser.clone(), at.take()?)))
            .collect()
    }
}
