//! Numbers of layouts, which reach 2^2500 and so overflow a plain float.

use std::ops::{AddAssign, Mul};

/// `digits * BASE^exponent`, with the precision of a float. Only zero has `digits` below 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    digits: f64,
    exponent: i32,
}

/// 2^256, so that a product of two counts is far from overflow.
const BASE: f64 = f64::from_bits((1023 + 256) << 52);

impl Count {
    pub const ZERO: Self = Self {
        digits: 0.0,
        exponent: 0,
    };
    pub const ONE: Self = Self {
        digits: 1.0,
        exponent: 0,
    };

    fn new(digits: f64, exponent: i32) -> Self {
        let (digits, exponent) = if digits >= BASE {
            (digits / BASE, exponent + 1)
        } else if digits >= 1.0 {
            (digits, exponent)
        } else if digits == 0.0 {
            (0.0, 0)
        } else {
            (digits * BASE, exponent - 1)
        };
        Self { digits, exponent }
    }

    /// The ways to choose 0, 1, and so on up to `most` of `cells`.
    pub fn binomials(cells: usize, most: usize) -> Vec<Self> {
        let mut ways = vec![Self::ONE];
        for chosen in 0..most.min(cells) {
            ways.push(ways[chosen] * ((cells - chosen) as f64 / (chosen + 1) as f64));
        }
        ways
    }

    pub fn is_zero(self) -> bool {
        self.digits == 0.0
    }

    /// This count divided by another, which is not zero.
    pub fn over(self, whole: Self) -> f64 {
        self.digits / whole.digits * BASE.powi(self.exponent - whole.exponent)
    }
}

impl AddAssign for Count {
    fn add_assign(&mut self, other: Self) {
        *self = match self.exponent - other.exponent {
            0 => Self::new(self.digits + other.digits, self.exponent),
            _ if other.is_zero() => *self,
            _ if self.is_zero() => other,
            1 => Self::new(self.digits + other.digits / BASE, self.exponent),
            -1 => Self::new(self.digits / BASE + other.digits, other.exponent),
            2.. => *self,
            _ => other,
        };
    }
}

impl Mul for Count {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.digits * other.digits, self.exponent + other.exponent)
    }
}

impl Mul<f64> for Count {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.digits * factor, self.exponent)
    }
}
