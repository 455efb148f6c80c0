//! Makes the evaluation's weights from the engine's own games. See `docs/engine.md`.

mod fit;
mod games;

use std::{error::Error, fs, path::PathBuf};

use clap::{Parser, Subcommand};

#[derive(Parser)]
struct Args {
    #[command(subcommand)]
    job: Option<Job>,
    /// Passed by `cargo bench`.
    #[arg(long, hide = true, global = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Job {
    /// Plays the engine against itself, and prints one game a line.
    Play {
        #[arg(long, default_value_t = 1000)]
        games: u64,
        /// The positions searched for each move.
        #[arg(long, default_value_t = 3000)]
        nodes: u64,
        /// The seed of the first game. Each game takes the next.
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Fits the weights to files of such games.
    Fit {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        #[arg(long, default_value = "src/games/xiangqi/engine/weights.rs")]
        out: PathBuf,
        #[command(flatten)]
        settings: fit::Settings,
    },
}

fn main() -> Result<(), Box<dyn Error>> {
    match Args::parse().job {
        None => println!("tune: nothing to measure; see --help"),
        Some(Job::Play { games, nodes, seed }) => {
            let mut engine = qipan::games::xiangqi::engine::Engine::new();
            for seed in seed..seed + games {
                println!("{}", games::Game::play(&mut engine, nodes, seed));
            }
        }
        Some(Job::Fit {
            files,
            out,
            settings,
        }) => {
            let mut games = Vec::new();
            for file in files {
                for line in fs::read_to_string(file)?.lines() {
                    games.push(line.parse()?);
                }
            }
            fs::write(out, fit::source(&fit::fit(&games, &settings)))?;
        }
    }
    Ok(())
}
