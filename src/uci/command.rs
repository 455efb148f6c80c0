//! Reading what a program asks of our engine, in UCI or in UCCI.

use std::ops::RangeInclusive;

use super::go::Go;
use crate::games::xiangqi::FenError;

pub const TABLE_MIB: RangeInclusive<usize> = 1..=16_384;
pub const THREADS: RangeInclusive<usize> = 1..=64;
pub const LINES: RangeInclusive<usize> = 1..=128;
const MAX_PERFT_DEPTH: u32 = 20;

pub enum Command {
    Uci,
    Ucci,
    IsReady,
    NewGame,
    /// The words from `startpos` or `fen` on. How its moves are read depends on the commands before it.
    Position(Vec<String>),
    /// Moves that are not to be played in this position.
    BanMoves(Vec<String>),
    Set(Setting),
    Go(Go),
    Perft(u32),
    PonderHit,
    Stop,
    Quit,
    /// Well-formed, but with nothing to do.
    Nothing,
    Bad(BadCommand),
}

pub enum Setting {
    Variant,
    TableMib(usize),
    Threads(usize),
    Lines(usize),
    Ponder(bool),
    Milliseconds(bool),
}

#[derive(Debug, thiserror::Error)]
pub enum BadCommand {
    #[error("unknown command")]
    Unknown,
    #[error("the line is too long")]
    TooLong,
    #[error("position takes startpos or fen")]
    NoStart,
    #[error("bad FEN: {0}")]
    Fen(#[from] FenError),
    #[error("{text} is not a legal move (ranks are {first_rank}-{})", first_rank + 9)]
    Move { text: String, first_rank: u8 },
    #[error("perft takes a depth from 0 to {MAX_PERFT_DEPTH}")]
    PerftDepth,
    #[error("{0} takes a value from {least} to {most}", least = .1.start(), most = .1.end())]
    OutOfRange(&'static str, RangeInclusive<usize>),
    #[error("the only variant is xiangqi")]
    Variant,
    #[error("there is not enough memory for that Hash")]
    NoMemory,
}

impl Command {
    pub fn parse(line: &str) -> Command {
        let owned = |words: &[&str]| words.iter().map(|&word| word.into()).collect();
        match line.split_whitespace().collect::<Vec<_>>().as_slice() {
            ["uci", ..] => Command::Uci,
            ["ucci", ..] => Command::Ucci,
            ["isready", ..] => Command::IsReady,
            ["ucinewgame", ..] | ["setoption", "newgame" | "clearhash", ..] => Command::NewGame,
            ["position", words @ ..] | words @ ["fen" | "startpos", ..] => {
                Command::Position(owned(words))
            }
            ["banmoves", words @ ..] => Command::BanMoves(owned(words)),
            ["go", "perft", words @ ..] => match words.first().map(|depth| depth.parse()) {
                Some(Ok(depth @ ..=MAX_PERFT_DEPTH)) => Command::Perft(depth),
                _ => Command::Bad(BadCommand::PerftDepth),
            },
            ["go", words @ ..] => Command::Go(Go::parse(words)),
            ["ponderhit", ..] => Command::PonderHit,
            ["stop", ..] => Command::Stop,
            ["quit", ..] => Command::Quit,
            ["setoption", "name", name, "value", value] | ["setoption", name, value] => {
                set_option(name, value).unwrap_or_else(Command::Bad)
            }
            [] | ["setoption" | "debug" | "register", ..] => Command::Nothing,
            _ => Command::Bad(BadCommand::Unknown),
        }
    }
}

/// Programs set options that they only guess at, so an unknown one is passed over.
fn set_option(name: &str, value: &str) -> Result<Command, BadCommand> {
    let within = |name, range: RangeInclusive<usize>| {
        value
            .parse()
            .ok()
            .filter(|it| range.contains(it))
            .ok_or(BadCommand::OutOfRange(name, range))
    };
    let is_on = ["true", "on"]
        .iter()
        .any(|on| value.eq_ignore_ascii_case(on));
    Ok(Command::Set(match name.to_ascii_lowercase().as_str() {
        "uci_variant" if value.eq_ignore_ascii_case("xiangqi") => Setting::Variant,
        "uci_variant" => return Err(BadCommand::Variant),
        // In UCCI, 0 leaves it to the engine.
        "hashsize" | "threads" if value == "0" => return Ok(Command::Nothing),
        "hash" | "hashsize" => Setting::TableMib(within("Hash", TABLE_MIB)?),
        "threads" => Setting::Threads(within("Threads", THREADS)?),
        "multipv" => Setting::Lines(within("MultiPV", LINES)?),
        "ponder" => Setting::Ponder(is_on),
        "usemillisec" => Setting::Milliseconds(is_on),
        _ => return Ok(Command::Nothing),
    }))
}
