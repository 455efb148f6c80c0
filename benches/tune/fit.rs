//! Logistic regression: the weights with which the evaluation best foretells how games went on.

use multiversion::multiversion;
use qipan::games::xiangqi::{
    Side,
    engine::tuning::{Counts, GRADUAL, MATERIAL, TERMS, WEIGHT_COUNT},
};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

use crate::{
    games::sign,
    samples::{Sample, Samples},
};

const BATCH: usize = 2048;

#[derive(clap::Args)]
#[group(id = "weights")]
pub struct Settings {
    /// Over all positions, for the weights.
    #[arg(long, default_value_t = 4)]
    passes: usize,
    /// How strongly weights other than material are pulled toward zero.
    #[arg(long, default_value_t = 0.2)]
    shrink: f32,
    /// How strongly weights for much the same thing are pulled toward each other.
    #[arg(long, default_value_t = 0.6)]
    smooth: f32,
}

/// An early and a late weight for each entry.
pub type Weights = Vec<[f32; 2]>;

/// Each weight that applies, with how many times for Red.
#[inline(always)]
fn for_red(counts: &[Counts; 2]) -> impl Iterator<Item = (usize, f32)> {
    Side::BOTH.into_iter().flat_map(|side| {
        let counts = counts[side.index()].as_slice().iter();
        counts.map(move |&(index, count)| {
            (usize::from(index), (sign(side) * i32::from(count)) as f32)
        })
    })
}

/// For Red.
#[inline(always)]
pub fn score(weights: &Weights, counts: &[Counts; 2], [early, late]: [f32; 2]) -> f32 {
    for_red(counts)
        .map(|(index, count)| count * (early * weights[index][0] + late * weights[index][1]))
        .sum()
}

/// Descends by Adam from textbook piece values, with a step that shrinks to nothing. The weights are whole numbers.
pub fn fit(samples: &mut Samples, settings: &Settings) -> Weights {
    let training = &mut samples.training;
    let mut weights = vec![[0.0; 2]; WEIGHT_COUNT];
    let material = MATERIAL.start..MATERIAL.start + MATERIAL.columns;
    weights[material]
        .copy_from_slice(&[0.0, 200.0, 200.0, 450.0, 1000.0, 450.0, 100.0].map(|worth| [worth; 2]));

    let (alike, batch_share) = (alike(), BATCH as f32 / training.len() as f32);
    let (mut means, mut squares) = (
        vec![[0.0f32; 2]; WEIGHT_COUNT],
        vec![[1.0f32; 2]; WEIGHT_COUNT],
    );
    let mut rng = StdRng::seed_from_u64(0);
    for pass in 0..settings.passes {
        let step = 2.0 * (1.0 - pass as f32 / settings.passes as f32).powi(2);
        training.shuffle(&mut rng);
        for batch in training.chunks(BATCH) {
            let mut slopes = slopes(batch, &weights);
            add_pulls(
                &mut slopes,
                &weights,
                &alike,
                [settings.shrink, settings.smooth].map(|pull| pull * batch_share),
            );
            for (index, slopes) in slopes.into_iter().enumerate() {
                for (i, slope) in slopes.into_iter().enumerate() {
                    let (mean, square) = (&mut means[index][i], &mut squares[index][i]);
                    *mean += 0.1 * (slope - *mean);
                    *square += 0.01 * (slope * slope - *square);
                    weights[index][i] -= step * *mean / (square.sqrt() + 1e-3);
                }
            }
        }
    }
    let weights = Vec::from_iter(weights.into_iter().map(|pair| pair.map(f32::round)));
    samples.report("weights", |it| score(&weights, &it.counts(), it.blend()));
    weights
}

/// How the cross-entropy of the batch changes with each weight.
#[multiversion(targets("x86_64+avx2+bmi1+popcnt"))]
fn slopes(batch: &[Sample], weights: &Weights) -> Weights {
    let mut slopes = vec![[0.0; 2]; WEIGHT_COUNT];
    for sample in batch {
        let (counts, blend) = (sample.counts(), sample.blend());
        let (miss, chances) = sample.miss(score(weights, &counts, blend));
        for_red(&counts).for_each(|(index, count)| {
            slopes[index] = [0, 1].map(|i| slopes[index][i] + blend[i] * miss * chances * count);
        });
    }
    slopes
}

/// The pairs of entries that differ by one step: one more move, or one point further.
fn alike() -> Vec<[usize; 2]> {
    let mut pairs = Vec::new();
    for &(term, rows_per_piece) in GRADUAL {
        for (row, column) in
            (0..term.rows).flat_map(|row| (0..term.columns).map(move |column| (row, column)))
        {
            pairs.push([term.at(row, column), term.at(row, column + 1)]);
            if (row + 1) % rows_per_piece != 0 {
                pairs.push([term.at(row, column), term.at(row + 1, column)]);
            }
        }
    }
    pairs
}

/// Keeps a weight for a rare case from being fitted to the luck of a few games.
fn add_pulls(
    slopes: &mut Weights,
    weights: &Weights,
    alike: &[[usize; 2]],
    [shrink, smooth]: [f32; 2],
) {
    for i in 0..2 {
        for index in MATERIAL.start + MATERIAL.columns..WEIGHT_COUNT {
            let weight = weights[index];
            slopes[index][i] += shrink * weight[i] + smooth * (weight[i] - weight[1 - i]);
        }
        for &[a, b] in alike {
            let pull = smooth * (weights[a][i] - weights[b][i]);
            slopes[a][i] += pull;
            slopes[b][i] -= pull;
        }
    }
}

/// The text of `weights.rs`.
pub fn source(weights: &Weights) -> String {
    let mut text = String::from(
        "//! Written by `cargo bench --bench tune`, from the engine's own games. Do not edit.\n\n\
         /// An early and a late weight for each entry of each term.\n\
         #[rustfmt::skip]\n\
         pub static WEIGHTS: [[i16; 2]; super::terms::WEIGHT_COUNT] = [\n",
    );
    for term in TERMS {
        text += &format!("    // {}\n", term.name);
        for row in weights[term.start..][..term.rows * term.columns].chunks(term.columns) {
            let cells: Vec<String> = row
                .iter()
                .map(|pair| format!("{:?},", pair.map(|weight| weight as i16)))
                .collect();
            text += &format!("    {}\n", cells.join(" "));
        }
    }
    text + "];\n"
}
