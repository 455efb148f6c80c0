//! Logistic regression: the weights with which the evaluation best foretells how games went on.

use qipan::games::xiangqi::{
    Position, Side,
    engine::tuning::{self, FULL_CHANCES, FULL_PHASE, GRADUAL, MATERIAL, TERMS, WEIGHT_COUNT},
};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

use crate::games::{Game, sign};

/// The lead at which a side expects 73% of the points. It sets the scale of all scores.
const SCALE: f32 = 300.0;
const BATCH: usize = 2048;
/// One game in this many is kept out of the fit, to show that it does not learn by rote.
const HELD_OUT: usize = 20;

#[derive(clap::Args)]
pub struct Settings {
    #[arg(long, default_value_t = 15)]
    passes: usize,
    /// A position's target is this share of the next one's target, and the rest its own score.
    #[arg(long, default_value_t = 0.92)]
    hindsight: f32,
    /// How strongly weights other than material are pulled toward zero.
    #[arg(long, default_value_t = 0.2)]
    shrink: f32,
    /// How strongly weights for much the same thing are pulled toward each other.
    #[arg(long, default_value_t = 0.6)]
    smooth: f32,
}

/// An early and a late weight for each entry.
type Weights = Vec<[f32; 2]>;

struct Sample {
    /// The index of each weight that applies, and how many more times for Red than for Black.
    counts: Box<[(u16, i8)]>,
    /// The shares of the early and the late weights.
    blend: [f32; 2],
    /// What is left of Red's lead and of Black's in a drawish ending.
    chances: [f32; 2],
    target: f32,
}

impl Sample {
    fn new(position: &Position, target: f32) -> Sample {
        let mut counts = [0; WEIGHT_COUNT];
        tuning::count_terms(position, &mut |side, index, count| {
            counts[index] += (sign(side) * count) as i8
        });
        let early = tuning::phase(position) as f32 / FULL_PHASE as f32;
        Sample {
            counts: (0..).zip(counts).filter(|&(_, count)| count != 0).collect(),
            blend: [early, 1.0 - early],
            chances: Side::BOTH
                .map(|side| tuning::winning_chances(position, side) as f32 / FULL_CHANCES as f32),
            target,
        }
    }

    /// How far the forecast misses, and the factor that the ending put on the score.
    fn miss(&self, weights: &Weights) -> (f32, f32) {
        let mut sums = [0.0; 2];
        for &(index, count) in &self.counts {
            let weight = weights[usize::from(index)];
            sums = [0, 1].map(|i| sums[i] + weight[i] * f32::from(count));
        }
        let score = sums[0] * self.blend[0] + sums[1] * self.blend[1];
        let chances = self.chances[usize::from(score < 0.0)];
        (expectation(score * chances) - self.target, chances)
    }
}

fn expectation(score: f32) -> f32 {
    1.0 / (1.0 + (-score / SCALE).exp())
}

/// The calm positions of a game: the evaluation is not meant for a check or a pending capture.
fn samples(game: &Game, hindsight: f32) -> Vec<Sample> {
    let mut targets = vec![game.result; game.moves.len() + 1];
    for (ply, &(_, score)) in game.moves.iter().enumerate().rev() {
        targets[ply] = hindsight * targets[ply + 1] + (1.0 - hindsight) * expectation(score as f32);
    }
    let mut position = game.start.clone();
    let mut samples = Vec::new();
    for (&(mv, _), target) in game.moves.iter().zip(targets) {
        if !position.in_check() && position.piece_at(mv.to).is_none() {
            samples.push(Sample::new(&position, target));
        }
        position.play_unchecked(mv);
    }
    samples
}

/// Descends by Adam from textbook piece values, with a step that shrinks to nothing.
pub fn fit(games: &[Game], settings: &Settings) -> Weights {
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for (number, game) in games.iter().enumerate() {
        let set = if number % HELD_OUT == 0 {
            &mut held_out
        } else {
            &mut training
        };
        set.extend(samples(game, settings.hindsight));
    }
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
    for (name, set) in [("fitted", training), ("held out", held_out)] {
        let error: f64 = set
            .iter()
            .map(|sample| f64::from(sample.miss(&weights).0.powi(2)))
            .sum();
        println!(
            "{name}: {} positions, mean squared error {:.6}",
            set.len(),
            error / set.len() as f64
        );
    }
    weights
}

/// How the cross-entropy of the batch changes with each weight.
fn slopes(batch: &[Sample], weights: &Weights) -> Weights {
    let mut slopes = vec![[0.0; 2]; WEIGHT_COUNT];
    for sample in batch {
        let (miss, chances) = sample.miss(weights);
        let shares = sample.blend.map(|share| share * miss * chances);
        for &(index, count) in &sample.counts {
            let slope = &mut slopes[usize::from(index)];
            *slope = [0, 1].map(|i| slope[i] + shares[i] * f32::from(count));
        }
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
        "//! Written by `cargo bench --bench tune -- fit`, from the engine's own games. Do not edit.\n\n\
         /// An early and a late weight for each entry of each term.\n\
         #[rustfmt::skip]\n\
         pub static WEIGHTS: [[i16; 2]; super::terms::WEIGHT_COUNT] = [\n",
    );
    for term in TERMS {
        text += &format!("    // {}\n", term.name);
        for row in weights[term.start..][..term.rows * term.columns].chunks(term.columns) {
            let cells: Vec<String> = row
                .iter()
                .map(|pair| format!("{:?},", pair.map(|weight| weight.round() as i16)))
                .collect();
            text += &format!("    {}\n", cells.join(" "));
        }
    }
    text + "];\n"
}
