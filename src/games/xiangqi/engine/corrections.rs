//! By how much the evaluation has missed in like positions of this search, which is then added to it.

use super::super::{Points, Position};

/// For each of the three likenesses, and each side to move.
const SLOT_BITS: u32 = 13;
const GREATEST: i32 = 1024;
/// What a point of score is in a slot.
const GRAIN: i32 = 18;

pub struct Corrections(Vec<i16>);

impl Corrections {
    pub fn new() -> Corrections {
        Corrections(vec![0; 6 << SLOT_BITS])
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    #[inline]
    pub fn of(&self, position: &Position) -> i32 {
        let [a, b, c] = slots(position).map(|slot| i32::from(self.0[slot]));
        (a + b + c) / GRAIN
    }

    /// A search of that depth has scored the position `miss` above its corrected evaluation.
    pub fn learn(&mut self, position: &Position, miss: i32, depth: i32) {
        let bonus = (miss * depth / 4).clamp(-GREATEST / 4, GREATEST / 4);
        for slot in slots(position) {
            self.0[slot] += (bonus - i32::from(self.0[slot]) * bonus.abs() / GREATEST) as i16;
        }
    }
}

/// Positions are alike if the pawns, guards and generals stand alike, or either side's other pieces do.
#[inline]
fn slots(position: &Position) -> [usize; 3] {
    let (pieces, mover) = (position.major_attackers(), position.turn());
    let slot = |likeness: usize, points: Points| {
        let folded =
            points.0 as u64 ^ ((points.0 >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let hash = folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS);
        (2 * likeness + mover.index()) << SLOT_BITS | hash as usize
    };
    [
        slot(0, position.occupancy().points() & !pieces),
        slot(1, pieces & position.side(mover)),
        slot(2, pieces & position.side(!mover)),
    ]
}
