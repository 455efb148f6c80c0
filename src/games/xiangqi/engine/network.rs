//! A small network, whose output corrects the weighted count of `evaluation`.
//!
//! Each side has one layer of sums. Its inputs are every piece on its point, as that side sees the
//! board, and the terms that the side earns. The pieces' share is updated move by move.

use std::sync::LazyLock;

use wide::{i16x8, i32x4};

use super::{
    super::{Move, Piece, Point, Position, Side},
    terms::{Counts, WEIGHT_COUNT},
};

pub const WIDTH: usize = 32;
pub const PIECE_INPUTS: usize = 14 * Point::COUNT;
/// One for each input, and then the output's: early and late, each for the mover and for the other side.
pub const ROWS: usize = PIECE_INPUTS + WEIGHT_COUNT + 4;
/// What 1.0 is in a sum.
pub const ONE: i16 = 256;

/// The rows in order, as `cargo bench --bench tune` wrote them.
static NETWORK: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let bytes = include_bytes!("network.bin");
    let mut weights = Vec::from_iter(bytes.as_chunks().0.iter().map(|&it| i16::from_le_bytes(it)));
    // So that the tuner still runs after a term is added. A test checks the size.
    weights.resize(ROWS * WIDTH, 0);
    let vectors = Vec::from_iter(
        weights
            .as_chunks()
            .0
            .iter()
            .map(|&it| i16x8::from_array(it)),
    );
    vectors.as_chunks().0.iter().map(|&row| Row(row)).collect()
});

pub fn piece_input(viewer: Side, piece: Piece, point: Point) -> usize {
    (7 * usize::from(piece.side != viewer) + piece.role.index()) * Point::COUNT
        + point.seen_by(viewer).cell()
}

/// The pieces' share of Red's sums and of Black's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Accumulator([Row; 2]);

/// `wide` uses SSE2 or NEON, or plain integers on other machines, with the same results.
/// A row is aligned to one line of the cache.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
struct Row([i16x8; WIDTH / 8]);

impl Row {
    #[inline(always)]
    fn add(&mut self, row: &Row, times: i16) {
        // Written out, since a loop makes a debug build's search twice as slow.
        let ([a, b, c, d], [e, f, g, h]) = (self.0, row.0);
        self.0 = match times {
            1 => [a + e, b + f, c + g, d + h],
            _ => {
                let times = i16x8::splat(times);
                [a + e * times, b + f * times, c + g * times, d + h * times]
            }
        };
    }

    /// Each sum is clipped to between 0 and 1, squared and weighted.
    #[inline(always)]
    fn output(&self, weights: &Row) -> i32 {
        let mut output = i32x4::ZERO;
        for (sums, &weights) in self.0.iter().zip(&weights.0) {
            let clipped = sums.max(i16x8::ZERO).min(i16x8::splat(ONE - 1));
            // The square can reach the sign bit, which the mask takes off again.
            let squared: i16x8 = (clipped * clipped) >> ONE.ilog2();
            output += (squared & i16x8::splat(ONE - 1)).dot(weights);
        }
        output.reduce_add() / i32::from(ONE)
    }
}

impl Accumulator {
    pub fn new(position: &Position) -> Accumulator {
        let mut accumulator = Accumulator::default();
        for point in position.occupancy().points() {
            accumulator.add(position.piece_at(point), point, 1);
        }
        accumulator
    }

    /// `position` is the one before the move.
    #[inline]
    pub fn after(mut self, position: &Position, mv: Move) -> Accumulator {
        self.add(position.piece_at(mv.to), mv.to, -1);
        self.add(position.piece_at(mv.from), mv.from, -1);
        self.add(position.piece_at(mv.from), mv.to, 1);
        self
    }

    #[inline(always)]
    fn add(&mut self, piece: Option<Piece>, point: Point, times: i16) {
        if let Some(piece) = piece {
            for side in Side::BOTH {
                self.0[side.index()].add(&NETWORK[piece_input(side, piece, point)], times);
            }
        }
    }

    /// An early and a late correction, for the mover.
    #[inline(always)]
    pub fn correction(&self, counts: &[Counts; 2], mover: Side) -> [i32; 2] {
        let (terms, outputs) = NETWORK[PIECE_INPUTS..].split_at(WEIGHT_COUNT);
        let mut correction = [0; 2];
        for (turn, side) in [mover, !mover].into_iter().enumerate() {
            let mut sums = self.0[side.index()];
            for &(index, count) in counts[side.index()].as_slice() {
                sums.add(&terms[usize::from(index)], count);
            }
            correction[0] += sums.output(&outputs[turn]);
            correction[1] += sums.output(&outputs[2 + turn]);
        }
        correction
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(row: &Row) -> Vec<i32> {
        row.0
            .iter()
            .flat_map(|it| it.to_array())
            .map(i32::from)
            .collect()
    }

    #[test]
    fn the_file_fits_the_terms() {
        assert_eq!(include_bytes!("network.bin").len(), 2 * WIDTH * ROWS);
    }

    #[test]
    fn vector_instructions_give_what_plain_integers_do() {
        let output = &NETWORK[ROWS - 1];
        for rows in NETWORK.chunks(60) {
            let (mut sums, mut expected) = (Row::default(), vec![0; WIDTH]);
            for (row, times) in rows.iter().zip([1, -1, 1, 5].into_iter().cycle()) {
                sums.add(row, times);
                expected
                    .iter_mut()
                    .zip(plain(row))
                    .for_each(|(sum, it)| *sum += it * i32::from(times));
                assert_eq!(plain(&sums), expected);
                let squares = expected.iter().map(|sum| sum.clamp(&0, &255).pow(2) / 256);
                let weighted: i32 = squares
                    .zip(plain(output))
                    .map(|(square, it)| square * it)
                    .sum();
                assert_eq!(sums.output(output), weighted / 256);
            }
        }
    }
}
