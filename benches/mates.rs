//! Times the search that makes a puzzle, for each FEN in the first column of a table.

use std::{error::Error, fs, path::PathBuf, time::Instant};

use clap::Parser;
use qipan::games::xiangqi::{
    Position,
    mate::{BUDGET, LONGEST_MATE, MateSearch},
};

#[derive(Parser)]
struct Args {
    /// Tab-separated, with a header.
    #[arg(default_value = "src/games/xiangqi/puzzle/mates.tsv")]
    table: PathBuf,
    /// Passed by `cargo bench`.
    #[arg(long, hide = true)]
    bench: bool,
}

/// The seconds taken, and whether a mate was found and proved to be the shortest.
fn search(position: &Position) -> (f64, bool) {
    let (start, mut search) = (Instant::now(), MateSearch::new(BUDGET));
    let is_proved = search.mate(position, LONGEST_MATE).is_some() && search.is_exact();
    (start.elapsed().as_secs_f64(), is_proved)
}

fn main() -> Result<(), Box<dyn Error>> {
    let table = fs::read_to_string(Args::parse().table)?;
    let (mut count, mut proved, mut total, mut worst) = (0, 0, 0.0, 0.0_f64);
    for fen in table.lines().skip(1).filter_map(|it| it.split('\t').next()) {
        let (seconds, is_proved) = search(&Position::from_fen(fen)?);
        count += 1;
        proved += usize::from(is_proved);
        total += seconds;
        worst = worst.max(seconds);
    }
    println!("{proved} of {count} proved in {total:.2} s; the slowest took {worst:.2} s");
    let (seconds, _) = search(&Position::start());
    println!("the starting position, which has no mate, took {seconds:.2} s");
    Ok(())
}
