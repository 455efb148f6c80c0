//! How the other program speaks: UCI or UCCI, and how it numbers the ranks.

use std::time::Duration;

use super::{
    command::{BadCommand, LINES, TABLE_MIB, THREADS},
    moves,
};
use crate::games::xiangqi::{
    History, Move, Position,
    engine::{Eval, Progress, USUAL_TABLE_MIB, Variation},
};

#[derive(Clone, Copy, Default)]
pub struct Dialect {
    pub is_ucci: bool,
    /// The number of Red's back rank.
    pub first_rank: u8,
}

impl Dialect {
    pub fn greeting(self) -> String {
        let name = format!(
            "id name Qipan {}\nid author the Qipan authors",
            env!("CARGO_PKG_VERSION")
        );
        let (mib, threads, lines) = (TABLE_MIB.end(), THREADS.end(), LINES.end());
        match self.is_ucci {
            true => format!(
                "{name}\noption usemillisec type check default true\n\
                 option ponder type check default false\n\
                 option hashsize type spin min 1 max {mib} default {USUAL_TABLE_MIB}\n\
                 option threads type spin min 1 max {threads} default 1\n\
                 option newgame type button\nucciok"
            ),
            false => format!(
                "{name}\noption name UCI_Variant type combo default xiangqi var xiangqi\n\
                 option name Hash type spin default {USUAL_TABLE_MIB} min 1 max {mib}\n\
                 option name Threads type spin default 1 min 1 max {threads}\n\
                 option name MultiPV type spin default 1 min 1 max {lines}\n\
                 option name Ponder type check default false\nuciok"
            ),
        }
    }

    pub fn read_move(self, position: &Position, text: &str) -> Result<Move, BadCommand> {
        let first_rank = self.first_rank;
        moves::read(position, text, first_rank).ok_or_else(|| BadCommand::Move {
            text: text.into(),
            first_rank,
        })
    }

    pub fn read_position(self, words: &[String]) -> Result<History, BadCommand> {
        let mut parts = words.splitn(2, |word| word == "moves");
        let mut history = History::new(match parts.next() {
            Some([start]) if start == "startpos" => Position::start(),
            Some([start, fen @ ..]) if start == "fen" => Position::from_fen(&fen.join(" "))?,
            _ => return Err(BadCommand::NoStart),
        });
        for word in parts.next().unwrap_or_default() {
            history.push(self.read_move(history.position(), word)?);
        }
        Ok(history)
    }

    pub fn write(self, line: &[Move]) -> String {
        Vec::from_iter(line.iter().map(|&mv| moves::write(mv, self.first_rank))).join(" ")
    }

    /// The move to play, and then the reply to ponder on, as far as the line has them.
    pub fn best_move(self, line: &[Move]) -> String {
        match line {
            [] if self.is_ucci => "nobestmove".into(),
            [] => "bestmove (none)".into(),
            [best] => format!("bestmove {}", self.write(&[*best])),
            [best, reply, ..] => format!(
                "bestmove {} ponder {}",
                self.write(&[*best]),
                self.write(&[*reply])
            ),
        }
    }

    pub fn info(self, progress: &Progress, spent: Duration) -> String {
        let (Progress { depth, nodes, .. }, ms) = (progress, spent.as_millis());
        let speed = u128::from(*nodes) * 1_000_000 / spent.as_micros().max(1);
        let line = |(line, rank): (&Variation, usize)| {
            let moves = self.write(&line.moves);
            if self.is_ucci {
                return format!(
                    "info depth {depth} score {} pv {moves}\ninfo time {ms} nodes {nodes}",
                    line.score
                );
            }
            let score = match Eval::of(line.score) {
                Eval::Mate(moves) => format!("mate {moves}"),
                Eval::Centipawns(lead) => format!("cp {lead}"),
            };
            format!(
                "info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {ms} pv {moves}"
            )
        };
        Vec::from_iter(progress.lines.iter().zip(1..).map(line)).join("\n")
    }
}
