//! Endings in which a lead in material is not enough to win.

use super::super::{Point, Points, Position, Role, Side, reach};

pub const FULL_CHANCES: i32 = 16;

/// How much of its lead `side` can hope to turn into a win, out of [`FULL_CHANCES`].
#[inline(always)]
pub fn winning_chances(position: &Position, side: Side) -> i32 {
    let ours = |role| position.pieces(side, role).len();
    let theirs = |role| position.pieces(!side, role).len();
    let pieces = position.major_attackers();
    if (pieces & position.side(side)).len() > 2 {
        return FULL_CHANCES;
    }
    // A pawn on the last rank can no longer trap a general.
    let last_rank =
        Point::at(0, 9).map_or(Points::NONE, |corner| reach::lines(corner.seen_by(side))[1]);
    let pawns = (position.pieces(side, Role::Pawn) & !last_rank).len();
    let (rooks, horses, cannons) = (ours(Role::Rook), ours(Role::Horse), ours(Role::Cannon));
    let guards = theirs(Role::Advisor) + theirs(Role::Elephant);
    let defence = 4 * theirs(Role::Rook) + 2 * (theirs(Role::Horse) + theirs(Role::Cannon));
    let attack = 4 * rooks + 2 * (horses + cannons) + pawns;
    match (rooks, horses, cannons, pawns) {
        (0, 0, 0, 0) => 0,
        (0, 0, 1, 0) if ours(Role::Advisor) == 0 => 1,
        (0, 0, 1, 0) if defence > 0 || guards > 2 || theirs(Role::Elephant) == 2 => 2,
        (0, 0, 0, 1) if defence + guards > 0 => 2,
        (0, 1, 0, 0) if defence + guards + theirs(Role::Elephant) > 1 => 2,
        (0, 0, 0, 2) if defence + guards > 2 => 3,
        (1, 0, 0, 0) if defence + guards > 3 => 3,
        _ if attack <= 3 && defence + guards > 3 => 5,
        _ if attack <= 6 && attack <= defence + 2 && guards > 2 && pawns < 2 => 8,
        _ => FULL_CHANCES,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rook_beats_three_guards_but_not_four() {
        let chances = |fen| winning_chances(&Position::from_fen(fen).unwrap(), Side::Red);
        assert_eq!(chances("3ak4/4a4/4b4/9/9/9/9/9/9/R2K5"), FULL_CHANCES);
        assert!(chances("2bak4/4a4/4b4/9/9/9/9/9/9/R2K5") < FULL_CHANCES / 4);
    }
}
