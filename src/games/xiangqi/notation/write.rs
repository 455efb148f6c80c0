//! Writes a move in the one standard form of each notation.

use std::cmp::Ordering;

use super::{
    relative::{LineUp, file_number},
    scan::NUMERALS,
};
use crate::games::xiangqi::{Move, Piece, Position, Role, Side};

const CHINESE_NAMES: [[char; 7]; 2] = [
    ['帅', '仕', '相', '马', '车', '炮', '兵'],
    ['将', '士', '象', '马', '车', '炮', '卒'],
];
const TRADITIONAL_NAMES: [[char; 7]; 2] = [
    ['帥', '仕', '相', '馬', '車', '炮', '兵'],
    ['將', '士', '象', '馬', '車', '炮', '卒'],
];
const VIETNAMESE_NAMES: [&str; 7] = ["Tg", "S", "T", "M", "X", "P", "B"];
const WIDE_DIGITS: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];
const WXF_NAMES: [char; 7] = ['K', 'A', 'E', 'H', 'R', 'C', 'P'];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notation {
    /// `炮二平五`
    Chinese,
    /// `C2=5`
    Wxf,
    /// `h2e2`
    Iccs,
    /// `馬八進七`
    Traditional,
    /// `P2-5`
    Vietnamese,
}

impl Notation {
    pub const ALL: [Notation; 5] = [
        Notation::Chinese,
        Notation::Wxf,
        Notation::Iccs,
        Notation::Traditional,
        Notation::Vietnamese,
    ];
}

/// Writes a move that is legal in `position`.
pub fn write(position: &Position, mv: Move, notation: Notation) -> String {
    let Some(piece) = position.piece_at(mv.from) else {
        return mv.to_string();
    };
    let parts = || Parts::new(position, piece, mv);
    let chars = match notation {
        Notation::Chinese => parts().chinese(CHINESE_NAMES, '后', '进'),
        Notation::Traditional => parts().chinese(TRADITIONAL_NAMES, '後', '進'),
        Notation::Wxf => parts().wxf(),
        Notation::Vietnamese => return parts().vietnamese(),
        Notation::Iccs => return mv.to_string(),
    };
    let mut text = String::with_capacity(12);
    text.extend(chars);
    text
}

/// What all forms but ICCS are made of.
struct Parts {
    piece: Piece,
    file: u8,
    stack: Stack,
    /// `Greater` is forward.
    direction: Ordering,
    number: u8,
}

/// How the piece is told from like pieces on its file.
enum Stack {
    Alone,
    Front,
    Rear,
    /// One of three or more pawns that share files.
    Pawns {
        in_file: u8,
        height: u8,
        among_all: u8,
        all: u8,
    },
}

impl Parts {
    fn new(position: &Position, piece: Piece, mv: Move) -> Parts {
        let Piece { side, role } = piece;
        let (from, to) = (mv.from.seen_by(side), mv.to.seen_by(side));
        let line_up = LineUp::new(position, role);
        let (in_file, height) = line_up.in_file(mv.from);
        // Of two advisors or elephants on a file, the direction shows which one moves.
        let stack = if height < 2 || matches!(role, Role::Advisor | Role::Elephant) {
            Stack::Alone
        } else {
            match line_up.among_stacked(mv.from) {
                (1, 2) => Stack::Front,
                (_, 2) => Stack::Rear,
                (among_all, all) => Stack::Pawns {
                    in_file,
                    height,
                    among_all,
                    all,
                },
            }
        };
        let number = if from.file() == to.file() {
            from.rank().abs_diff(to.rank()).max(1)
        } else {
            file_number(mv.to, side)
        };
        Parts {
            piece,
            file: file_number(mv.from, side),
            stack,
            direction: to.rank().cmp(&from.rank()),
            number,
        }
    }

    fn chinese(self, names: [[char; 7]; 2], rear: char, forward: char) -> [char; 4] {
        let Piece { side, role } = self.piece;
        let name = names[side.index()][role.index()];
        let digit = |number: u8| match side {
            Side::Red => NUMERALS[usize::from(number - 1)],
            Side::Black => WIDE_DIGITS[usize::from(number - 1)],
        };
        let [first, second] = match self.stack {
            Stack::Alone => [name, digit(self.file)],
            Stack::Front => ['前', name],
            Stack::Rear => [rear, name],
            Stack::Pawns {
                in_file, all: 3, ..
            } => [['前', '中', rear][usize::from(in_file - 1)], name],
            Stack::Pawns { among_all, .. } => [NUMERALS[usize::from(among_all - 1)], name],
        };
        let direction = self.direction([forward, '退', '平']);
        [first, second, direction, digit(self.number)]
    }

    fn wxf(self) -> [char; 4] {
        let name = WXF_NAMES[self.piece.role.index()];
        let digit = |number: u8| char::from(b'0' + number);
        let [first, second] = match self.stack {
            Stack::Alone => [name, digit(self.file)],
            Stack::Front => [name, '+'],
            Stack::Rear => [name, '-'],
            Stack::Pawns { in_file, .. } => [digit(in_file), digit(self.file)],
        };
        let direction = self.direction(['+', '-', '=']);
        [first, second, direction, digit(self.number)]
    }

    fn vietnamese(self) -> String {
        let origin = match self.stack {
            Stack::Alone => self.file.to_string(),
            Stack::Front => "t".into(),
            Stack::Rear => "s".into(),
            Stack::Pawns {
                in_file,
                height,
                all,
                ..
            } => {
                let place = match in_file {
                    1 => 't',
                    _ if in_file == height => 's',
                    _ if height == 3 => 'g',
                    // The usual form, the pawn's place as a digit, could be taken for a file.
                    _ => return String::from_iter(self.wxf()),
                };
                match height == all {
                    true => place.into(),
                    false => format!("{}{place}", self.file),
                }
            }
        };
        let (name, direction) = (
            VIETNAMESE_NAMES[self.piece.role.index()],
            self.direction(['.', '/', '-']),
        );
        format!("{name}{origin}{direction}{}", self.number)
    }

    fn direction(&self, [forward, back, sideways]: [char; 3]) -> char {
        match self.direction {
            Ordering::Greater => forward,
            Ordering::Less => back,
            Ordering::Equal => sideways,
        }
    }
}
