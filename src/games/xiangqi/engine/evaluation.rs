//! How good a position is, without looking ahead: a weighted count of the things in `terms`.

use multiversion::multiversion;

use super::{
    super::{Point, Points, Position, Role, Side, reach},
    army::Army,
    endings,
    network::Accumulator,
    terms::*,
    weights::WEIGHTS,
};

/// The phase of a board that has all its rooks, horses and cannons. It falls to 0 without them.
pub const FULL_PHASE: i32 = 16;

const ATTACKERS: [Role; 4] = [Role::Horse, Role::Rook, Role::Cannon, Role::Pawn];

/// No evaluation may pass for a score that the rules give.
const GREATEST: i32 = 15_000;

/// The score for the side to move, with the network's correction if its accumulator is given.
///
/// It is compiled once more for x86-64 processors that have these instructions, and chosen at run time.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn evaluate(position: &Position, accumulator: Option<&Accumulator>) -> i32 {
    evaluate_inline(position, accumulator)
}

#[inline(always)]
fn evaluate_inline(position: &Position, accumulator: Option<&Accumulator>) -> i32 {
    let (mover, phase) = (position.turn(), phase(position));
    let mut counts = [Counts::NONE; 2];
    count_terms(position, &mut counts);
    let [mut early, mut late] = match accumulator {
        Some(accumulator) => accumulator.correction(&counts, mover),
        None => [0; 2],
    };
    for (side, sign) in [(mover, 1), (!mover, -1)] {
        let mut sums = [0; 2];
        for &(index, count) in counts[side.index()].as_slice() {
            let weight = WEIGHTS[usize::from(index)];
            sums = [sums[0] + weight[0] * count, sums[1] + weight[1] * count];
        }
        (early, late) = (
            early + sign * i32::from(sums[0]),
            late + sign * i32::from(sums[1]),
        );
    }
    let score =
        ((early * phase + late * (FULL_PHASE - phase)) / FULL_PHASE).clamp(-GREATEST, GREATEST);
    let leader = if score > 0 { mover } else { !mover };
    score * endings::winning_chances(position, leader) / endings::FULL_CHANCES
}

/// How far the early weights apply rather than the late ones.
#[inline(always)]
pub fn phase(position: &Position) -> i32 {
    let minor = position.role(Role::Horse) | position.role(Role::Cannon);
    (2 * position.role(Role::Rook).len() + minor.len()) as i32
}

/// Adds what Red earns, and what Black does.
#[inline(always)]
pub fn count_terms(position: &Position, counts: &mut [Counts; 2]) {
    counts[position.turn().index()].add(TEMPO.at(0, 0), 1);
    let mut armies = [Army::new(Side::Red), Army::new(Side::Black)];
    for army in &mut armies {
        army.survey(position, &mut counts[army.side.index()]);
    }
    for side in Side::BOTH {
        let matchup = Matchup {
            position,
            us: &armies[side.index()],
            them: &armies[(!side).index()],
        };
        let counts = &mut counts[side.index()];
        matchup.material(counts);
        matchup.activity(counts);
        matchup.attack_on_general(counts);
        matchup.lines_to_general(counts);
        matchup.threats(counts);
    }
}

/// One side's army against the other's.
struct Matchup<'a> {
    position: &'a Position,
    us: &'a Army,
    them: &'a Army,
}

