//! ICCS and chess-style algebraic moves, which name points of the board.

use super::error::MoveError;
use crate::games::xiangqi::{Move, Piece, Point, Position, Role};

/// `h2e2`, `Che2`, `Ch2e2`, `cxc5` or `c4`. Ranks are as written, up to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Absolute {
    /// A piece or a file, which only the dialect can tell.
    pub letter: Option<char>,
    pub from_file: Option<u8>,
    pub from_rank: Option<u8>,
    pub to_file: u8,
    pub to_rank: u8,
}

/// How a record's program writes points and pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    /// The number of Red's back rank: 0 in ICCS and WinBoard, 1 in UCI and pychess.
    pub first_rank: u8,
    pub letters: Letters,
    /// How to take a move such as `C2.5`, which WXF and Vietnamese notation both have.
    pub is_vietnamese: bool,
}

/// What the first letter of a move stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Letters {
    /// Coordinates.
    Files,
    /// Algebraic notation: a capital is a piece, and a small letter is a pawn's file.
    ByCase,
    /// Algebraic notation that has lost its case.
    Either,
}

impl Dialect {
    pub const ICCS: Dialect = Dialect {
        first_rank: 0,
        letters: Letters::Files,
        is_vietnamese: false,
    };
    pub const VIETNAMESE: Dialect = Dialect {
        is_vietnamese: true,
        ..Dialect::ICCS
    };
}

impl Absolute {
    pub fn is_iccs(self) -> bool {
        self.letter.and_then(file_of).is_some()
            && self.from_file.is_none()
            && self.from_rank.is_some()
    }

    /// The moves that fit, legal or not.
    pub fn candidates(self, position: &Position, dialect: Dialect) -> Result<Vec<Move>, MoveError> {
        let point = |file, rank: u8| {
            let rank = rank.checked_sub(dialect.first_rank);
            let point = rank.and_then(|rank| Point::at(file, rank));
            point.ok_or(MoveError::NoSuchMove)
        };
        let to = point(self.to_file, self.to_rank);
        if dialect.letters == Letters::Files {
            let (Some(file), None, Some(rank)) = (
                self.letter.and_then(file_of),
                self.from_file,
                self.from_rank,
            ) else {
                return Err(MoveError::Unreadable);
            };
            let (from, to) = (point(file, rank)?, to?);
            return Ok(vec![Move { from, to }]);
        }
        let to = to?;
        let fits = |&from: &Point| {
            let rank = from.rank() + dialect.first_rank;
            let is_named = |piece: Piece| self.names(piece.role, from, dialect.letters);
            self.from_file.is_none_or(|file| file == from.file())
                && self.from_rank.is_none_or(|wanted| wanted == rank)
                && position.piece_at(from).is_some_and(is_named)
        };
        let own = position.side(position.turn());
        Ok(own.filter(fits).map(|from| Move { from, to }).collect())
    }

    fn names(self, role: Role, from: Point, letters: Letters) -> bool {
        let Some(letter) = self.letter else {
            return role == Role::Pawn;
        };
        let as_piece = Piece::from_letter(letter).is_some_and(|piece| piece.role == role);
        let as_file = role == Role::Pawn && file_of(letter) == Some(from.file());
        match letters {
            _ if self.from_file.is_some() => as_piece,
            Letters::Either => as_piece || as_file,
            _ if letter.is_ascii_uppercase() => as_piece,
            _ => as_file,
        }
    }
}

pub fn file_of(letter: char) -> Option<u8> {
    let letter = letter.to_ascii_lowercase();
    matches!(letter, 'a'..='i').then(|| letter as u8 - b'a')
}
