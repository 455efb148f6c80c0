//! Which browser holds which seats.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::keys::Browser;
use crate::games::Seats;

#[derive(Serialize, Deserialize)]
pub struct Seated {
    pub browser: Browser,
    pub seats: Seats,
    /// Shares the seats with another browser.
    pub key: String,
}

#[derive(Default)]
pub struct Seating(HashMap<Browser, Seated>);

impl Seating {
    pub(super) fn add(&mut self, seated: Seated) {
        self.0.insert(seated.browser.clone(), seated);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Seated> {
        self.0.values()
    }

    pub fn seats(&self, browser: Option<&Browser>) -> Seats {
        let seated = browser.and_then(|browser| self.0.get(browser));
        seated.map_or(Seats::NONE, |it| it.seats)
    }

    pub fn key(&self, browser: &Browser) -> Option<&str> {
        self.0.get(browser).map(|it| it.key.as_str())
    }

    pub fn seats_of_key(&self, key: &str) -> Option<Seats> {
        self.iter().find(|it| it.key == key).map(|it| it.seats)
    }
}
