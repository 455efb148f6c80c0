//! Reading what a program asks of our engine.

use crate::games::xiangqi::{
    FenError, History, Position, Side,
    engine::{self, Limits},
};

pub enum Command {
    Uci,
    IsReady,
    NewGame,
    Position(Result<History, BadCommand>),
    MultiPv(usize),
    Go(Go),
    Perft(u32),
    Stop,
    Quit,
    /// Well-formed, but with nothing to do.
    Nothing,
    Bad(BadCommand),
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
    #[error("{0} is not a legal move (ranks are 0-9)")]
    Move(String),
    #[error("perft takes a depth from 0 to {MAX_PERFT_DEPTH}")]
    PerftDepth,
    #[error("MultiPV takes a value from 1 to {MAX_LINES}")]
    Lines,
}

pub const MAX_LINES: usize = 128;
const MAX_PERFT_DEPTH: u32 = 20;

/// How long to search. With no limit at all, until `stop`.
pub struct Go {
    pub limits: Limits,
    pub move_ms: Option<i64>,
    /// No move may be given before `stop`, even if the search ends.
    pub infinite: bool,
    left_ms: [Option<i64>; 2],
    increment_ms: [i64; 2],
}

impl Go {
    /// Words that are not known, and numbers that cannot be read, are passed over.
    fn parse(words: &[&str]) -> Go {
        let number = |name: &str| {
            words.windows(2).find(|pair| pair[0] == name)?[1]
                .parse::<i64>()
                .ok()
        };
        let limits = Limits {
            depth: number("depth").map_or(Limits::NONE.depth, |depth| {
                depth.clamp(1, Limits::NONE.depth.into()) as i32
            }),
            nodes: number("nodes").map_or(Limits::NONE.nodes, |nodes| nodes.max(1) as u64),
        };
        Go {
            limits,
            move_ms: number("movetime"),
            infinite: words.contains(&"infinite"),
            left_ms: [number("wtime"), number("btime")],
            increment_ms: [number("winc"), number("binc")].map(|ms| ms.unwrap_or(0)),
        }
    }

    /// The time to take from the clock of `side`, if it has one.
    pub fn allotted_ms(&self, side: Side) -> Option<i64> {
        let left_ms = self.left_ms[side.index()]?;
        Some(engine::allot(
            Some(left_ms),
            self.increment_ms[side.index()],
        ))
    }

    /// Whether the search comes to an end without `stop`.
    pub fn is_bounded(&self, side: Side) -> bool {
        !self.infinite
            && (self.limits != Limits::NONE || self.move_ms.or(self.allotted_ms(side)).is_some())
    }
}

impl Command {
    pub fn parse(line: &str) -> Command {
        match line.split_whitespace().collect::<Vec<_>>().as_slice() {
            ["uci", ..] => Command::Uci,
            ["isready", ..] => Command::IsReady,
            ["ucinewgame", ..] => Command::NewGame,
            ["position", words @ ..] => Command::Position(read_position(words)),
            ["go", "perft", words @ ..] => match words.first().map(|depth| depth.parse()) {
                Some(Ok(depth @ ..=MAX_PERFT_DEPTH)) => Command::Perft(depth),
                _ => Command::Bad(BadCommand::PerftDepth),
            },
            ["go", words @ ..] => Command::Go(Go::parse(words)),
            ["stop", ..] => Command::Stop,
            ["quit", ..] => Command::Quit,
            ["setoption", "name", name, "value", lines] if name.eq_ignore_ascii_case("MultiPV") => {
                match lines.parse() {
                    Ok(lines @ 1..=MAX_LINES) => Command::MultiPv(lines),
                    _ => Command::Bad(BadCommand::Lines),
                }
            }
            [] | ["setoption" | "debug" | "register" | "ponderhit", ..] => Command::Nothing,
            _ => Command::Bad(BadCommand::Unknown),
        }
    }
}

fn read_position(words: &[&str]) -> Result<History, BadCommand> {
    let mut parts = words.splitn(2, |&word| word == "moves");
    let mut history = History::new(match parts.next() {
        Some(["startpos"]) => Position::start(),
        Some(["fen", fen @ ..]) => Position::from_fen(&fen.join(" "))?,
        _ => return Err(BadCommand::NoStart),
    });
    for &word in parts.next().unwrap_or_default() {
        let legal = word
            .parse()
            .ok()
            .filter(|&mv| history.position().judge(mv).is_ok());
        history.push(legal.ok_or_else(|| BadCommand::Move(word.to_owned()))?);
    }
    Ok(history)
}
