//! What a round measured, and the medians of several.

use std::time::Duration;

pub struct Round {
    pub took: Duration,
    /// The server's, not the generator's.
    pub cpu: Duration,
    /// For each answer.
    pub waits: Vec<Duration>,
    /// Of all bodies.
    pub bytes: usize,
}

impl Round {
    pub fn per_second(&self) -> f64 {
        self.waits.len() as f64 / self.took.as_secs_f64()
    }

    pub fn cpu_micros(&self) -> f64 {
        self.cpu.as_secs_f64() * 1e6 / self.waits.len() as f64
    }

    pub fn p99_millis(&self) -> f64 {
        millis_at(0.99, &self.waits)
    }

    pub fn body_bytes(&self) -> f64 {
        self.bytes as f64 / self.waits.len() as f64
    }
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    quantile(0.5, values)
}

/// The median of the ratios of rounds that ran side by side.
pub fn ratio(these: &[Round], those: &[Round], figure: fn(&Round) -> f64) -> f64 {
    median((these.iter().zip(those)).map(|(this, that)| figure(this) / figure(that)))
}

/// The time that this share of the waits stayed within.
pub fn millis_at(share: f64, waits: &[Duration]) -> f64 {
    quantile(share, waits.iter().map(|wait| wait.as_secs_f64() * 1e3))
}

fn quantile(share: f64, values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}
