//! The positions to learn from, each with what the evaluation should foretell for it.

use qipan::games::xiangqi::{
    Position, Side,
    engine::tuning::{self, Counts, FULL_CHANCES, FULL_PHASE},
};

use crate::games::Game;

/// The lead at which a side expects 73% of the points. It sets the scale of all scores.
pub const SCALE: f32 = 300.0;
/// One game in this many is kept out of the fit, to show that it does not learn by rote.
const HELD_OUT: usize = 20;
/// It is fixed, so that the errors of any two settings can be compared.
const HELD_OUT_HINDSIGHT: f32 = 0.92;

pub struct Sample {
    pub position: Position,
    /// Red's share of the points.
    pub target: f32,
}

pub struct Samples {
    pub training: Vec<Sample>,
    pub held_out: Vec<Sample>,
}

pub fn expectation(score: f32) -> f32 {
    1.0 / (1.0 + (-score / SCALE).exp())
}

impl Sample {
    #[inline(always)]
    pub fn counts(&self) -> [Counts; 2] {
        let mut counts = [Counts::NONE; 2];
        tuning::count_terms(&self.position, &mut counts);
        counts
    }

    /// The shares of the early and the late weights.
    pub fn blend(&self) -> [f32; 2] {
        let early = tuning::phase(&self.position) as f32 / FULL_PHASE as f32;
        [early, 1.0 - early]
    }

    /// How far that score for Red misses the target, and the factor that the ending put on it.
    pub fn miss(&self, score: f32) -> (f32, f32) {
        let leader = if score < 0.0 { Side::Black } else { Side::Red };
        let chances = tuning::winning_chances(&self.position, leader) as f32 / FULL_CHANCES as f32;
        (expectation(score * chances) - self.target, chances)
    }
}

impl Samples {
    /// A position's target is the share `hindsight` of the next one's target, and the rest its own score.
    pub fn of(games: &[Game], hindsight: f32) -> Samples {
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        for (number, game) in games.iter().enumerate() {
            match number % HELD_OUT {
                0 => held_out.extend(calm_positions(game, HELD_OUT_HINDSIGHT)),
                _ => training.extend(calm_positions(game, hindsight)),
            }
        }
        Samples { training, held_out }
    }

    pub fn report(&self, name: &str, score: impl Fn(&Sample) -> f32) {
        let squared = self
            .held_out
            .iter()
            .map(|it| f64::from(it.miss(score(it)).0.powi(2)));
        let error = squared.sum::<f64>() / self.held_out.len() as f64;
        println!(
            "{name}: from {} positions, mean squared error {error:.6} on those held out",
            self.training.len()
        );
    }
}

/// The evaluation is not meant for a check or a pending capture.
fn calm_positions(game: &Game, hindsight: f32) -> Vec<Sample> {
    let mut targets = vec![game.result; game.moves.len() + 1];
    for (ply, &(_, score)) in game.moves.iter().enumerate().rev() {
        targets[ply] = hindsight * targets[ply + 1] + (1.0 - hindsight) * expectation(score as f32);
    }
    let mut position = game.start.clone();
    let mut samples = Vec::new();
    for (&(mv, _), target) in game.moves.iter().zip(targets) {
        if !position.in_check() && position.piece_at(mv.to).is_none() {
            samples.push(Sample {
                position: position.clone(),
                target,
            });
        }
        position.play_unchecked(mv);
    }
    samples
}
