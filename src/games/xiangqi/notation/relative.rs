//! Chinese, WXF and Vietnamese moves, which describe a piece and its way from the mover's side of the board.

use arrayvec::ArrayVec;

use crate::games::xiangqi::{Move, Point, Position, Role, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relative {
    pub role: Role,
    pub place: Option<Place>,
    /// 1-9 from the mover's right.
    pub file: Option<u8>,
    pub direction: Direction,
    /// The target file, or the steps of a straight move forward or back.
    pub number: u8,
}

/// Which of the like pieces on one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Front,
    Middle,
    Rear,
    /// From 1: within the file if one is named, or else among all stacked pawns.
    Number(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Back,
    Sideways,
}

impl Relative {
    /// The moves that fit, legal or not, the front piece's first.
    pub fn candidates(self, position: &Position) -> Vec<Move> {
        let side = position.turn();
        let line_up = LineUp::new(position, self.role);
        let fits = |from: &&Point| {
            self.file
                .is_none_or(|file| file == file_number(**from, side))
                && self.is_in_place(&line_up, **from)
        };
        let to_move = |&from: &Point| {
            Some(Move {
                from,
                to: self.target(from, side)?,
            })
        };
        line_up.0.iter().filter(fits).filter_map(to_move).collect()
    }

    /// In Vietnamese, `T` for the elephant is also used for the general and the pawn.
    pub fn is_sideways_elephant(self) -> bool {
        (self.role, self.direction) == (Role::Elephant, Direction::Sideways)
    }

    fn is_in_place(self, line_up: &LineUp, point: Point) -> bool {
        let (number, height) = line_up.in_file(point);
        match self.place {
            None => true,
            Some(_) if height == 1 => false,
            Some(Place::Front) => number == 1,
            Some(Place::Middle) => number > 1 && number < height,
            Some(Place::Rear) => number == height,
            Some(Place::Number(wanted)) if self.file.is_some() => number == wanted,
            Some(Place::Number(wanted)) => line_up.among_stacked(point).0 == wanted,
        }
    }

    fn target(self, from: Point, side: Side) -> Option<Point> {
        let from = from.seen_by(side);
        let named_file = 9 - self.number;
        let (file, steps) = match self.role {
            Role::Horse if named_file.abs_diff(from.file()) == 1 => (named_file, 2),
            Role::Elephant => (named_file, 2),
            Role::Horse | Role::Advisor => (named_file, 1),
            _ => (from.file(), self.number),
        };
        let to = match self.direction {
            Direction::Forward => Point::at(file, from.rank() + steps),
            Direction::Back => Point::at(file, from.rank().checked_sub(steps)?),
            Direction::Sideways => Point::at(named_file, from.rank()),
        };
        to.map(|to| to.seen_by(side))
    }
}

/// Each side numbers the files from its own right.
pub fn file_number(point: Point, side: Side) -> u8 {
    9 - point.seen_by(side).file()
}

/// The mover's pieces of one kind: file by file from the right, and each file from the front.
pub struct LineUp(ArrayVec<Point, 5>);

impl LineUp {
    pub fn new(position: &Position, role: Role) -> LineUp {
        let side = position.turn();
        let mut points: ArrayVec<Point, 5> = position.pieces(side, role).collect();
        points.sort_unstable_by_key(|&point| (file_number(point, side), point.seen_by(side)));
        LineUp(points)
    }

    /// The piece's number on its file, and how many stand there.
    pub fn in_file(&self, point: Point) -> (u8, u8) {
        self.number_among(point, |other| other.file() == point.file())
    }

    /// The piece's number among all that share a file with another, and how many those are.
    pub fn among_stacked(&self, point: Point) -> (u8, u8) {
        self.number_among(point, |other| self.in_file(other).1 > 1)
    }

    fn number_among(&self, point: Point, is_counted: impl Fn(Point) -> bool) -> (u8, u8) {
        let (mut number, mut count) = (0, 0);
        for &other in self.0.iter().filter(|&&other| is_counted(other)) {
            count += 1;
            if other == point {
                number = count;
            }
        }
        (number, count)
    }
}
