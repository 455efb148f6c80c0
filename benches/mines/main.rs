//! The Minesweeper figures: `cargo bench --bench mines [-- PART [GAMES]]`.
//!
//! The parts are `no-guess`, `chances`, `limits` and `hints`; without one, all of them run.

mod chances;
mod hints;
mod limits;
mod no_guess;

use std::time::Instant;

use qipan::games::mines::{Layout, Position, Size};

const EXPERT: (Size, usize) = level(30, 16, 99);

const fn level(cols: usize, rows: usize, mines: usize) -> (Size, usize) {
    (Size { rows, cols }, mines)
}

fn name((size, mines): (Size, usize)) -> String {
    format!("{}x{}/{mines}", size.cols, size.rows)
}

fn main() {
    let mut args = std::env::args().skip(1).filter(|arg| arg != "--bench");
    let part = args.next();
    let games = args
        .next()
        .map_or(2000, |n| n.parse().expect("GAMES is a number"));
    let parts: [(&str, &dyn Fn()); 4] = [
        ("no-guess", &no_guess::run),
        ("chances", &chances::run),
        ("limits", &limits::run),
        ("hints", &|| hints::run(games)),
    ];
    for (name, run) in parts {
        if part.as_ref().is_none_or(|part| part == name) {
            println!("\n== {name}");
            run();
        }
    }
}

/// A result, and the milliseconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (result, start.elapsed().as_secs_f64() * 1e3)
}

fn summary(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
    let mean = mean(&times);
    format!("mean {mean:.3} ms, median {median:.3} ms, worst {worst:.3} ms")
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The position after the first click.
fn start(layout: &Layout, first: usize) -> Position {
    let mut position = Position::hidden(layout.size(), layout.mines());
    open(&mut position, layout, first);
    position
}

fn open(position: &mut Position, layout: &Layout, cell: usize) {
    for cell in layout.flood(cell, |cell| position.open[cell].is_some()) {
        position.open[cell] = Some(layout.number(cell));
    }
}

fn safe_cells_left(position: &Position) -> usize {
    position.open.iter().filter(|cell| cell.is_none()).count() - position.mines
}
