//! Where each piece can go, looked up in tables by the pieces that stand in its way.

use super::{Piece, Point, Points, Role, Side};

/// Steps in files and ranks, in the order of the bits that `Occupancy` gathers for them.
const STRAIGHT: [(i8, i8); 4] = [(0, 1), (-1, 0), (1, 0), (0, -1)];
const DIAGONAL: [(i8, i8); 4] = [(-1, 1), (-1, -1), (1, 1), (1, -1)];

/// The taken points, kept twice so that both a rank and a file are a run of bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Occupancy {
    by_rank: Points,
    by_file: u128,
}

/// What is seen from a point along its rank and file.
#[derive(Clone, Copy)]
pub struct Sight {
    /// The points up to and including the first piece in each direction: a rook's.
    pub direct: Points,
    /// The points after that piece, up to and including the second: where a cannon captures.
    pub screened: Points,
}

impl Occupancy {
    #[inline]
    pub fn points(self) -> Points {
        self.by_rank
    }

    /// Empties a taken point, or takes an empty one.
    #[inline]
    pub fn toggle(&mut self, point: Point) {
        let place = &PLACES[point.cell()];
        self.by_rank ^= place.by_rank;
        self.by_file ^= place.by_file;
    }

    /// The points that `piece` on `from` would attack if an enemy stood there.
    #[inline]
    pub fn attacks(self, piece: Piece, from: Point) -> Points {
        match piece.role {
            Role::King => king(from),
            Role::Advisor => advisor(from),
            Role::Elephant => self.elephant(from),
            Role::Horse => self.horse(from),
            Role::Rook => self.sight(from).direct,
            Role::Cannon => self.sight(from).screened,
            Role::Pawn => pawn(piece.side, from),
        }
    }

    #[inline(always)]
    pub fn sight(self, from: Point) -> Sight {
        let place = &PLACES[from.cell()];
        let (row, file) = (usize::from(place.row), usize::from(place.file));
        let across = LINES[file][(self.by_rank.0 >> (9 * row)) as usize & 0x1ff];
        let along = LINES[row][(self.by_file >> (10 * file)) as usize & 0x3ff];
        let spread = |kind: usize| {
            let in_rank = u128::from(across[kind] & 0x1ff) << (9 * row);
            Points(in_rank) | ROWS[usize::from(along[kind] & 0x3ff)] & place.whole_file
        };
        Sight {
            direct: spread(0),
            screened: spread(1),
        }
    }

    #[inline]
    pub fn horse(self, from: Point) -> Points {
        let near = self.around(from);
        let legs = near >> 1 & 1 | near >> 8 & 2 | near >> 9 & 4 | near >> 16 & 8;
        HORSE[from.cell()][legs]
    }

    /// The points from which a horse attacks `target`.
    #[inline]
    pub fn horse_origins(self, target: Point) -> Points {
        HORSE_ORIGINS[target.cell()][self.corners(target)]
    }

    #[inline]
    pub fn elephant(self, from: Point) -> Points {
        ELEPHANT[from.cell()][self.corners(from)]
    }

    /// The cells from ten before `point` onwards. The tables ignore those that wrap round an edge.
    #[inline]
    fn around(self, point: Point) -> usize {
        (self.by_rank.0 << 10 >> point.0) as usize
    }

    #[inline]
    fn corners(self, point: Point) -> usize {
        let near = self.around(point);
        near & 5 | near >> 17 & 10
    }
}

#[inline]
pub fn king(from: Point) -> Points {
    PLACES[from.cell()].king
}

#[inline]
pub fn advisor(from: Point) -> Points {
    PLACES[from.cell()].advisor
}

#[inline]
pub fn pawn(side: Side, from: Point) -> Points {
    PLACES[from.cell()].pawn[side.index()]
}

/// The points from which a pawn of `side` attacks `target`.
#[inline]
pub fn pawn_origins(side: Side, target: Point) -> Points {
    PLACES[target.cell()].pawn_origins[side.index()]
}

/// The four diagonal neighbours: the legs of the horses that attack `point`.
#[inline]
pub fn corners(point: Point) -> Points {
    PLACES[point.cell()].corners
}

/// A side's half of the board.
#[inline]
pub const fn bank(side: Side) -> Points {
    match side {
        Side::Red => const { whole_rows(0b11111 << 5) },
        Side::Black => const { whole_rows(0b11111) },
    }
}

#[inline]
pub const fn palace(side: Side) -> Points {
    Points(PALACES & bank(side).0)
}

/// The four files on either side of the centre.
pub const WINGS: [Points; 2] = [Points(FILE_A * 0b1111), Points(FILE_A * 0b1_1110_0000)];

/// The whole file and the whole rank of a point.
#[inline]
pub fn lines(point: Point) -> [Points; 2] {
    let place = &PLACES[point.cell()];
    [place.whole_file, place.whole_rank]
}

/// The points strictly between two points of one file or rank. Otherwise none.
#[inline]
pub fn between(a: Point, b: Point) -> Points {
    let span = Points((1 << a.max(b).0) - 1) & Points(u128::MAX << 1 << a.min(b).0);
    match lines(a) {
        [line, _] | [_, line] if line.contains(b) => line & span,
        _ => Points::NONE,
    }
}

