//! The cost of a no-guess board beside Simon Tatham's Mines, and its 3BV beside plain boards.

use std::process::Command;

use qipan::games::mines::formats::{self, Import};
use qipan::games::mines::{Layout, Size, no_guess};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::support::{EXPERT, level, mean, name, summary, timed};

pub fn run() {
    let levels = [
        (level(9, 9, 10), 4000),
        (level(16, 16, 40), 2000),
        (EXPERT, 1000),
        (level(30, 16, 170), 200),
        (level(50, 50, 500), 100),
    ];
    let mut rng = StdRng::seed_from_u64(1);
    for ((size, mines), boards) in levels {
        let mut times = Vec::new();
        let (mut fair_bbbv, mut plain_bbbv) = (0, 0);
        for _ in 0..boards {
            let first = rng.random_range(0..size.cells());
            let (layout, time) = timed(|| no_guess(size, mines, first, &mut rng));
            times.push(time);
            fair_bbbv += layout.expect("a no-guess board").bbbv();
            plain_bbbv += Layout::random(size, mines, first, &mut rng).bbbv();
        }
        let ours = mean(&times);
        println!(
            "{}, {boards} boards: {}",
            name((size, mines)),
            summary(times)
        );
        let [fair, plain] = [fair_bbbv, plain_bbbv].map(|sum| sum as f64 / f64::from(boards));
        println!("  mean 3BV {fair:.1}, on plain boards {plain:.1}");
        let Some((peer, bbbv)) = tatham(size, mines, boards) else {
            println!("  sgt-mines is not installed (Debian's sgt-puzzles)");
            continue;
        };
        let ratio = peer / ours;
        println!("  sgt-mines: mean {peer:.3} ms, {ratio:.1} times ours; mean 3BV {bbbv:.1}");
    }
    for (size, mines) in [level(30, 16, 170), level(50, 50, 500)] {
        let deal = |first| timed(|| no_guess(size, mines, first, &mut rng).expect("a board")).1;
        let times = (0..size.cells()).map(deal).collect();
        println!(
            "{}, every first click: {}",
            name((size, mines)),
            summary(times)
        );
    }
}

/// The peer's milliseconds for a board, without the time that it takes to start, and its mean 3BV.
fn tatham(size: Size, mines: usize, boards: u32) -> Option<(f64, f64)> {
    let generate = |count: u32, params: &str| {
        ["sgt-mines", "/usr/games/sgt-mines"]
            .iter()
            .find_map(|program| {
                let args = ["--generate", &count.to_string(), params];
                let (output, time) = timed(|| Command::new(program).args(args).output());
                Some((
                    output.ok().filter(|output| output.status.success())?.stdout,
                    time,
                ))
            })
    };
    let (ids, time) = generate(boards, &format!("{}x{}n{mines}", size.cols, size.rows))?;
    let (_, start_up) = generate(1, "9x9n10")?;
    let bbbv = |id| match formats::read(id, None) {
        Ok(Import::Layout { layout, .. }) if layout.mines() == mines => layout.bbbv() as f64,
        other => panic!("the peer's game ID was read as {other:?}"),
    };
    let bbbvs: Vec<_> = ids.split_inclusive(|&b| b == b'\n').map(bbbv).collect();
    Some(((time - start_up) / f64::from(boards), mean(&bbbvs)))
}
