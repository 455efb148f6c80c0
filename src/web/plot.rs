//! A line of values over time.

use askama::Template;

use super::web_game::local_time;
use crate::games::Millis;

#[derive(Template)]
#[template(path = "plot.html")]
pub struct Plot {
    description: String,
    /// In hundredths of the width and height.
    points: Vec<(f64, f64)>,
    /// The lowest value and the highest, and the first day and the last.
    values: [String; 2],
    days: [String; 2],
}

impl Plot {
    /// Takes the values oldest first. One alone makes no line.
    pub fn new(
        description: String,
        series: &[(Millis, i64)],
        word: impl Fn(i64) -> String,
    ) -> Option<Plot> {
        let [(first, _), .., (last, _)] = *series else {
            return None;
        };
        let values = series.iter().map(|&(_, value)| value);
        let (low, high) = (values.clone().min()?, values.max()?);
        let share = |part: i64, whole: i64| match whole {
            0 => 50.0,
            _ => 100.0 * part as f64 / whole as f64,
        };
        let point = |&(at, value)| {
            (
                share(at - first, last - first),
                share(high - value, high - low),
            )
        };
        Some(Plot {
            description,
            points: series.iter().map(point).collect(),
            values: [low, high].map(word),
            days: [first, last].map(|at| local_time(at).date().to_string()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(series: &[(Millis, i64)]) -> Option<Vec<(f64, f64)>> {
        Plot::new(String::new(), series, |it| it.to_string()).map(|plot| plot.points)
    }

    #[test]
    fn the_line_fills_the_plot_and_a_level_one_runs_through_its_middle() {
        let rising = [(10, 1500), (20, 1400), (50, 1600)];
        assert_eq!(
            points(&rising).unwrap(),
            [(0.0, 50.0), (25.0, 100.0), (100.0, 0.0)]
        );
        assert_eq!(
            points(&[(1, 7), (2, 7)]).unwrap(),
            [(0.0, 50.0), (100.0, 50.0)]
        );
        assert_eq!(points(&[(1, 7)]), None);
    }
}
