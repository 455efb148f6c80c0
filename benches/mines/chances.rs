//! Exact chances in expert games. `--features bench-peers` puts ms_toollib beside them.

use qipan::games::mines::{Layout, Position, chances, first_click, safe_cells};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use crate::support::{EXPERT, open, safe_cells_left, start, summary, timed};

pub fn run() {
    let positions = positions(1000);
    let time = |position| timed(|| chances(position).expect("exact chances")).1;
    let times: Vec<_> = positions.iter().map(time).collect();
    println!("{} positions: {}", positions.len(), summary(times.clone()));
    #[cfg(feature = "bench-peers")]
    peer::run(&positions, crate::support::mean(&times));
}

/// Games stopped with 20% to 80% of the safe cells open, by a player whose guesses are all lucky.
fn positions(count: usize) -> Vec<Position> {
    let (size, mines) = EXPERT;
    let mut rng = StdRng::seed_from_u64(1);
    let play = |game: usize| {
        let layout = Layout::random(size, mines, first_click(size), &mut rng);
        let mut position = start(&layout, first_click(size));
        let stop = (size.cells() - mines) * (20 + game % 61) / 100;
        while safe_cells_left(&position) > stop {
            let mut cells = safe_cells(&position).expect("exact chances");
            if cells.is_empty() {
                let is_lucky =
                    |&cell: &usize| position.open[cell].is_none() && !layout.is_mine(cell);
                cells.extend((0..size.cells()).filter(is_lucky));
            }
            open(
                &mut position,
                &layout,
                *cells.choose(&mut rng).expect("a safe cell"),
            );
        }
        position
    };
    (0..count).map(play).collect()
}

#[cfg(feature = "bench-peers")]
mod peer {
    use qipan::games::mines::{Position, chances};

    use crate::support::{mean, summary, timed};

    const HIDDEN: i32 = 10;

    pub fn run(positions: &[Position], ours: f64) {
        let (mut times, mut refused, mut gap) = (Vec::new(), 0, 0.0_f64);
        for position in positions {
            let cell = |number: &Option<u8>| number.map_or(HIDDEN, i32::from);
            let rows = position.open.chunks(position.size.cols);
            let mut board: Vec<Vec<_>> = rows.map(|row| row.iter().map(cell).collect()).collect();
            // Its documentation asks for the simple cells to be marked first, for speed.
            let (theirs, time) = timed(|| {
                ms_toollib::mark_board(&mut board, false)?;
                ms_toollib::cal_probability_onboard(&board, position.mines as f64)
            });
            times.push(time);
            let Ok((theirs, _)) = theirs else {
                refused += 1;
                continue;
            };
            let exact = chances(position).expect("exact chances");
            for (exact, theirs) in exact.iter().zip(theirs.concat()) {
                gap = gap.max(exact.map_or(0.0, |exact| (exact - theirs).abs()));
            }
        }
        let ratio = mean(&times) / ours;
        println!("ms_toollib: {}; {ratio:.1} times our mean", summary(times));
        println!("  it refused {refused}; the largest difference in a chance is {gap:.1e}");
    }
}
