//! Seeded games, as the forms that play them. Every form is a move that must be stored.

use std::sync::Arc;

use qipan::games::mines::{Layout, Size};
use qipan::games::xiangqi::{History, Position};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

const VARIETIES: u64 = 32;

pub struct Script {
    pub route: &'static str,
    pub setup: String,
    pub moves: Vec<String>,
}

pub type Scripts = Vec<Arc<Script>>;

fn varieties(script: impl Fn(&mut StdRng) -> Script) -> Scripts {
    let seeded = |seed| Arc::new(script(&mut StdRng::seed_from_u64(seed)));
    (0..VARIETIES).map(seeded).collect()
}

/// Random presses on a 10x10 board.
pub fn lights(presses: usize) -> Scripts {
    varieties(|rng| Script {
        route: "/lights",
        setup: "size=10".into(),
        moves: (0..presses)
            .map(|_| format!("cell={}", rng.random_range(0..100)))
            .collect(),
    })
}

/// Expert boards, won by opening their safe cells in a random order.
pub fn mines() -> Scripts {
    let size = Size { rows: 16, cols: 30 };
    varieties(|rng| {
        let mut cells: Vec<usize> = (0..size.cells()).collect();
        cells.shuffle(rng);
        let (mines, safe) = cells.split_at(99);
        let layout = Layout::new(size, mines.iter().copied());
        let mut open = vec![false; size.cells()];
        let mut moves = Vec::new();
        for &click in safe {
            if !open[click] {
                moves.push(format!("cell={click}"));
                for cell in layout.flood(click, |cell| open[cell]) {
                    open[cell] = true;
                }
            }
        }
        let mut setup = String::from("board=");
        for cell in 0..size.cells() {
            setup.push(if layout.is_mine(cell) { '*' } else { '.' });
            if (cell + 1) % size.cols == 0 {
                setup += "%0A";
            }
        }
        Script {
            route: "/mines",
            setup,
            moves,
        }
    })
}

/// Random legal moves, one browser moving both sides. Captures are rare, so that a long game
/// still has a full board to draw.
pub fn xiangqi(plies: usize) -> Scripts {
    varieties(|rng| {
        let mut game = History::new(Position::start());
        while game.moves().len() < plies {
            let legal = game.position().legal_moves();
            let chosen = *legal.choose(rng).unwrap();
            if game.position().piece_at(chosen.to).is_some() && rng.random_bool(0.8) {
                continue;
            }
            game.push(chosen);
            if game.ruling().is_some() {
                game = History::new(Position::start());
            }
        }
        Script {
            route: "/xiangqi",
            setup: "side=both".into(),
            moves: (game.moves().iter().map(|it| format!("move={it}"))).collect(),
        }
    })
}
