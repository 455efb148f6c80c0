//! The command line: its flags, its commands and the log.

use std::env;
use std::error::Error;
use std::io::{self, BufReader, IsTerminal};
use std::panic;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::server::serve;
use crate::settings::Settings;
use crate::{players, store, uci};

/// Lights Out, Minesweeper and Xiangqi, played in any browser over a shared link.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(flatten)]
    settings: Settings,

    /// How to write the log, which goes to standard error. RUST_LOG sets its level
    #[arg(
        long,
        env = "QIPAN_LOG_FORMAT",
        value_name = "FORMAT",
        default_value = "text"
    )]
    log_format: LogFormat,

    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Clone, Copy, ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

#[derive(Subcommand)]
enum Command {
    /// Run the Xiangqi engine on standard input and output, as a link named qipan-uci does
    Uci,
    /// Write a copy of the SQLite database to a new file. Safe while serving
    Backup { file: PathBuf },
    /// Copy the SQLite database into an empty PostgreSQL database
    Copy { url: String },
    /// Give an account a new random password, and sign it out everywhere. Safe while serving
    ResetPassword { name: String },
    /// Delete an account. Its opponents keep their games. Safe while serving
    CloseAccount { name: String },
}

/// Does what the command line asks for.
pub fn run() -> ExitCode {
    // Some drivers take only a path, and may add arguments of their own.
    let name = env::args_os().next().map(PathBuf::from).unwrap_or_default();
    if name.file_stem().is_some_and(|it| it == "qipan-uci") {
        return exit_code(serve_uci());
    }
    // Service files often set a variable to nothing, and mean that it is not set.
    let is_blank = |flag: &Arg| {
        flag.get_env()
            .and_then(env::var_os)
            .is_some_and(|value| value.is_empty())
    };
    let flags = Cli::command().mut_args(|flag| {
        if is_blank(&flag) {
            flag.env(None)
        } else {
            flag
        }
    });
    let cli = Cli::from_arg_matches(&flags.get_matches()).unwrap_or_else(|error| error.exit());
    start_log(cli.log_format);
    panic::set_hook(Box::new(|panic| tracing::error!(%panic, "a task panicked")));
    exit_code(actix_web::rt::System::new().block_on(run_command(cli)))
}

fn serve_uci() -> Result<(), Box<dyn Error>> {
    Ok(uci::serve(BufReader::new(io::stdin()), io::stdout())?)
}

fn exit_code(result: Result<(), Box<dyn Error>>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("qipan: {error}");
            ExitCode::FAILURE
        }
    }
}

async fn run_command(cli: Cli) -> Result<(), Box<dyn Error>> {
    let database = &cli.settings.database;
    match cli.command {
        None => serve(cli.settings).await?,
        Some(Command::Uci) => serve_uci()?,
        Some(Command::Backup { file }) => {
            store::backup(database, &file).await?;
            println!("Wrote {}.", file.display());
        }
        Some(Command::Copy { url }) => {
            let games = store::copy(Path::new(database), &url).await?;
            println!("Copied {games} games.");
        }
        Some(Command::ResetPassword { name }) => {
            let db = store::open_beside_server(database).await?;
            println!("{}", players::reset_password(&*db, &name).await?);
        }
        Some(Command::CloseAccount { name }) => {
            let db = store::open_beside_server(database).await?;
            players::close_account(&*db, &name).await?;
            println!("Closed the account {name}.");
        }
    }
    Ok(())
}

fn start_log(format: LogFormat) {
    let wanted = env::var("RUST_LOG")
        .ok()
        .and_then(|levels| levels.parse().ok());
    let wanted: Targets = wanted.unwrap_or_else(|| {
        Targets::new()
            .with_default(Level::WARN)
            .with_target("qipan", Level::INFO)
    });
    // Libraries log paths and query parameters at the finer levels, and those hold keys.
    let discreet = Targets::new()
        .with_default(Level::INFO)
        .with_target("qipan", Level::TRACE);
    let log = tracing_subscriber::fmt()
        .with_max_level(Level::TRACE)
        // Reporting a failed write to the log would panic, as when the disk is full.
        .log_internal_errors(false)
        .with_writer(io::stderr);
    match format {
        LogFormat::Text => log
            .with_ansi(io::stderr().is_terminal())
            .finish()
            .with(wanted)
            .with(discreet)
            .init(),
        LogFormat::Json => log.json().finish().with(wanted).with(discreet).init(),
    }
}