impl Matchup<'_> {
    fn ours(&self, role: Role) -> Points {
        self.position.pieces(self.us.side, role)
    }

    fn enemy_king(&self) -> Point {
        self.position.king(self.them.side)
    }

    #[inline(always)]
    fn material(&self, counts: &mut Counts) {
        let (us, them) = (self.us, self.them);
        for role in Role::ALL {
            counts.add(MATERIAL.at(0, role.index()), us.count(role) as i32);
        }
        counts.add(
            GUARDS.at(us.count(Role::Advisor), us.count(Role::Elephant)),
            1,
        );
        let enemy_guards = 3 * them.count(Role::Advisor) + them.count(Role::Elephant);
        for (attacker, role) in ATTACKERS.into_iter().enumerate() {
            let count = us.count(role);
            counts.add(NUMBERS.at(attacker, count), 1);
            counts.add(AGAINST_GUARDS.at(attacker, enemy_guards), count as i32);
            counts.add(
                WITH_ADVISORS.at(attacker, us.count(Role::Advisor)),
                count as i32,
            );
        }
    }

    #[inline(always)]
    fn activity(&self, counts: &mut Counts) {
        let them = self.them;
        let guarded = them.attacks_by(Role::Pawn)
            | them.attacks_by(Role::Advisor)
            | them.attacks_by(Role::Elephant);
        let for_horse = !(guarded | self.position.side(self.us.side));
        let for_rook = for_horse & !(them.attacks_by(Role::Horse) | them.attacks_by(Role::Cannon));
        let for_cannon = for_horse & !self.position.side(them.side);
        for (attacker, open) in [for_horse, for_rook, for_cannon].into_iter().enumerate() {
            for &moves in self.us.moves[attacker]
                .iter()
                .take(self.us.count(ATTACKERS[attacker]))
            {
                counts.add(MOBILITY.at(attacker, (moves & open).len()), 1);
            }
        }
    }

    #[inline(always)]
    fn attack_on_general(&self, counts: &mut Counts) {
        let (position, us, them) = (self.position, self.us, self.them);
        let (king, occupancy) = (self.enemy_king(), position.occupancy());
        let defenders = position.side(them.side);
        let invaders = us.invaders.len();
        let escapes = (reach::king(king) & !(defenders | us.attacks)).len();
        // These two count against the side that attacks, so their weights describe the defender.
        counts.add(ESCAPES.at(escapes, invaders), -1);
        counts.add(
            SHELTER.at((reach::lines(king)[0] & defenders).len() - 1, invaders),
            -1,
        );
        counts.add(
            SIEGE.at(
                us.besiegers,
                them.count(Role::Advisor) + them.count(Role::Elephant),
            ),
            1,
        );

        let sight = occupancy.sight(king);
        let safe = !(them.attacks | position.side(us.side));
        let checks = [
            occupancy.horse_origins(king),
            sight.direct,
            sight.screened & !defenders,
        ];
        for (attacker, checks) in checks.into_iter().enumerate() {
            let [first, second] = us.moves[attacker];
            counts.add(
                SAFE_CHECK.at(attacker, escapes),
                i32::from((first | second).intersects(checks & safe)),
            );
        }

        if invaders > 0 {
            let pieces = position.major_attackers();
            for wing in reach::WINGS {
                let attackers = wing & us.invaders;
                if !attackers.is_empty() {
                    counts.add(
                        WING.at(
                            attackers.len() - 1,
                            (wing & pieces & defenders & reach::bank(them.side)).len(),
                        ),
                        1,
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn lines_to_general(&self, counts: &mut Counts) {
        let (position, king) = (self.position, self.enemy_king());
        let [file, rank] = reach::lines(king);
        for point in (self.ours(Role::Rook) | self.ours(Role::Cannon)) & (file | rank) {
            let is_cannon = position.role(Role::Cannon).contains(point);
            let on_rank = usize::from(rank.contains(point));
            let shields = reach::between(point, king) & position.occupancy().points();
            let count = shields.len();
            counts.add(LINED_UP.at(2 * usize::from(is_cannon) + on_rank, count), 1);
            if is_cannon {
                let support =
                    self.us.invaders & (position.role(Role::Rook) | position.role(Role::Horse));
                counts.add(
                    CANNON_SUPPORT.at(3 * on_rank + count.saturating_sub(1).min(2), support.len()),
                    1,
                );
            }
            if count == 1 + usize::from(is_cannon) {
                for (attacker, &role) in ATTACKERS[..3].iter().enumerate() {
                    let pinned = shields.intersects(position.pieces(self.them.side, role));
                    counts.add(PINNED.at(0, attacker), -i32::from(pinned));
                }
            }
        }
    }

    #[inline(always)]
    fn threats(&self, counts: &mut Counts) {
        let (position, us, them) = (self.position, self.us, self.them);
        for point in position.side(them.side) & us.attacks {
            let Some(victim) = position.piece_at(point) else {
                continue;
            };
            let (only, protected) = (
                Points::only(point),
                usize::from(them.attacks.contains(point)),
            );
            for role in Role::ALL {
                let threatens = us.attacks_by(role).intersects(only);
                counts.add(
                    THREAT.at(2 * role.index() + protected, victim.role.index()),
                    i32::from(threatens),
                );
            }
        }
        for &role in &Role::ALL[1..] {
            let pieces = self.ours(role);
            counts.add(
                LOOSE.at(0, role.index()),
                i32::from(pieces.intersects(!us.attacks)),
            );
            counts.add(
                LINKED.at(0, role.index()),
                i32::from(pieces.intersects(us.attacks_by(role))),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

    use super::*;
    use crate::games::xiangqi::Piece;

    #[test]
    fn the_score_is_the_same_with_the_colours_or_the_wings_swapped() {
        for row in include_str!("../../../../tests/data/perft.tsv")
            .lines()
            .skip(1)
        {
            let position = Position::from_fen(row.split('\t').next().unwrap()).unwrap();
            let pieces =
                || Point::all().filter_map(|point| Some((point, position.piece_at(point)?)));
            let turned = pieces().map(|(point, piece)| {
                (
                    point.seen_by(Side::Black),
                    Piece {
                        side: !piece.side,
                        ..piece
                    },
                )
            });
            let mirrored = pieces().map(|(point, piece)| (point.mirrored(), piece));
            let turned = Position::from_pieces(turned, !position.turn()).unwrap();
            let mirrored = Position::from_pieces(mirrored, position.turn()).unwrap();
            let corrected = |position| evaluate(position, Some(&Accumulator::new(position)));
            assert_eq!(corrected(&turned), corrected(&position), "{row}");
            assert_eq!(
                evaluate(&mirrored, None),
                evaluate(&position, None),
                "{row}"
            );
        }
    }

    #[test]
    fn the_score_is_the_same_however_it_is_worked_out() {
        let (mut rng, mut corrections) = (StdRng::seed_from_u64(0), 0);
        for _ in 0..10 {
            let mut position = Position::start();
            let mut updated = Accumulator::new(&position);
            for _ in 0..150 {
                let Some(&mv) = position.legal_moves().choose(&mut rng) else {
                    break;
                };
                (updated, position) = (updated.after(&position, mv), position.after(mv));
                assert_eq!(updated, Accumulator::new(&position));
                let score = evaluate(&position, Some(&updated));
                assert_eq!(score, evaluate_inline(&position, Some(&updated)));
                corrections += usize::from(score != evaluate(&position, None));
            }
        }
        assert!(corrections > 1_000);
    }
}
