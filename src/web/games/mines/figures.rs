//! The figures of an ended game, by the names that players know them by.

use crate::games::mines::{Outcome, View};
use crate::web::best_times::hundredths;
use crate::web::language::Language;

/// The id of each figure's name, and the figure.
pub fn of(view: &View, outcome: &Outcome, t: &Language) -> Vec<(&'static str, String)> {
    let Outcome { bbbv, cleared, .. } = *outcome;
    let (millis, by_moves) = (outcome.time, outcome.cleared_by_moves as f64);
    let speed = (millis >= 10).then(|| format!("{:.2}", by_moves * 1000.0 / millis as f64));
    let per = |clicks: usize| format!("{:.0}%", 100.0 * by_moves / clicks.max(1) as f64);
    let bbbv = match cleared == bbbv {
        true => bbbv.to_string(),
        false => format!("{cleared} / {bbbv}"),
    };
    let mut figures = vec![
        (
            "time",
            t.say(&phrase!("seconds", time = hundredths(millis))),
        ),
        ("bbbv", bbbv),
        ("bbbv-speed", speed.unwrap_or_else(|| "–".into())),
        ("throughput", per(view.moves)),
    ];
    // Our own logs hold no click that did nothing.
    figures.extend(view.replay.map(|it| ("efficiency", per(it.clicks.all()))));
    figures
}
