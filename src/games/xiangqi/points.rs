//! Sets of points, one bit each.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXorAssign, Not};

use super::Point;

/// A set of points. Iterating takes them out in the order of their cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Points(pub(super) u128);

impl Points {
    pub const NONE: Points = Points(0);
    pub const ALL: Points = Points((1 << Point::COUNT) - 1);

    #[inline]
    pub const fn only(point: Point) -> Points {
        Points(1 << point.0)
    }

    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        self.0 >> point.0 & 1 != 0
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn intersects(self, other: Points) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl Iterator for Points {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        if self.is_empty() {
            return None;
        }
        let point = Point(self.0.trailing_zeros() as u8);
        self.0 &= self.0 - 1;
        Some(point)
    }
}

impl BitAnd for Points {
    type Output = Points;

    #[inline]
    fn bitand(self, other: Points) -> Points {
        Points(self.0 & other.0)
    }
}

impl BitOr for Points {
    type Output = Points;

    #[inline]
    fn bitor(self, other: Points) -> Points {
        Points(self.0 | other.0)
    }
}

impl Not for Points {
    type Output = Points;

    #[inline]
    fn not(self) -> Points {
        Points(self.0 ^ Points::ALL.0)
    }
}

impl BitOrAssign for Points {
    #[inline]
    fn bitor_assign(&mut self, other: Points) {
        self.0 |= other.0;
    }
}

impl BitXorAssign for Points {
    #[inline]
    fn bitxor_assign(&mut self, other: Points) {
        self.0 ^= other.0;
    }
}
