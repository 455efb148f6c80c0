//! The slowest answers: positions and densities at the edge of the work budgets.

use qipan::games::mines::{Layout, Position, chances, hint, no_guess};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::support::{EXPERT, level, name, summary, timed};

const TRIES: usize = 10;

pub fn run() {
    let mut rng = StdRng::seed_from_u64(1);
    println!("Safe cells opened at random, without floods, {TRIES} positions each:");
    for (size, mines) in [EXPERT, level(50, 50, 500), level(50, 50, 1000)] {
        for percent in [10, 20, 30, 40, 60] {
            let (mut counted, mut hinted, mut count_times, mut hint_times) = (0, 0, vec![], vec![]);
            for _ in 0..TRIES {
                let layout = Layout::random(size, mines, 0, &mut rng);
                let mut position = Position::hidden(size, mines);
                for cell in (0..size.cells()).filter(|&cell| !layout.is_mine(cell)) {
                    position.open[cell] =
                        rng.random_ratio(percent, 100).then(|| layout.number(cell));
                }
                let (result, time) = timed(|| chances(&position));
                counted += usize::from(result.is_ok());
                count_times.push(time);
                let (result, time) = timed(|| hint(&position, &[true; 2500]));
                hinted += usize::from(result.is_ok());
                hint_times.push(time);
            }
            println!("{}, {percent}% open", name((size, mines)));
            println!("  {counted} counted: {}", summary(count_times));
            println!("  {hinted} hinted: {}", summary(hint_times));
        }
    }
    println!("A 2 in every other cell of every other row, which leaves no simple step:");
    for side in [11, 21, 49] {
        let (size, mines) = level(side, side, side * side / 4);
        let mut position = Position::hidden(size, mines);
        for cell in (0..size.cells()).filter(|cell| cell % side % 2 == 1 && cell / side % 2 == 1) {
            position.open[cell] = Some(2);
        }
        let (counted, count_time) = timed(|| chances(&position).map(drop));
        let (hinted, hint_time) = timed(|| hint(&position, &[]).map(|hint| hint.kind()));
        let name = name((size, mines));
        println!(
            "{name}: chances {counted:?} in {count_time:.0} ms, hint {hinted:?} in {hint_time:.0} ms"
        );
    }
    println!("Dense no-guess boards from a corner, {TRIES} tries each:");
    let levels = [
        (2, 2, 1),
        (9, 9, 40),
        (30, 16, 200),
        (30, 16, 240),
        (50, 50, 750),
        (50, 50, 1250),
    ];
    for (size, mines) in levels.map(|(cols, rows, mines)| level(cols, rows, mines)) {
        let deal = |_| timed(|| no_guess(size, mines, 0, &mut rng));
        let (layouts, times): (Vec<_>, Vec<_>) = (0..TRIES).map(deal).unzip();
        let dealt = layouts.iter().flatten().count();
        println!("{}: {dealt} dealt, {}", name((size, mines)), summary(times));
    }
}
