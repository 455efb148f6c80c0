//! What a move wins or loses once both sides have made their captures on its target.

use super::super::{
    Move, Point, Points, Position, Role, Side,
    reach::{self, Occupancy},
};

const CHEAPEST_FIRST: [Role; 7] = [
    Role::Pawn,
    Role::Advisor,
    Role::Elephant,
    Role::Horse,
    Role::Cannon,
    Role::Rook,
    Role::King,
];

/// Rough values, for ordering and pruning moves.
pub fn worth(role: Role) -> i32 {
    [10_000, 200, 200, 480, 1100, 500, 120][role.index()]
}

/// The worth of the piece on a point, or 0.
pub fn worth_at(position: &Position, point: Point) -> i32 {
    position
        .piece_at(point)
        .map_or(0, |piece| worth(piece.role))
}

/// Whether the move gains at least `threshold`, if each side takes back with its cheapest piece
/// for as long as that pays. Pins are ignored.
pub fn gains(position: &Position, mv: Move, threshold: i32) -> bool {
    let mut balance = worth_at(position, mv.to) - threshold;
    if balance < 0 {
        return false;
    }
    let (mover, mut at_stake) = (position.turn(), worth_at(position, mv.from));
    let mut occupancy = position.occupancy();
    occupancy.toggle(mv.from);
    let mut side = !mover;
    loop {
        balance += if side == mover { at_stake } else { -at_stake };
        // Even this capture would not turn the outcome.
        if (balance >= 0) != (side == mover) {
            return balance >= 0;
        }
        let attackers = attackers(position, occupancy, mv.to) & position.side(side);
        let cheapest = CHEAPEST_FIRST
            .into_iter()
            .find_map(|role| (attackers & position.role(role)).next());
        let Some(from) = cheapest else {
            return side != mover;
        };
        occupancy.toggle(from);
        at_stake = worth_at(position, from);
        side = !side;
    }
}

/// The pieces of both sides, among those left in `occupancy`, that attack `target`.
fn attackers(position: &Position, occupancy: Occupancy, target: Point) -> Points {
    let sight = occupancy.sight(target);
    let mut attackers = sight.direct & position.role(Role::Rook)
        | sight.screened & position.role(Role::Cannon)
        | occupancy.horse_origins(target) & position.role(Role::Horse)
        | occupancy.elephant(target) & position.role(Role::Elephant);
    for side in Side::BOTH {
        attackers |= reach::pawn_origins(side, target) & position.pieces(side, Role::Pawn);
        if reach::palace(side).contains(target) {
            attackers |= reach::advisor(target) & position.role(Role::Advisor)
                | reach::king(target) & position.role(Role::King);
        }
    }
    attackers & occupancy.points()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exchange_is_counted_to_its_end() {
        let cases = [
            ("3k5/9/9/p8/9/9/9/9/9/R3K4", "a0a6", worth(Role::Pawn)),
            (
                "r2k5/9/9/p8/9/9/9/9/9/R3K4",
                "a0a6",
                worth(Role::Pawn) - worth(Role::Rook),
            ),
            // The second rook takes back through the point that the first has left.
            ("r2k5/9/9/p8/9/9/9/9/R8/R3K4", "a1a6", worth(Role::Pawn)),
            // The rook was the screen of the cannon behind it.
            (
                "r2k5/9/9/p8/9/9/9/9/R8/C3K4",
                "a1a6",
                worth(Role::Pawn) - worth(Role::Rook),
            ),
        ];
        for (fen, mv, gain) in cases {
            let (position, mv) = (Position::from_fen(fen).unwrap(), mv.parse().unwrap());
            assert!(
                gains(&position, mv, gain) && !gains(&position, mv, gain + 1),
                "{fen}"
            );
        }
    }
}
