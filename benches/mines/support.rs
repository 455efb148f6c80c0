//! The levels, timing and play that the parts share.

use std::time::Instant;

use qipan::games::mines::{Layout, Position, Size};

pub const EXPERT: (Size, usize) = level(30, 16, 99);

pub const fn level(cols: usize, rows: usize, mines: usize) -> (Size, usize) {
    (Size { rows, cols }, mines)
}

pub fn name((size, mines): (Size, usize)) -> String {
    format!("{}x{}/{mines}", size.cols, size.rows)
}

/// A result, and the milliseconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (result, start.elapsed().as_secs_f64() * 1e3)
}

pub fn summary(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
    let mean = mean(&times);
    format!("mean {mean:.3} ms, median {median:.3} ms, worst {worst:.3} ms")
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The position after the first click.
pub fn start(layout: &Layout, first: usize) -> Position {
    let mut position = Position::hidden(layout.size(), layout.mines());
    open(&mut position, layout, first);
    position
}

pub fn open(position: &mut Position, layout: &Layout, cell: usize) {
    for cell in layout.flood(cell, |cell| position.open[cell].is_some()) {
        position.open[cell] = Some(layout.number(cell));
    }
}

pub fn safe_cells_left(position: &Position) -> usize {
    position.open.iter().filter(|cell| cell.is_none()).count() - position.mines
}
