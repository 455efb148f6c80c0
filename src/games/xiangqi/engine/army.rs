//! The evaluation's first look at a side: each piece alone, and the points that it attacks.

use super::{
    super::{Piece, Points, Position, Role, Side, reach},
    terms::{Counts, FILE_VIEW, NEARNESS, PALACE_PRESSURE, PLACEMENT},
};

/// What one side has and what it attacks.
pub struct Army {
    pub side: Side,
    counts: [usize; 7],
    attacks_by: [Points; 7],
    pub attacks: Points,
    /// The points that each horse, rook and cannon could move to if they were empty.
    pub moves: [[Points; 2]; 3],
    /// The attackers across the river.
    pub invaders: Points,
    /// The attackers that bear on the enemy palace.
    pub besiegers: usize,
}

impl Army {
    #[inline(always)]
    pub fn new(side: Side) -> Army {
        Army {
            side,
            counts: [0; 7],
            attacks_by: [Points::NONE; 7],
            attacks: Points::NONE,
            moves: [[Points::NONE; 2]; 3],
            invaders: Points::NONE,
            besiegers: 0,
        }
    }

    /// Looks at each piece alone.
    #[inline(always)]
    pub fn survey(&mut self, position: &Position, counts: &mut Counts) {
        self.survey_role(position, Role::King, counts);
        self.survey_role(position, Role::Advisor, counts);
        self.survey_role(position, Role::Elephant, counts);
        self.survey_role(position, Role::Horse, counts);
        self.survey_role(position, Role::Rook, counts);
        self.survey_role(position, Role::Cannon, counts);
        self.survey_role(position, Role::Pawn, counts);
        self.invaders = position.side(self.side) & reach::bank(!self.side);
    }

    /// Inlined once for each role, so that no test of the role is left at run time.
    #[inline(always)]
    fn survey_role(&mut self, position: &Position, role: Role, counts: &mut Counts) {
        let (side, occupancy) = (self.side, position.occupancy());
        let enemy_king = position.king(!side);
        for point in position.pieces(side, role) {
            let own = point.seen_by(side);
            let from_edge = own.file().min(8 - own.file());
            counts.add(
                PLACEMENT.at(
                    role.index() * 10 + usize::from(own.rank()),
                    from_edge.into(),
                ),
                1,
            );
            let attacks = occupancy.attacks(Piece { side, role }, point);
            if let Some(attacker) = attacker_index(role) {
                let ranks = usize::from(point.rank().abs_diff(enemy_king.rank())).min(7);
                let files = usize::from(point.file().abs_diff(enemy_king.file()));
                counts.add(NEARNESS.at(attacker * 8 + ranks, files), 1);
                let pressure = attacks & reach::palace(!side);
                if !pressure.is_empty() {
                    self.besiegers += 1;
                    counts.add(PALACE_PRESSURE.at(attacker, pressure.len() - 1), 1);
                }
                if role != Role::Pawn {
                    let moves = if role == Role::Horse {
                        attacks
                    } else {
                        occupancy.sight(point).direct
                    };
                    self.moves[attacker][self.counts[role.index()] & 1] = moves;
                    if role != Role::Horse {
                        counts.add(
                            FILE_VIEW.at(attacker - 1, (moves & reach::lines(point)[0]).len()),
                            1,
                        );
                    }
                }
            }
            self.counts[role.index()] += 1;
            self.attacks_by[role.index()] |= attacks;
        }
        self.attacks |= self.attacks_by[role.index()];
    }

    #[inline]
    pub fn count(&self, role: Role) -> usize {
        self.counts[role.index()]
    }

    #[inline]
    pub fn attacks_by(&self, role: Role) -> Points {
        self.attacks_by[role.index()]
    }
}

fn attacker_index(role: Role) -> Option<usize> {
    role.index().checked_sub(Role::Horse.index())
}
