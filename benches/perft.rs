//! Move generation beside another engine's: the same positions, one thread each, in one run.

use std::{
    error::Error,
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::Parser;
use qipan::{games::xiangqi::Position, uci::Outside};

#[derive(Parser)]
struct Args {
    /// A UCI engine that knows `go perft`.
    #[arg(long, default_value = "/usr/games/fairy-stockfish")]
    peer: PathBuf,
    #[arg(long, default_value_t = 5)]
    depth: u32,
    /// Passed by `cargo bench`.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let mut peer = Outside::start(&args.peer)?;
    let mut fens: Vec<&str> = include_str!("../tests/data/perft.tsv")
        .lines()
        .skip(1)
        .filter_map(|row| row.split('\t').next())
        .collect();
    fens.dedup();
    println!(
        "{:>11} {:>9} {:>9} {:>6}",
        "nodes", "ours M/s", "peer M/s", "ratio"
    );
    let (mut all_nodes, mut all_ours, mut all_theirs) = (0, Duration::ZERO, Duration::ZERO);
    for fen in fens {
        let position = Position::from_fen(fen)?;
        let (nodes, ours) = timed(|| position.perft(args.depth));
        let (count, theirs) = timed(|| peer.perft(&position, args.depth, Duration::MAX));
        if count? != Some(nodes) {
            return Err(format!("the counts differ for {fen}").into());
        }
        print_row(nodes, ours, theirs, fen);
        (all_nodes, all_ours, all_theirs) =
            (all_nodes + nodes, all_ours + ours, all_theirs + theirs);
    }
    print_row(all_nodes, all_ours, all_theirs, "all");
    Ok(())
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

fn print_row(nodes: u64, ours: Duration, theirs: Duration, name: &str) {
    let [ours, theirs] = [ours, theirs].map(|time| nodes as f64 / time.as_secs_f64() / 1e6);
    println!(
        "{nodes:>11} {ours:>9.1} {theirs:>9.1} {:>6.1}  {name}",
        ours / theirs
    );
}
