//! What the people at a game do beside playing it: chat, and sharing a seat with another device.

use std::sync::Arc;

use super::keys::Browser;
use super::log::Entry;
use super::table::Line;
use super::{Hosted, Session, Trouble};
use crate::games::Seats;

impl<G: Hosted> Session<G> {
    pub async fn say(
        self: &Arc<Self>,
        browser: Option<Browser>,
        name: &str,
        text: &str,
    ) -> Result<(), Trouble> {
        let (name, text) = (self.mask(name), self.mask(text));
        self.record(move |table| {
            let seats = table.seats(browser.as_ref());
            if !table.admits(seats) {
                return Err(Trouble::NoSeat);
            }
            let (name, text) = (name.clone(), text.clone());
            Ok(Some(Entry::Said(Line { name, seats, text })))
        })
        .await
    }

    pub async fn share_seat(
        self: &Arc<Self>,
        browser: &Browser,
        seat_key: &str,
    ) -> Result<(), Trouble> {
        let (newcomer, key) = (browser.clone(), seat_key.to_owned());
        self.record(move |table| {
            let seats = table.seats_behind(&key).ok_or(Trouble::NoSeat)?;
            match table.seats(Some(&newcomer)) {
                Seats::NONE => Ok(Some(Entry::Seated {
                    browser: newcomer.clone(),
                    seats,
                    key: key.clone(),
                })),
                held if held == seats => Ok(None),
                _ => Err(Trouble::OtherSeat),
            }
        })
        .await?;
        self.visit(browser).await;
        Ok(())
    }
}
