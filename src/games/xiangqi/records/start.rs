//! Where a text record starts. With Black to move, many say so only by their first move.

use crate::games::xiangqi::{FenError, Position, Side, notation::fold};

/// A shorter game could be legal for the wrong side by chance.
const PLIES_THAT_PROVE_THE_TURN: usize = 4;

/// The position that a record states.
pub struct Start {
    position: Position,
    names_turn: bool,
}

impl Start {
    pub fn usual() -> Start {
        Start {
            position: Position::start(),
            names_turn: true,
        }
    }

    pub fn from_fen(fen: &str) -> Result<Start, FenError> {
        // Moves inside the tag would otherwise be dropped unseen.
        if fen.contains("moves") {
            return Err(FenError::BadCounter);
        }
        // Word processors turn its dashes into longer ones.
        let fen = &String::from_iter(fen.chars().map(fold));
        let names_turn = fen.split_whitespace().skip(1).any(|field| field != "[]");
        let position = match Position::from_fen_or_diagram(fen) {
            Err(FenError::WaitingSideInCheck(_)) if !names_turn => {
                Position::from_fen(&format!("{fen} b"))
            }
            stated => stated,
        }?;
        Ok(Start {
            position,
            names_turn,
        })
    }

    /// The positions to try, the likelier first. `black_starts` is for a record with `1...`.
    pub fn candidates(self, black_starts: bool, plies: usize) -> Vec<Position> {
        let stated = self.position;
        let other = stated.with_turn(!stated.turn());
        if stated.in_check() {
            vec![stated]
        } else if black_starts && other.turn() == Side::Black {
            vec![other, stated]
        } else if !self.names_turn || plies >= PLIES_THAT_PROVE_THE_TURN {
            vec![stated, other]
        } else {
            vec![stated]
        }
    }
}
