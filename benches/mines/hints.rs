//! How often a player wins who does just what the hints say.

use qipan::games::mines::{HintKind, Layout, first_click, hint, no_guess};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::support::{EXPERT, level, name, open, safe_cells_left, start, summary, timed};

#[derive(Default)]
struct Times {
    certain: Vec<f64>,
    guesses: Vec<f64>,
}

pub fn run(games: usize) {
    let mut rng = StdRng::seed_from_u64(1);
    let (size, mines) = EXPERT;
    let first = first_click(size);
    let mut times = Times::default();
    let mut play = || {
        wins(
            &Layout::random(size, mines, first, &mut rng),
            first,
            &mut times,
        )
    };
    let won = (0..games).filter(|_| play()).count();
    let rate = won as f64 / games as f64;
    let error = 100.0 * (rate * (1.0 - rate) / games as f64).sqrt();
    println!(
        "expert: won {won} of {games}, {:.1}% (standard error {error:.1})",
        100.0 * rate
    );
    println!("  certain hints: {}", summary(times.certain));
    println!("  guesses: {}", summary(times.guesses));

    let levels = [
        (EXPERT, 1),
        (level(30, 16, 170), 10),
        (level(50, 50, 500), 100),
    ];
    for ((size, mines), share) in levels {
        let games = games.min(2000).div_ceil(share);
        let mut times = Times::default();
        let mut play = || {
            let first = rng.random_range(0..size.cells());
            let layout = no_guess(size, mines, first, &mut rng).expect("a no-guess board");
            wins(&layout, first, &mut times)
        };
        let won = (0..games).filter(|_| play()).count();
        let guesses = times.guesses.len();
        println!(
            "no-guess {}: won {won} of {games}, with {guesses} guesses",
            name((size, mines))
        );
        assert_eq!((won, guesses), (games, 0));
    }
}

fn wins(layout: &Layout, first: usize, times: &mut Times) -> bool {
    let mut position = start(layout, first);
    let mut flagged = vec![false; layout.size().cells()];
    while safe_cells_left(&position) > 0 {
        let (hint, time) = timed(|| hint(&position, &flagged).expect("a hint"));
        let is_mine = layout.is_mine(hint.cell);
        if hint.kind() == HintKind::Guess {
            times.guesses.push(time);
        } else {
            times.certain.push(time);
            assert_eq!(hint.kind() == HintKind::Mine, is_mine, "{hint:?} is wrong");
        }
        match hint.kind() {
            HintKind::Mine => flagged[hint.cell] = true,
            _ if is_mine => return false,
            _ => open(&mut position, layout, hint.cell),
        }
    }
    true
}
