//! Who is to blame for a repetition, by the Asian (AXF and WXF) rules.

use arrayvec::ArrayVec;

use super::{Move, Offence, Point, Points, Position, Role, Side, Verdict};

/// Judges the legal moves that lead from a position back to it.
///
/// Perpetual check is worse than perpetual chase. The worse offender loses; equals draw.
pub fn judge(from: &Position, cycle: &[Move]) -> Verdict {
    let mut offences = Side::BOTH.map(|side| perpetual_check(from, cycle, side));
    if offences == [None, None] {
        offences = Side::BOTH.map(|side| perpetual_chase(from, cycle, side));
    }
    match offences {
        [Some(offence), None] | [None, Some(offence)] => Verdict::Loses(offence),
        _ => Verdict::Draw,
    }
}

fn perpetual_check(from: &Position, cycle: &[Move], offender: Side) -> Option<Offence> {
    let mut position = from.clone();
    let mut by = Roles::default();
    for &mv in cycle {
        position.play_unchecked(mv);
        if position.turn() != offender {
            let checkers = position.checkers(position.king(!offender), position.occupancy());
            if checkers.is_empty() {
                return None;
            }
            by.add(&position, checkers);
        }
    }
    by.offence(offender, None)
}

/// A piece that every move so far has chased.
struct Quarry {
    point: Point,
    by: Roles,
}

fn perpetual_chase(from: &Position, cycle: &[Move], offender: Side) -> Option<Offence> {
    let by = Roles::default();
    let mut quarries: ArrayVec<Quarry, 16> = (from.side(!offender) & !from.role(Role::King))
        .map(|point| Quarry { point, by })
        .collect();
    let mut before = from.clone();
    for &mv in cycle {
        let after = before.after(mv);
        if before.turn() == offender {
            let again = after.with_turn(offender);
            quarries.retain(|quarry| {
                let chasers = chasers(&before, mv, &again, quarry.point);
                quarry.by.add(&after, chasers);
                !chasers.is_empty()
            });
            if quarries.is_empty() {
                return None;
            }
        } else if let Some(quarry) = quarries.iter_mut().find(|quarry| quarry.point == mv.from) {
            quarry.point = mv.to;
        }
        before = after;
    }
    let quarry = quarries.first()?;
    let chased = before.piece_at(quarry.point)?.role;
    quarry.by.offence(offender, Some(chased))
}

/// The pieces with which `mv` chases the one on `target`.
/// `again` is the position after it, with the mover to move once more.
fn chasers(before: &Position, mv: Move, again: &Position, target: Point) -> Points {
    let side = again.turn();
    let mut chasers = Points::NONE;
    if again.role(Role::Pawn).contains(target) && !target.is_across_river(!side) {
        return chasers;
    }
    // The general and the pawns may chase as they please.
    for from in again.side(side) & !(again.role(Role::King) | again.role(Role::Pawn)) {
        let origin = if from == mv.to { mv.from } else { from };
        if again.attacks(from, target)
            && !before.attacks(origin, target)
            && is_threat(again, Move { from, to: target })
        {
            chasers |= Points::only(from);
        }
    }
    chasers
}

/// Whether the side to move would gain by this capture.
fn is_threat(position: &Position, capture: Move) -> bool {
    let Move { from, to } = capture;
    let (Some(attacker), Some(target)) = (position.piece_at(from), position.piece_at(to)) else {
        return false;
    };
    if position.judge(capture).is_err() {
        return false;
    }
    if worth(target.role) > worth(attacker.role) {
        return true;
    }
    let strike_first = Move { from: to, to: from };
    let offers_exchange =
        attacker.role == target.role && position.with_turn(target.side).judge(strike_first).is_ok();
    !offers_exchange && !can_take(&position.after(capture), to)
}

fn can_take(position: &Position, to: Point) -> bool {
    position
        .side(position.turn())
        .any(|from| position.attacks(from, to) && position.judge(Move { from, to }).is_ok())
}

fn worth(role: Role) -> u8 {
    match role {
        Role::Rook => 2,
        Role::Horse | Role::Cannon => 1,
        _ => 0,
    }
}

/// A set of kinds of piece.
#[derive(Clone, Copy, Default)]
struct Roles([bool; Role::ALL.len()]);

impl Roles {
    fn add(&mut self, position: &Position, points: Points) {
        for piece in points.filter_map(|point| position.piece_at(point)) {
            self.0[piece.role.index()] = true;
        }
    }

    /// `None` if no piece took part.
    fn offence(self, offender: Side, chased: Option<Role>) -> Option<Offence> {
        let roles = Role::ALL.into_iter();
        let by: Vec<Role> = roles.filter(|role| self.0[role.index()]).collect();
        (!by.is_empty()).then_some(Offence {
            offender,
            by,
            chased,
        })
    }
}

#[cfg(test)]
mod tests;
