//! Which player holds which seats.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::keys;
use super::player::{Player, PlayerId};
use crate::games::Seats;

#[derive(Clone, Serialize, Deserialize)]
pub struct Seated {
    #[serde(rename = "browser")]
    pub player: PlayerId,
    pub seats: Seats,
    /// What the seat link is made from.
    pub key: String,
    /// Absent for the seat's owner.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loan: Option<Loan>,
}

impl Seated {
    pub(super) fn owner(player: PlayerId, seats: Seats) -> Seated {
        Seated {
            player,
            seats,
            key: keys::new(keys::SEAT),
            loan: None,
        }
    }
}

/// A seat that was shared by its link. It is held for as long as its owner's secret is this one.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Loan {
    pub from: PlayerId,
    pub secret: String,
}

#[derive(Default)]
pub struct Seating(HashMap<PlayerId, Seated>);

impl Seating {
    pub(super) fn add(&mut self, mut seated: Seated) {
        // In format 1, only its key tells that a seat was shared.
        if seated.loan.is_none() {
            let owner = self.owners().find(|it| it.key == seated.key);
            seated.loan = owner.map(|it| Loan {
                from: it.player.clone(),
                secret: String::new(),
            });
        }
        self.0.insert(seated.player.clone(), seated);
    }

    pub(super) fn replace(&mut self, seated: Seated) {
        self.0.retain(|_, it| it.seats != seated.seats);
        self.add(seated);
    }

    pub(super) fn swap(&mut self) {
        self.0
            .values_mut()
            .for_each(|it| it.seats = it.seats.swapped());
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Seated> {
        self.0.values()
    }

    pub(super) fn owners(&self) -> impl Iterator<Item = &Seated> {
        self.iter().filter(|it| it.loan.is_none())
    }

    pub fn owner(&self, seats: Seats) -> Option<&PlayerId> {
        Some(&self.owners().find(|it| it.seats == seats)?.player)
    }

    pub(super) fn held_by<'a>(&'a self, player: &'a Player) -> impl Iterator<Item = &'a Seated> {
        let held = player.ids().iter().filter_map(|id| self.0.get(id));
        held.filter(|it| it.loan.is_none() || !player.lost_borrowed_seat)
    }

    pub fn seats(&self, player: Option<&Player>) -> Seats {
        player.map_or(Seats::NONE, |player| {
            self.held_by(player).map(|it| it.seats).collect()
        })
    }

    /// The owner of the seat that the player has borrowed.
    pub fn lender(&self, player: &Player) -> Option<PlayerId> {
        self.held_by(player)
            .find_map(|it| Some(it.loan.as_ref()?.from.clone()))
    }
}
