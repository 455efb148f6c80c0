//! The two seats of a game.

use serde::{Deserialize, Serialize};

/// The seats that one person holds: none, one or both.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seats([bool; 2]);

impl Seats {
    pub const NONE: Seats = Seats([false; 2]);
    pub const FIRST: Seats = Seats([true, false]);
    pub const BOTH: Seats = Seats([true; 2]);

    pub fn only(seat: usize) -> Seats {
        Seats([seat == 0, seat == 1])
    }

    pub fn holds(self, seat: usize) -> bool {
        self.0.get(seat) == Some(&true)
    }

    pub fn with(self, other: Seats) -> Seats {
        Seats([0, 1].map(|seat| self.holds(seat) || other.holds(seat)))
    }

    pub fn without(self, other: Seats) -> Seats {
        Seats::from_bits(self.bits() & !other.bits())
    }

    pub fn swapped(self) -> Seats {
        Seats([self.0[1], self.0[0]])
    }

    pub fn overlaps(self, other: Seats) -> bool {
        self.bits() & other.bits() != 0
    }

    /// As tables hold them: 1 for the first seat, and 2 for the second.
    pub fn bits(self) -> i64 {
        i64::from(self.0[0]) | i64::from(self.0[1]) << 1
    }

    pub fn from_bits(bits: i64) -> Seats {
        Seats([bits & 1 != 0, bits & 2 != 0])
    }
}

impl FromIterator<Seats> for Seats {
    fn from_iter<All: IntoIterator<Item = Seats>>(all: All) -> Seats {
        all.into_iter().fold(Seats::NONE, Seats::with)
    }
}
