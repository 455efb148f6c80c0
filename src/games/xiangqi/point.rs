//! Points of the board and moves between them, written in ICCS.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::Side;

/// Text that is not a point such as `h2`, or a move such as `h2e2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not ICCS")]
pub struct NotIccs;

/// One of the 90 crossings, numbered row by row from a9 to i0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Point(pub(super) u8);

impl Point {
    pub const COUNT: usize = 90;

    pub const fn new(cell: usize) -> Option<Point> {
        if cell < Point::COUNT {
            Some(Point(cell as u8))
        } else {
            None
        }
    }

    /// Files count 0-8 from Red's left, and ranks 0-9 from Red's back rank.
    pub const fn at(file: u8, rank: u8) -> Option<Point> {
        if file < 9 && rank < 10 {
            Some(Point((9 - rank) * 9 + file))
        } else {
            None
        }
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Point> + Clone {
        (0..Point::COUNT as u8).map(Point)
    }

    pub const fn cell(self) -> usize {
        self.0 as usize
    }

    pub const fn file(self) -> u8 {
        self.0 % 9
    }

    pub const fn rank(self) -> u8 {
        9 - self.0 / 9
    }

    /// The point so many files and ranks away, if it is on the board.
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Point> {
        Point::at(
            self.file().wrapping_add_signed(files),
            self.rank().wrapping_add_signed(ranks),
        )
    }

    /// The point that is to Red what this one is to `side`.
    pub const fn seen_by(self, side: Side) -> Point {
        match side {
            Side::Red => self,
            Side::Black => Point(89 - self.0),
        }
    }

    /// The point on the other wing.
    pub const fn mirrored(self) -> Point {
        Point(self.0 + 8 - 2 * self.file())
    }

    /// Whether a piece of `side` has crossed the river when it stands here.
    pub const fn is_across_river(self, side: Side) -> bool {
        self.seen_by(side).0 < 45
    }

    pub const fn is_in_palace(self, side: Side) -> bool {
        self.seen_by(side).rank() <= 2 && matches!(self.file(), 3..=5)
    }

    fn from_ascii(file: u8, rank: u8) -> Result<Point, NotIccs> {
        let file = file.to_ascii_lowercase().wrapping_sub(b'a');
        Point::at(file, rank.wrapping_sub(b'0')).ok_or(NotIccs)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank())
    }
}

impl FromStr for Point {
    type Err = NotIccs;

    fn from_str(text: &str) -> Result<Point, NotIccs> {
        match *text.as_bytes() {
            [file, rank] => Point::from_ascii(file, rank),
            _ => Err(NotIccs),
        }
    }
}

/// A move, legal or not.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Move {
    pub from: Point,
    pub to: Point,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)
    }
}

impl FromStr for Move {
    type Err = NotIccs;

    /// Reads `h2e2`, `H2E2` and `H2-E2`.
    fn from_str(text: &str) -> Result<Move, NotIccs> {
        match *text.as_bytes() {
            [a, b, c, d] | [a, b, b'-', c, d] => Ok(Move {
                from: Point::from_ascii(a, b)?,
                to: Point::from_ascii(c, d)?,
            }),
            _ => Err(NotIccs),
        }
    }
}

/// Stores and debugs a type as its ICCS text.
macro_rules! as_iccs {
    ($type:ty) => {
        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        impl From<$type> for String {
            fn from(value: $type) -> String {
                value.to_string()
            }
        }

        impl TryFrom<String> for $type {
            type Error = NotIccs;

            fn try_from(text: String) -> Result<Self, NotIccs> {
                text.parse()
            }
        }
    };
}

as_iccs!(Point);
as_iccs!(Move);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_run_from_a9_to_i0() {
        assert_eq!("a9".parse::<Point>().map(Point::cell), Ok(0));
        assert_eq!("i0".parse::<Point>().map(Point::cell), Ok(89));
        assert!(Point::all().all(|point| point.to_string().parse() == Ok(point)));
    }

    #[test]
    fn moves_are_read_in_every_iccs_form_and_stored_in_one() {
        for text in ["h2e2", "H2E2", "H2-E2"] {
            let mv: Move = text.parse().unwrap();
            assert_eq!(serde_json::to_string(&mv).unwrap(), "\"h2e2\"");
        }
        for text in ["", "h2", "j2e2", "h2e10", "炮2", "h2+e2"] {
            assert_eq!(text.parse::<Move>(), Err(NotIccs));
        }
    }
}
