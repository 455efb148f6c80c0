//! Only what tells one position from another, since a search plays through millions of moves.

use std::sync::LazyLock;

use crate::games::xiangqi::{Move, Piece, Point, Position, Side};

const EMPTY: u8 = b'.';

#[derive(Clone, Copy, PartialEq)]
pub struct Board {
    pub letters: [u8; Point::COUNT],
    pub turn: Side,
}

impl Board {
    pub fn of(position: &Position) -> Board {
        let piece = |cell| position.piece_at(Point::new(cell)?);
        let letter = |piece: Piece| piece.letter() as u8;
        Board {
            letters: std::array::from_fn(|cell| piece(cell).map_or(EMPTY, letter)),
            turn: position.turn(),
        }
    }

    pub fn usual() -> Board {
        static USUAL: LazyLock<Board> = LazyLock::new(|| Board::of(&Position::start()));
        *USUAL
    }

    /// After how many of the moves this board is first the wanted one, and the move that follows.
    pub fn reaches(
        mut self,
        wanted: &Board,
        mut moves: impl Iterator<Item = Move>,
    ) -> Option<(usize, Option<Move>)> {
        let pairs = self.letters.iter().zip(wanted.letters);
        let mut differences = pairs.filter(|&(&letter, wanted)| letter != wanted).count();
        let mut spare_pieces = self.pieces().checked_sub(wanted.pieces())?;
        let mut ply = 0;
        while differences > 0 || self.turn != wanted.turn {
            let Move { from, to } = moves.next()?;
            let (from, to) = (from.cell(), to.cell());
            spare_pieces = spare_pieces.checked_sub((self.letters[to] != EMPTY).into())?;
            for (cell, letter) in [(to, self.letters[from]), (from, EMPTY)] {
                differences += usize::from(letter != wanted.letters[cell]);
                differences -= usize::from(self.letters[cell] != wanted.letters[cell]);
                self.letters[cell] = letter;
            }
            (self.turn, ply) = (!self.turn, ply + 1);
        }
        Some((ply, moves.next()))
    }

    fn pieces(&self) -> usize {
        self.letters.iter().filter(|&&it| it != EMPTY).count()
    }
}
