//! The legal moves of a position.

use arrayvec::ArrayVec;

use super::{Move, Point, Points, Position, Role, reach};

/// No position has more moves: 17 for each rook and cannon, 8 for each horse, 15 for the pawns
/// and 18 for the rest come to 117.
pub const MAX_MOVES: usize = 120;

pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// The moves that might leave the general in check, and so must be tried out.
struct Doubts {
    from: Points,
    to: Points,
}

impl Position {
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.each_legal(Points::ALL, |from, targets| {
            moves.extend(targets.map(|to| Move { from, to }));
        });
        moves
    }

    pub fn has_legal_move(&self) -> bool {
        let (side, king) = (self.turn(), self.king(self.turn()));
        let [file, rank] = reach::lines(king);
        // Away from its general's lines and corners, no piece can uncover a check or become a screen.
        let far = !(file | rank | reach::corners(king));
        let is_free = |from: Point| {
            let piece = self.piece_at(from).filter(|it| it.role != Role::Cannon);
            piece.is_some_and(|it| {
                (self.occupancy().attacks(it, from) & far).intersects(!self.side(side))
            })
        };
        !self.in_check() && (self.side(side) & far).any(is_free) || !self.legal_moves().is_empty()
    }

    /// For each cell, the points that its piece may move to now.
    pub fn legal_targets(&self) -> [Points; Point::COUNT] {
        let mut targets = [Points::NONE; Point::COUNT];
        self.each_legal(Points::ALL, |from, to| targets[from.cell()] = to);
        targets
    }

    /// The same for the side that waits: where its pieces could go after some move, checks aside.
    pub fn premove_targets(&self) -> [Points; Point::COUNT] {
        let mut targets = [Points::NONE; Point::COUNT];
        for mv in self.legal_moves() {
            (self.after(mv)).each_reach(|from, to| targets[from.cell()] |= to);
        }
        targets
    }

    /// Counts the lines of exactly `depth` legal moves, with no rule on repetitions or draws.
    pub fn perft(&self, depth: u32) -> u64 {
        let mut count = 0;
        match depth {
            0 => count = 1,
            1 => self.each_legal(Points::ALL, |_, targets| count += targets.len() as u64),
            _ => {
                for mv in self.legal_moves() {
                    count += self.after(mv).perft(depth - 1);
                }
            }
        }
        count
    }

    /// Visits each of the mover's pieces with the points among `wanted` that it may move to.
    #[inline(always)]
    pub(super) fn each_legal(&self, wanted: Points, mut visit: impl FnMut(Point, Points)) {
        let doubts = self.doubts();
        self.each_reach(|from, reach| {
            let mut targets = reach & wanted;
            let doubtful = if doubts.from.contains(from) {
                targets
            } else {
                targets & doubts.to
            };
            if !doubtful.is_empty() {
                targets ^= self.exposing(from, doubtful);
            }
            visit(from, targets);
        });
    }

    /// Visits each of the mover's pieces with the points it can move to, checks aside.
    #[inline(always)]
    pub(super) fn each_reach(&self, mut visit: impl FnMut(Point, Points)) {
        let (side, occupancy) = (self.turn(), self.occupancy());
        let (open, empty) = (!self.side(side), !occupancy.points());
        for from in self.pieces(side, Role::Rook) {
            visit(from, occupancy.sight(from).direct & open);
        }
        for from in self.pieces(side, Role::Cannon) {
            let sight = occupancy.sight(from);
            visit(
                from,
                sight.direct & empty | sight.screened & self.side(!side),
            );
        }
        for from in self.pieces(side, Role::Horse) {
            visit(from, occupancy.horse(from) & open);
        }
        for from in self.pieces(side, Role::Pawn) {
            visit(from, reach::pawn(side, from) & open);
        }
        for from in self.pieces(side, Role::Elephant) {
            visit(from, occupancy.elephant(from) & open);
        }
        for from in self.pieces(side, Role::Advisor) {
            visit(from, reach::advisor(from) & open);
        }
        for from in self.pieces(side, Role::King) {
            visit(from, reach::king(from) & open);
        }
    }

    /// The enemies that would give check after the move.
    #[inline]
    pub(super) fn checkers_after(&self, mv: Move) -> Points {
        let mut occupancy = self.occupancy();
        occupancy.toggle(mv.from);
        if self.piece_at(mv.to).is_none() {
            occupancy.toggle(mv.to);
        }
        let king = self.king(self.turn());
        let king = if king == mv.from { mv.to } else { king };
        self.checkers(king, occupancy) & !Points::only(mv.to)
    }

    /// Whether a legal move gives check.
    #[inline]
    pub(super) fn gives_check(&self, mv: Move) -> bool {
        let king = self.king(!self.turn());
        let [file, rank] = reach::lines(king);
        let near =
            file | rank | reach::corners(king) | reach::Occupancy::default().horse_origins(king);
        near.intersects(Points::only(mv.from) | Points::only(mv.to)) && self.after(mv).in_check()
    }

    /// The targets on which the piece would leave its general in check.
    #[inline(never)]
    fn exposing(&self, from: Point, targets: Points) -> Points {
        targets
            .filter(|&to| !self.checkers_after(Move { from, to }).is_empty())
            .fold(Points::NONE, |exposing, to| exposing | Points::only(to))
    }

    /// Out of check, a move is safe unless it is the general's, or it leaves a horse's leg or the
    /// line to a rook, cannon or general, or it gives a cannon its screen.
    fn doubts(&self) -> Doubts {
        if self.in_check() {
            return Doubts {
                from: Points::ALL,
                to: Points::ALL,
            };
        }
        let (king, enemy) = (self.king(self.turn()), !self.turn());
        let occupancy = self.occupancy();
        let mut doubts = Doubts {
            from: Points::only(king),
            to: Points::NONE,
        };
        let sight = occupancy.sight(king);
        let pinners = (self.role(Role::Rook) | self.role(Role::King)) & self.side(enemy);
        for pinner in pinners & sight.screened {
            doubts.from |= reach::between(king, pinner);
        }
        let [file, rank] = reach::lines(king);
        for cannon in self.pieces(enemy, Role::Cannon) & (file | rank) {
            let line = reach::between(king, cannon);
            match (line & occupancy.points()).len() {
                0 => doubts.to |= line,
                2 => doubts.from |= line,
                _ => {}
            }
        }
        if reach::Occupancy::default()
            .horse_origins(king)
            .intersects(self.pieces(enemy, Role::Horse))
        {
            doubts.from |= reach::corners(king);
        }
        doubts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_perft_rows(depths: std::ops::RangeInclusive<u32>) {
        let mut checked = 0;
        for row in include_str!("../../../tests/data/perft.tsv")
            .lines()
            .skip(1)
        {
            let fields: Vec<&str> = row.split('\t').collect();
            let depth = fields[1].parse().unwrap();
            if depths.contains(&depth) {
                let count = Position::from_fen(fields[0]).unwrap().perft(depth);
                assert_eq!(count.to_string(), fields[2], "{row}");
                checked += 1;
            }
        }
        assert!(checked > 0);
    }

    #[test]
    fn shallow_move_counts_match_the_table() {
        check_perft_rows(1..=3);
    }

    #[test]
    #[ignore = "slow in a debug build"]
    fn deep_move_counts_match_the_table() {
        check_perft_rows(4..=u32::MAX);
    }
}