/// All that follows from a point alone.
#[derive(Clone, Copy)]
struct Place {
    row: u8,
    file: u8,
    by_rank: Points,
    by_file: u128,
    whole_file: Points,
    whole_rank: Points,
    corners: Points,
    king: Points,
    advisor: Points,
    pawn: [Points; 2],
    pawn_origins: [Points; 2],
}

/// `array::from_fn` for constants.
macro_rules! table {
    ($index:ident in ..$len:expr => $value:expr) => {{
        let mut $index = 0;
        let mut table = [$value; $len];
        while $index < $len {
            table[$index] = $value;
            $index += 1;
        }
        table
    }};
}

static PLACES: [Place; 90] = table!(cell in ..90 => place(Point(cell as u8)));

/// By a place in a line and the line's taken places: the direct and the screened sight.
static LINES: [[[u16; 2]; 1024]; 10] =
    table!(from in ..10 => table!(taken in ..1024 => line_sight(from, taken)));

/// By a set of rows: all their points.
static ROWS: [Points; 1024] = table!(rows in ..1024 => whole_rows(rows));

type Leaps = [[Points; 16]; 90];

static HORSE: Leaps =
    table!(cell in ..90 => table!(legs in ..16 => horse_leaps(Point(cell as u8), legs)));
static HORSE_ORIGINS: Leaps =
    table!(cell in ..90 => table!(legs in ..16 => horse_origins(Point(cell as u8), legs)));
static ELEPHANT: Leaps =
    table!(cell in ..90 => table!(eyes in ..16 => elephant_leaps(Point(cell as u8), eyes)));

const PALACES: u128 = whole_rows(0b11_1000_0111).0 & (FILE_A * 0b11_1000);
const FILE_A: u128 = Points::ALL.0 / 0x1ff;

const fn place(point: Point) -> Place {
    let (row, file) = (9 - point.rank(), point.file());
    Place {
        row,
        file,
        by_rank: Points::only(point),
        by_file: 1 << (10 * file + row),
        whole_file: Points(FILE_A << file),
        whole_rank: whole_rows(1 << row),
        corners: Points(neighbours(point, DIAGONAL)),
        king: Points(neighbours(point, STRAIGHT) & PALACES),
        advisor: Points(neighbours(point, DIAGONAL) & PALACES),
        pawn: [
            pawn_steps(point, Side::Red, 1),
            pawn_steps(point, Side::Black, -1),
        ],
        pawn_origins: [
            pawn_steps(point, Side::Red, -1),
            pawn_steps(point, Side::Black, 1),
        ],
    }
}

const fn step(point: Point, files: i8, ranks: i8) -> u128 {
    match point.offset(files, ranks) {
        Some(to) => Points::only(to).0,
        None => 0,
    }
}

const fn neighbours(point: Point, [a, b, c, d]: [(i8, i8); 4]) -> u128 {
    step(point, a.0, a.1) | step(point, b.0, b.1) | step(point, c.0, c.1) | step(point, d.0, d.1)
}

const fn pawn_steps(point: Point, side: Side, ranks: i8) -> Points {
    let sideways = if point.is_across_river(side) {
        step(point, -1, 0) | step(point, 1, 0)
    } else {
        0
    };
    Points(step(point, 0, ranks) | sideways)
}

const fn whole_rows(mut rows: usize) -> Points {
    let mut points = 0;
    while rows != 0 {
        points |= 0x1ff << (9 * rows.trailing_zeros());
        rows &= rows - 1;
    }
    Points(points)
}

const fn line_sight(from: usize, taken: usize) -> [u16; 2] {
    let mut sight = [0; 2];
    let mut direction = -1;
    while direction <= 1 {
        let (mut at, mut passed) = (from.wrapping_add_signed(direction), 0);
        while at < 10 && passed < 2 {
            sight[passed] |= 1 << at;
            passed += taken >> at & 1;
            at = at.wrapping_add_signed(direction);
        }
        direction += 2;
    }
    sight
}

/// The union of the four sets whose bit in `blocked` is clear.
const fn unblocked(sets: [u128; 4], blocked: usize) -> Points {
    let [a, b, c, d] = table!(i in ..4 => if blocked >> i & 1 == 0 { sets[i] } else { 0 });
    Points(a | b | c | d)
}

const fn horse_leaps(from: Point, legs: usize) -> Points {
    let leaps = table!(i in ..4 => {
        let (x, y) = STRAIGHT[i];
        step(from, 2 * x + y, 2 * y + x) | step(from, 2 * x - y, 2 * y - x)
    });
    unblocked(leaps, legs)
}

const fn horse_origins(target: Point, legs: usize) -> Points {
    let origins = table!(i in ..4 => {
        let (x, y) = DIAGONAL[i];
        step(target, 2 * x, y) | step(target, x, 2 * y)
    });
    unblocked(origins, legs)
}

const fn elephant_leaps(from: Point, eyes: usize) -> Points {
    let bank = bank(if from.rank() < 5 {
        Side::Red
    } else {
        Side::Black
    })
    .0;
    unblocked(
        table!(i in ..4 => step(from, 2 * DIAGONAL[i].0, 2 * DIAGONAL[i].1) & bank),
        eyes,
    )
}
