//! Why a move is refused.

use super::{Move, Piece, Point, Position, Role, reach};

/// The reason to give a player whose move is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    /// Nothing stands on the point to move from.
    NoPiece(Point),
    NotYourPiece,
    OwnPieceOnTarget,
    /// This kind of piece never moves like that.
    WrongShape(Role),
    /// A piece stands in the way of a rook, or of a cannon that is not capturing.
    PathBlocked,
    HorseLegBlocked,
    ElephantEyeBlocked,
    ElephantCrossesRiver,
    /// The general or an advisor would leave the palace.
    LeavesPalace(Role),
    /// A cannon captures over exactly one piece.
    CannonNeedsOneScreen,
    PawnBackward,
    PawnSidewaysBeforeRiver,
    /// The general is in check, and the move does not answer it.
    StillInCheck,
    /// The move would put the mover's own general in check.
    IntoCheck,
    GeneralsWouldFace,
}

impl Position {
    /// Accepts exactly the moves of [`Position::legal_moves`], and says what is wrong with others.
    pub fn judge(&self, mv: Move) -> Result<(), Illegal> {
        let piece = self.piece_at(mv.from).ok_or(Illegal::NoPiece(mv.from))?;
        require(piece.side == self.turn(), Illegal::NotYourPiece)?;
        require(mv.from != mv.to, Illegal::WrongShape(piece.role))?;
        require(
            !self.side(piece.side).contains(mv.to),
            Illegal::OwnPieceOnTarget,
        )?;
        self.judge_path(piece, mv)?;
        let checkers = self.checkers_after(mv);
        if checkers.is_empty() {
            Ok(())
        } else if checkers == self.pieces(!piece.side, Role::King) {
            Err(Illegal::GeneralsWouldFace)
        } else if self.in_check() {
            Err(Illegal::StillInCheck)
        } else {
            Err(Illegal::IntoCheck)
        }
    }

    fn judge_path(
        &self,
        Piece { side, role }: Piece,
        Move { from, to }: Move,
    ) -> Result<(), Illegal> {
        let (files, ranks) = (
            from.file().abs_diff(to.file()),
            from.rank().abs_diff(to.rank()),
        );
        let shaped = match role {
            Role::King | Role::Pawn => files + ranks == 1,
            Role::Advisor => (files, ranks) == (1, 1),
            Role::Elephant => (files, ranks) == (2, 2),
            Role::Horse => files * ranks == 2,
            Role::Rook | Role::Cannon => files * ranks == 0,
        };
        require(shaped, Illegal::WrongShape(role))?;
        let attacks = self.attacks(from, to);
        match role {
            Role::King | Role::Advisor => require(attacks, Illegal::LeavesPalace(role)),
            Role::Elephant if to.is_across_river(side) => Err(Illegal::ElephantCrossesRiver),
            Role::Elephant => require(attacks, Illegal::ElephantEyeBlocked),
            Role::Horse => require(attacks, Illegal::HorseLegBlocked),
            Role::Cannon if self.piece_at(to).is_some() => {
                require(attacks, Illegal::CannonNeedsOneScreen)
            }
            Role::Rook | Role::Cannon => {
                let blocked = reach::between(from, to).intersects(self.occupancy().points());
                require(!blocked, Illegal::PathBlocked)
            }
            Role::Pawn if ranks == 0 => require(attacks, Illegal::PawnSidewaysBeforeRiver),
            Role::Pawn => require(attacks, Illegal::PawnBackward),
        }
    }
}

fn require(holds: bool, otherwise: Illegal) -> Result<(), Illegal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

    use super::*;

    #[test]
    fn each_refusal_names_its_reason() {
        let start = &Position::start().fen();
        let cases = [
            (
                start.as_str(),
                "e4e5",
                Illegal::NoPiece("e4".parse().unwrap()),
            ),
            (start, "a6a5", Illegal::NotYourPiece),
            (start, "a0b0", Illegal::OwnPieceOnTarget),
            (start, "a0b1", Illegal::WrongShape(Role::Rook)),
            (start, "a0a4", Illegal::PathBlocked),
            (start, "b2b8", Illegal::PathBlocked),
            (start, "b0d1", Illegal::HorseLegBlocked),
            (start, "d0c1", Illegal::LeavesPalace(Role::Advisor)),
            (start, "b2b7", Illegal::CannonNeedsOneScreen),
            (start, "a3a2", Illegal::PawnBackward),
            (start, "a3b3", Illegal::PawnSidewaysBeforeRiver),
            (
                "3k5/9/9/9/9/2B6/3p5/9/9/4K4",
                "c4e2",
                Illegal::ElephantEyeBlocked,
            ),
            (
                "3k5/9/9/9/9/2B6/3p5/9/9/4K4",
                "c4e6",
                Illegal::ElephantCrossesRiver,
            ),
            (
                "3k5/9/9/9/9/2B6/9/9/9/4K4",
                "e0d0",
                Illegal::GeneralsWouldFace,
            ),
            ("3k5/9/4r4/9/9/2B6/9/9/9/4K4", "c4a2", Illegal::StillInCheck),
            ("3k5/9/4c4/9/9/2B6/9/9/9/4K4", "c4e2", Illegal::IntoCheck),
        ];
        for (fen, mv, reason) in cases {
            let position = Position::from_fen(fen).unwrap();
            assert_eq!(position.judge(mv.parse().unwrap()), Err(reason), "{mv}");
        }
    }

    #[test]
    fn the_judge_and_the_generator_agree_throughout_random_games() {
        let mut rng = StdRng::seed_from_u64(1);
        for _ in 0..6 {
            let mut position = Position::start();
            for _ in 0..150 {
                let mut legal = position.legal_moves();
                legal.sort();
                let accepted: Vec<Move> = position
                    .side(position.turn())
                    .flat_map(|from| Point::all().map(move |to| Move { from, to }))
                    .filter(|&mv| position.judge(mv).is_ok())
                    .collect();
                assert_eq!(accepted, *legal, "{position:?}");
                let Some(&mv) = legal.choose(&mut rng) else {
                    break;
                };
                let captured = position.play_unchecked(mv);
                assert_ne!(captured.map(|piece| piece.role), Some(Role::King));
                assert_eq!(Position::from_fen(&position.fen()).as_ref(), Ok(&position));
            }
        }
    }
}
