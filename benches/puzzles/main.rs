//! Finds the shipped puzzles in games of the engine against itself. See `docs/learning.md`.

use std::{collections::HashSet, fs, io, path::PathBuf};

use clap::Parser;
use qipan::games::xiangqi::{
    History, Move, Point, Position, Role,
    engine::{Engine, Level},
    mate::{BUDGET, Defence, Mate, MateSearch},
};
use rand::{SeedableRng, rngs::StdRng};

const LONGEST: usize = 5;
/// It is quick, and weak enough to let attacks break through.
const LEVEL: u8 = 2;
/// A game that lasts longer has too few pieces left for a good puzzle.
const MOST_PLIES: usize = 110;
/// How far from a game's end mates are looked for. Weak players overlook many.
const LAST_PLIES: usize = 50;
/// With more first moves that mate, there is nothing to find.
const MOST_SOLUTIONS: usize = 2;

#[derive(Parser)]
struct Args {
    /// How many puzzles of each length to find.
    #[arg(long)]
    each: Option<usize>,
    #[arg(long, default_value = "src/games/xiangqi/puzzle/mates.tsv")]
    out: PathBuf,
    /// Passed by `cargo bench`.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> io::Result<()> {
    let Args {
        each: Some(each),
        out,
        ..
    } = Args::parse()
    else {
        println!("puzzles: nothing to measure; see --help");
        return Ok(());
    };
    let (mut engine, mut seen) = (Engine::new(), HashSet::new());
    let (mut counts, mut file) = ([0; LONGEST + 1], String::from("fen\tline\n"));
    for seed in 0.. {
        let mut wanted = Vec::from_iter((1..=LONGEST).rev().filter(|&moves| counts[moves] < each));
        if wanted.is_empty() {
            println!("{} puzzles from {seed} games", each * LONGEST);
            break;
        }
        wanted.sort_by_key(|&moves| counts[moves]);
        // One from each game, so that none is the end of another.
        let Some((position, mate)) = puzzle(&play(&mut engine, seed), &wanted) else {
            continue;
        };
        if seen.insert(up_to_symmetry(&position)) {
            counts[mate.moves] += 1;
            let fen = Vec::from_iter(position.fen().split(' ').take(2).map(String::from)).join(" ");
            let line = Vec::from_iter(mate.line.iter().map(Move::to_string)).join(" ");
            file += &format!("{fen}\t{line}\n");
        }
    }
    fs::write(out, file)
}

fn play(engine: &mut Engine, seed: u64) -> History {
    let (mut history, mut rng) = (History::new(Position::start()), StdRng::seed_from_u64(seed));
    while history.moves().len() < MOST_PLIES
        && history.ruling().is_none()
        && has_attackers(history.position())
    {
        let level = Level::new(LEVEL).expect("there are eight levels");
        let choice = engine.choose(&history, level, &|_| false, &mut rng);
        history.push(choice.expect("a game with no ruling has a move").best);
    }
    history
}

/// Whether each side still has a rook, a horse or a cannon.
fn has_attackers(position: &Position) -> bool {
    let attackers =
        position.role(Role::Rook) | position.role(Role::Horse) | position.role(Role::Cannon);
    [position.turn(), !position.turn()]
        .iter()
        .all(|&side| attackers.intersects(position.side(side)))
}

/// A mate of the most wanted length that the game holds, proved by a full search.
fn puzzle(game: &History, wanted: &[usize]) -> Option<(Position, Mate)> {
    let plies = game.moves().len();
    let positions = (plies.saturating_sub(LAST_PLIES)..plies).map(|ply| game.position_at(ply));
    let glance = |position| {
        let mut search = MateSearch::new(40_000);
        // Mates that begin with a quiet move are costly to find, unless they are short.
        let quiet = |search: &mut MateSearch| search.mate(position, 2).map(|it| it.moves);
        let moves = search
            .by_checks(position, LONGEST)
            .or_else(|| wanted.contains(&2).then(|| quiet(&mut search))?);
        Some((position, moves?))
    };
    let found = Vec::from_iter(positions.filter_map(glance));
    let of_length = |&moves: &usize| found.iter().find(|it| it.1 == moves);
    wanted
        .iter()
        .filter_map(of_length)
        .find_map(|&(position, moves)| {
            let mut search = MateSearch::new(BUDGET);
            let mate = search
                .mate(position, moves)
                .filter(|it| it.moves == moves && search.is_exact())?;
            let mates = |&mv: &Move| {
                matches!(
                    MateSearch::new(4_000).defence(&position.after(mv), moves - 1),
                    Defence::Mated(_)
                )
            };
            let solutions = position.legal_moves().into_iter().filter(mates).count();
            (solutions <= MOST_SOLUTIONS).then(|| (position.clone(), mate))
        })
}

/// The same for a position, its mirror image, and either with the colours changed.
fn up_to_symmetry(position: &Position) -> Vec<Option<(Role, bool)>> {
    let side = position.turn();
    let at = |point: Point| {
        position
            .piece_at(point.seen_by(side))
            .map(|it| (it.role, it.side == side))
    };
    Vec::from_iter(Point::all().map(at)).min(Point::all().map(Point::mirrored).map(at).collect())
}
