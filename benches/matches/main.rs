//! Matches between levels and UCI engines, refereed by the rules that the server uses.
//!
//! Each opening is played with both colours, and every game to its end by those rules.

mod player;
mod tally;

use std::{
    error::Error,
    sync::atomic::{AtomicU64, Ordering},
    thread,
    time::Duration,
};

use clap::Parser;
use qipan::games::xiangqi::{
    History, Position, Ruling, Side,
    engine::{self, Engine, Level},
};
use rand::{SeedableRng, rngs::StdRng};

use crate::{
    player::{Entrant, Player},
    tally::Tally,
};

type Failure = Box<dyn Error + Send + Sync>;

const OPENING_PLIES: usize = 6;

#[derive(Parser)]
struct Args {
    /// A level from 1 to 8, or the path of a UCI engine. The score is this player's.
    #[arg(default_value = "8")]
    first: Entrant,
    #[arg(default_value = "/usr/games/fairy-stockfish")]
    second: Entrant,
    /// The time for each move. Levels below the top stop sooner, at their own limits.
    #[arg(long, default_value_t = 100)]
    ms: u64,
    /// How many openings to play.
    #[arg(long, default_value_t = 50)]
    openings: u64,
    /// The number of the first opening, so that a long match can be played in parts.
    #[arg(long, default_value_t = 0)]
    from: u64,
    /// How many games run at once.
    #[arg(long, default_value_t = 1)]
    jobs: usize,
    /// How many threads the first player has.
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Prints the moves of each game too.
    #[arg(long)]
    moves: bool,
    /// Passed by `cargo bench`.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<(), Failure> {
    let args = Args::parse();
    let next_game = AtomicU64::new(2 * args.from);
    let mut tally = Tally::default();
    thread::scope(|scope| {
        let jobs: Vec<_> = (0..args.jobs)
            .map(|_| scope.spawn(|| play_games(&args, &next_game)))
            .collect();
        for job in jobs {
            for (side, ruling) in job.join().map_err(|_| "a game panicked")?? {
                tally.add(side, &ruling, &args.second);
            }
        }
        Ok::<_, Failure>(())
    })?;
    println!("{tally}");
    Ok(())
}

/// Takes games until none is left. Gives the first player's side in each, and how it ended.
fn play_games(args: &Args, next_game: &AtomicU64) -> Result<Vec<(Side, Ruling)>, Failure> {
    let mut players = [
        Player::new(&args.first, args.threads)?,
        Player::new(&args.second, 1)?,
    ];
    let mut results = Vec::new();
    loop {
        let number = next_game.fetch_add(1, Ordering::Relaxed);
        if number / 2 >= args.from + args.openings {
            return Ok(results);
        }
        let side = Side::BOTH[number as usize % 2];
        let mut history = opening(number / 2);
        let mut rng = StdRng::seed_from_u64(number);
        for player in &mut players {
            player.new_game()?;
        }
        let ruling = loop {
            if let Some(ruling) = history.ruling() {
                break ruling;
            }
            let player = &mut players[usize::from(history.position().turn() != side)];
            history.push(player.choose(&history, Duration::from_millis(args.ms), &mut rng)?);
        };
        let outcome = ruling
            .winner()
            .map_or("draw", |winner| if winner == side { "win" } else { "loss" });
        let mut line = format!(
            "opening {} as {side:?}: {outcome} in {} plies, {ruling:?}",
            number / 2,
            history.moves().len()
        );
        if args.moves {
            line.extend(history.moves().iter().map(|mv| format!(" {mv}")));
        }
        println!("{line}");
        results.push((side, ruling));
    }
}

/// A few moves by a middling level, seeded by the number, that leave the game about even.
fn opening(number: u64) -> History {
    let (mut engine, mut rng) = (Engine::new(), StdRng::seed_from_u64(number));
    let level = Level::new(3).expect("there are eight levels");
    loop {
        let mut history = History::new(Position::start());
        while history.moves().len() < OPENING_PLIES
            && let Some(choice) = engine.choose(&history, level, &|_| false, &mut rng)
        {
            history.push(choice.best);
        }
        if engine
            .assess(&history, 10_000, &|_| false)
            .is_some_and(|choice| choice.score.abs() < engine::PAWN)
        {
            return history;
        }
    }
}
