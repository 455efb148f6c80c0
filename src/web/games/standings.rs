//! What the pages of races and of daily boards have in common: a board's name, and a row of standings.

use super::{lights, mines, runs};
use crate::contests::{Entrant, Terms};
use crate::games::{RunStatus, Standing};
use crate::web::best_times::hundredths;
use crate::web::language::Language;

pub fn board(terms: Terms, t: &Language) -> String {
    match terms {
        Terms::Mines(deal) => {
            mines::words::board(deal.level().map(|it| it.name), deal.size, deal.mines, t)
        }
        Terms::Lights {
            rows,
            cols,
            variant,
        } => lights::words::board(rows, cols, variant, t),
    }
}

pub struct Row {
    pub entrant: Entrant,
    pub is_own: bool,
    /// With its place. Absent for one who waits for the next board.
    pub run: Option<(usize, Standing)>,
    /// The watch key, once the run may be looked at.
    pub replay: Option<String>,
    pub score: Option<usize>,
}

impl Row {
    pub fn status(&self) -> &'static str {
        self.run.map_or("waiting", |(_, it)| it.status.name())
    }

    /// Rounded down, so that only a finisher has 1.
    pub fn progress(&self) -> f64 {
        self.run
            .map_or(0.0, |(_, it)| (it.progress * 1e4).floor() / 1e4)
    }

    /// A finisher's time, or else how far the run has come.
    pub fn result(&self, t: &Language) -> String {
        let Some((_, standing)) = self.run else {
            return t.get("race-ready").into();
        };
        let percent = format!("{}%", (100.0 * standing.progress).floor());
        match standing.status {
            RunStatus::Playing => percent,
            RunStatus::Won => t.say(&phrase!("seconds", time = hundredths(standing.time))),
            ended => format!("{} · {percent}", t.say(&runs::status(ended))),
        }
    }
}

/// The best rows, and the reader's own wherever it stands.
pub fn best(rows: impl Iterator<Item = Row>, most: usize) -> Vec<Row> {
    let kept = rows
        .enumerate()
        .filter(|(index, row)| *index < most || row.is_own);
    kept.map(|(_, row)| row).collect()
}
