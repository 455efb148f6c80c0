//! The two sides and their pieces.

use std::ops::Not;

use serde::{Deserialize, Serialize};

/// One of the two players. Red moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Red,
    Black,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Red, Side::Black];

    /// 0 for Red and 1 for Black.
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Side {
    type Output = Side;

    #[inline]
    fn not(self) -> Side {
        match self {
            Side::Red => Side::Black,
            Side::Black => Side::Red,
        }
    }
}

/// A kind of piece. The king is also called the general, and the rook the chariot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    King,
    Advisor,
    Elephant,
    Horse,
    Rook,
    Cannon,
    Pawn,
}

impl Role {
    pub const ALL: [Role; 7] = [
        Role::King,
        Role::Advisor,
        Role::Elephant,
        Role::Horse,
        Role::Rook,
        Role::Cannon,
        Role::Pawn,
    ];

    /// The place in [`Role::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// How many of these a side starts with.
    pub const fn per_side(self) -> usize {
        match self {
            Role::King => 1,
            Role::Pawn => 5,
            _ => 2,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Piece {
    pub side: Side,
    pub role: Role,
}

impl Piece {
    /// Red's seven, and then Black's.
    pub fn all() -> impl Iterator<Item = Piece> {
        (Side::BOTH.into_iter()).flat_map(|side| Role::ALL.map(|role| Piece { side, role }))
    }

    /// The FEN letter: upper case for Red.
    pub fn letter(self) -> char {
        let letter = ['K', 'A', 'B', 'N', 'R', 'C', 'P'][self.role.index()];
        match self.side {
            Side::Red => letter,
            Side::Black => letter.to_ascii_lowercase(),
        }
    }

    /// Reads a FEN letter, and also `H` for a horse and `E` for an elephant.
    pub fn from_letter(letter: char) -> Option<Piece> {
        let role = match letter.to_ascii_uppercase() {
            'K' => Role::King,
            'A' => Role::Advisor,
            'B' | 'E' => Role::Elephant,
            'N' | 'H' => Role::Horse,
            'R' => Role::Rook,
            'C' => Role::Cannon,
            'P' => Role::Pawn,
            _ => return None,
        };
        let side = if letter.is_ascii_uppercase() {
            Side::Red
        } else {
            Side::Black
        };
        Some(Piece { side, role })
    }
}
