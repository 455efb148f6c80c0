//! Which browser holds which seats.

use std::collections::HashMap;

use super::keys::Browser;
use crate::games::Seats;

/// Each seated browser's seats, and the key that shares them with another.
#[derive(Default)]
pub struct Seating(HashMap<Browser, (Seats, String)>);

impl Seating {
    pub(super) fn add(&mut self, browser: Browser, seats: Seats, key: String) {
        self.0.insert(browser, (seats, key));
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&Browser, Seats, &str)> {
        self.0
            .iter()
            .map(|(browser, (seats, key))| (browser, *seats, key.as_str()))
    }

    pub fn seats(&self, browser: Option<&Browser>) -> Seats {
        let seat = browser.and_then(|browser| self.0.get(browser));
        seat.map_or(Seats::NONE, |(seats, _)| *seats)
    }

    pub fn key(&self, browser: &Browser) -> Option<&str> {
        self.0.get(browser).map(|(_, key)| key.as_str())
    }

    pub fn seats_of_key(&self, seat_key: &str) -> Option<Seats> {
        self.iter()
            .find_map(|(_, seats, key)| (key == seat_key).then_some(seats))
    }
}
