//! Trains the network to foretell what the weights miss, by AdamW.

use multiversion::multiversion;
use qipan::games::xiangqi::{
    Side,
    engine::tuning::{ONE, PIECE_INPUTS, ROWS, WIDTH, piece_input},
};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};

use crate::{
    fit::{self, Weights},
    games::sign,
    samples::{SCALE, Sample, Samples},
};

const BATCH: usize = 2048;
/// The first of the output's four rows.
const OUTPUTS: usize = ROWS - 4;
/// It keeps the sums of real positions far within 16 bits.
const GREATEST_WEIGHT: f32 = 2.0;

#[derive(clap::Args)]
#[group(id = "network")]
pub struct Settings {
    /// Over all positions, for the network.
    #[arg(long, default_value_t = 6)]
    epochs: usize,
    /// The first step, which shrinks to nothing.
    #[arg(long, default_value_t = 0.002)]
    step: f32,
    /// How strongly all its weights are pulled toward zero.
    #[arg(long, default_value_t = 0.1)]
    decay: f32,
}

type Row = [f32; WIDTH];

/// One position's way through the network. Each pair is for the mover and for the other side.
struct Pass {
    /// Each by its row, with how many times.
    inputs: [Vec<(usize, f32)>; 2],
    /// Clipped to between 0 and 1.
    sums: [Row; 2],
    blend: [f32; 2],
}

impl Pass {
    fn new() -> Pass {
        Pass {
            inputs: Default::default(),
            sums: [[0.0; WIDTH]; 2],
            blend: [0.0; 2],
        }
    }

    /// Red's score, from the weights and the network together.
    #[inline(always)]
    fn forward(
        &mut self,
        network: &[Row],
        weights: &Weights,
        sample: &Sample,
        is_mirrored: bool,
    ) -> f32 {
        let (position, counts, mut correction) = (&sample.position, sample.counts(), 0.0);
        let mover = position.turn();
        self.blend = sample.blend();
        for (turn, side) in [mover, !mover].into_iter().enumerate() {
            let inputs = &mut self.inputs[turn];
            inputs.clear();
            for point in position.side(Side::Red) | position.side(Side::Black) {
                let seen_at = if is_mirrored { point.mirrored() } else { point };
                inputs.extend(
                    position
                        .piece_at(point)
                        .map(|piece| (piece_input(side, piece, seen_at), 1.0)),
                );
            }
            inputs.extend(
                counts[side.index()]
                    .as_slice()
                    .iter()
                    .map(|&(index, count)| (PIECE_INPUTS + usize::from(index), f32::from(count))),
            );
            let mut sums = [0.0; WIDTH];
            inputs
                .iter()
                .for_each(|&(row, times)| add(&mut sums, &network[row], times));
            self.sums[turn] = sums.map(|sum| sum.clamp(0.0, 1.0));
            let output = self.output(network, turn);
            correction += self.sums[turn]
                .iter()
                .zip(output)
                .map(|(sum, weight)| sum * sum * weight)
                .sum::<f32>();
        }
        fit::score(weights, &counts, self.blend) + sign(mover) as f32 * SCALE * correction
    }

    #[inline(always)]
    fn output(&self, network: &[Row], turn: usize) -> Row {
        let mut blended = [0.0; WIDTH];
        add(&mut blended, &network[OUTPUTS + turn], self.blend[0]);
        add(&mut blended, &network[OUTPUTS + 2 + turn], self.blend[1]);
        blended
    }

    /// `miss` is how the loss changes with the mover's correction.
    #[inline(always)]
    fn backward(&self, network: &[Row], slopes: &mut [Row], miss: f32) {
        for (turn, sums) in self.sums.iter().enumerate() {
            let (squares, output) = (sums.map(|sum| sum * sum), self.output(network, turn));
            add(&mut slopes[OUTPUTS + turn], &squares, miss * self.blend[0]);
            add(
                &mut slopes[OUTPUTS + 2 + turn],
                &squares,
                miss * self.blend[1],
            );
            let by_sum: Row = std::array::from_fn(|i| {
                if sums[i] < 1.0 {
                    2.0 * sums[i] * output[i] * miss
                } else {
                    0.0
                }
            });
            self.inputs[turn]
                .iter()
                .for_each(|&(row, times)| add(&mut slopes[row], &by_sum, times));
        }
    }
}

#[inline(always)]
fn add(sums: &mut Row, row: &Row, times: f32) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += weight * times;
    }
}

/// How the cross-entropy of the batch changes with each weight. Half of it is seen in a mirror.
#[multiversion(targets("x86_64+avx2+bmi1+popcnt"))]
fn slopes(network: &[Row], weights: &Weights, batch: &[Sample]) -> Vec<Row> {
    let (mut slopes, mut pass) = (vec![[0.0; WIDTH]; ROWS], Pass::new());
    for (number, sample) in batch.iter().enumerate() {
        let (miss, chances) = sample.miss(pass.forward(network, weights, sample, number % 2 == 1));
        pass.backward(
            network,
            &mut slopes,
            miss * chances * sign(sample.position.turn()) as f32,
        );
    }
    slopes
}

/// Gives the bytes of `network.bin`.
pub fn train(samples: &mut Samples, weights: &Weights, settings: &Settings) -> Vec<u8> {
    let mut rng = StdRng::seed_from_u64(0);
    let mut network =
        Vec::from_iter((0..ROWS).map(|_| std::array::from_fn(|_| rng.random_range(-0.03..0.035))));
    let (mut means, mut squares) = (vec![0.0f32; ROWS * WIDTH], vec![1.0f32; ROWS * WIDTH]);
    let (batches, mut done) = (settings.epochs * samples.training.len().div_ceil(BATCH), 0);
    for _ in 0..settings.epochs {
        samples.training.shuffle(&mut rng);
        for batch in samples.training.chunks(BATCH) {
            let step = settings.step * (1.0 - done as f32 / batches as f32);
            let slopes = slopes(&network, weights, batch);
            let moments = means.iter_mut().zip(&mut squares);
            for ((weight, slope), (mean, square)) in network
                .as_flattened_mut()
                .iter_mut()
                .zip(slopes.as_flattened())
                .zip(moments)
            {
                // The small term keeps unused rows from decaying into numbers that are slow to work with.
                *mean += 0.1 * (slope + 1e-9 - *mean);
                *square += 0.002 * (slope * slope + 1e-9 - *square);
                *weight -= step * (*mean / (square.sqrt() + 1e-3) + settings.decay * *weight);
                *weight = weight.clamp(-GREATEST_WEIGHT, GREATEST_WEIGHT);
            }
            done += 1;
        }
    }
    let unit = |row| if row < OUTPUTS { f32::from(ONE) } else { SCALE };
    let whole = Vec::from_iter(
        (0..)
            .zip(network)
            .map(|(row, it): (_, Row)| it.map(|weight| (weight * unit(row)).round() as i16)),
    );
    let rounded = Vec::from_iter(
        (0..)
            .zip(&whole)
            .map(|(row, it)| it.map(|weight| f32::from(weight) / unit(row))),
    );
    samples.report("network", |it| {
        Pass::new().forward(&rounded, weights, it, false)
    });
    whole
        .as_flattened()
        .iter()
        .flat_map(|it| it.to_le_bytes())
        .collect()
}
