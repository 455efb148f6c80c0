//! Makes the evaluation's weights and its network from the engine's own games. See `docs/engine.md`.

mod fit;
mod games;
mod network;
mod parts;
mod samples;

use std::{error::Error, fs, path::PathBuf};

use clap::Parser;

use crate::samples::Samples;

type Failure = Box<dyn Error + Send + Sync>;

#[derive(Parser)]
struct Args {
    /// How many parts of 200 games to learn from. Those that are not in the folder yet are played first.
    #[arg(long)]
    parts: Option<u64>,
    #[arg(long, default_value = "target/games")]
    folder: PathBuf,
    /// The positions searched for each move.
    #[arg(long, default_value_t = 1200)]
    nodes: u64,
    /// How many parts are played at once.
    #[arg(long, default_value_t = 1)]
    jobs: usize,
    /// Where `weights.rs` and `network.bin` are written.
    #[arg(long, default_value = "src/games/xiangqi/engine")]
    out: PathBuf,
    /// A position's target is this share of the next one's target, and the rest its own score.
    #[arg(long, default_value_t = 0.85)]
    hindsight: f32,
    #[command(flatten)]
    weights: fit::Settings,
    #[command(flatten)]
    network: network::Settings,
    /// Passed by `cargo bench`.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<(), Failure> {
    let args = Args::parse();
    let Some(parts) = args.parts else {
        println!("tune: nothing to measure; see --help");
        return Ok(());
    };
    parts::play_missing(&args.folder, parts, args.nodes, args.jobs)?;
    let mut samples = Samples::of(&parts::read(&args.folder, parts)?, args.hindsight);
    let weights = fit::fit(&mut samples, &args.weights);
    let network = network::train(&mut samples, &weights, &args.network);
    fs::write(args.out.join("weights.rs"), fit::source(&weights))?;
    Ok(fs::write(args.out.join("network.bin"), network)?)
}
