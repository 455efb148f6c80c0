//! `qipan uci`: the built-in engine, driven by another program.

use std::{
    cell::Cell,
    io::{self, BufRead, Write},
    thread,
    time::{Duration, Instant},
};

use super::{
    command::{BadCommand, Command, Setting},
    connection::Connection,
    dialect::Dialect,
    go::Go,
};
use crate::games::xiangqi::{
    History, Move, NO_CAPTURE_LIMIT, Position,
    engine::{Engine, Eval, Limits, Manner, Progress, Variation},
    mate::{BUDGET, MateSearch},
};

/// A move count is interrupted only between subtrees of this depth, which take milliseconds.
const PERFT_STRIDE: u32 = 4;
/// How long a search may last when `quit` is waiting behind it.
const QUIT_GRACE: Duration = Duration::from_secs(1);

struct Server<W> {
    connection: Connection<W>,
    dialect: Dialect,
    /// After a bad position there is none, which is safer than a move for the wrong one.
    game: Option<History>,
    banned: Vec<String>,
    threads: usize,
    lines: usize,
    /// Whether `bestmove` names a reply to ponder on.
    may_ponder: bool,
    /// UCCI's unit of time.
    unit_ms: i64,
}

/// Answers commands until `quit` or the end of the input.
///
/// Commands that arrive during a search wait for it, so a script may be piped in whole. Only
/// `isready`, `ponderhit` and `stop` act at once. `quit` leaves a search a second to finish, and the
/// end of the input stops only a search that has no limit.
pub fn serve(input: impl BufRead + Send + 'static, output: impl Write) -> io::Result<()> {
    let mut engine = Engine::new();
    let mut server = Server {
        connection: Connection::new(input, output),
        dialect: Dialect::default(),
        game: Some(History::new(Position::start())),
        banned: Vec::new(),
        threads: 1,
        lines: 1,
        may_ponder: false,
        unit_ms: 1,
    };
    while let Some(command) = server.connection.next_command()? {
        let is_last = matches!(command, Command::Quit);
        if let Err(why) = server.answer(&mut engine, command) {
            server.connection.complain(why);
        }
        if is_last {
            break;
        }
    }
    Ok(())
}

impl<W: Write> Server<W> {
    fn answer(&mut self, engine: &mut Engine, command: Command) -> Result<(), BadCommand> {
        match (command, &self.game) {
            (Command::Uci, _) => {
                self.dialect.is_ucci = false;
                self.connection.say(self.dialect.greeting());
            }
            (Command::Ucci, _) => {
                self.dialect = Dialect {
                    is_ucci: true,
                    first_rank: 0,
                };
                self.connection.say(self.dialect.greeting());
            }
            (Command::IsReady, _) => self.connection.say("readyok"),
            (Command::NewGame, _) => engine.forget(),
            (Command::Set(Setting::Variant), _) => {
                self.dialect.first_rank = u8::from(!self.dialect.is_ucci)
            }
            (Command::Set(Setting::TableMib(size)), _) => {
                *engine = Engine::with_table(size).ok_or(BadCommand::NoMemory)?
            }
            (Command::Set(Setting::Threads(threads)), _) => self.threads = threads,
            (Command::Set(Setting::Lines(lines)), _) => self.lines = lines,
            (Command::Set(Setting::Ponder(on)), _) => self.may_ponder = on,
            (Command::Set(Setting::Milliseconds(on)), _) => {
                self.unit_ms = if on { 1 } else { 1000 }
            }
            (Command::Position(words), _) => {
                (self.game, self.banned) = (None, Vec::new());
                self.game = Some(self.dialect.read_position(&words)?);
            }
            (Command::BanMoves(words), _) => self.banned = words,
            (Command::Go(go), Some(history)) => {
                let mut line = self.search(engine, history, &go);
                line.truncate(1 + usize::from(self.may_ponder || go.ponder));
                self.connection.say(self.dialect.best_move(&line));
            }
            (Command::Go(_), None) => self.connection.say(self.dialect.best_move(&[])),
            (Command::Perft(depth), Some(history)) => self.perft(history.position(), depth),
            (Command::Perft(_), None) => self.connection.complain("there is no position"),
            (Command::Stop, _) if self.dialect.is_ucci => {
                self.connection.say(self.dialect.best_move(&[]))
            }
            (Command::Quit, _) if self.dialect.is_ucci => self.connection.say("bye"),
            (Command::Bad(why), _) => return Err(why),
            (Command::Stop | Command::Quit | Command::PonderHit | Command::Nothing, _) => {}
        }
        Ok(())
    }

    /// The first moves that `searchmoves` and `banmoves` leave, if either was given.
    fn allowed_moves(&self, position: &Position, go: &Go) -> Option<Vec<Move>> {
        let read = |words: &[String]| {
            let moves = words
                .iter()
                .map(|word| self.dialect.read_move(position, word));
            Vec::from_iter(
                moves.filter_map(|it| it.inspect_err(|why| self.connection.complain(why)).ok()),
            )
        };
        let (asked, banned) = (
            go.search_moves
                .as_deref()
                .map(read)
                .filter(|it| !it.is_empty()),
            read(&self.banned),
        );
        let mut moves =
            asked.or_else(|| (!banned.is_empty()).then(|| position.legal_moves().to_vec()))?;
        moves.retain(|mv| !banned.contains(mv));
        Some(moves)
    }

    /// The best line, which is empty if there is no move.
    fn search(&self, engine: &mut Engine, history: &History, go: &Go) -> Vec<Move> {
        let (start, connection) = (Instant::now(), &self.connection);
        let allotted_ms = go.allotted_ms(history.position().turn(), self.unit_ms);
        let is_timed = go.move_ms.or(allotted_ms).is_some();
        let is_bounded =
            !go.infinite && (go.limits != Limits::NONE || is_timed || go.mate.is_some());
        // While it ponders, the time is the opponent's.
        let (clock_start, has_mate) = (Cell::new((!go.ponder).then_some(start)), Cell::new(false));
        let is_pondering = || {
            if clock_start.get().is_none() && connection.take_ponder_hit() {
                clock_start.set(Some(Instant::now()));
            }
            clock_start.get().is_none()
        };
        let time_up = |share: f32| {
            let is_open_ended = is_pondering() || go.infinite;
            let spent_ms = clock_start.get().unwrap_or(start).elapsed().as_secs_f32() * 1000.0;
            // Time saved from a clock is of use later; a fixed time is there to be used.
            let out_of_time = go.move_ms.is_some_and(|ms| spent_ms >= ms as f32)
                || allotted_ms.is_some_and(|ms| spent_ms >= share * ms as f32);
            let must_quit = start.elapsed() > QUIT_GRACE && connection.is_quit_waiting();
            connection.must_stop(is_bounded && !is_open_ended)
                || must_quit
                || has_mate.get()
                || out_of_time && !is_open_ended
        };
        let mut last = Progress::default();
        let mut report = |progress: &Progress| {
            let Some(best) = progress.lines.first() else {
                return;
            };
            connection.say(self.dialect.info(progress, start.elapsed()));
            has_mate.set(
                matches!(Eval::of(best.score), Eval::Mate(moves @ 1..) if Some(moves) <= go.mate),
            );
            last.clone_from(progress);
        };
        let among = self.allowed_moves(history.position(), go);
        let may_prove = among.is_none() && !is_timed && go.limits.nodes == Limits::NONE.nodes;
        let proof = go
            .mate
            .filter(|_| may_prove)
            .and_then(|moves| proved_mate(history, moves));
        let best = proof.or_else(|| {
            engine.set_threads(self.threads);
            let manner = Manner {
                lines: self.lines,
                among,
                ..Manner::exact(history, go.limits)
            };
            engine.analyse(history, &manner, &time_up, &mut report)
        });
        let line = best.as_ref().map(|it| it.moves.clone()).unwrap_or_default();
        // The last line told must be the one that is played.
        if let Some(best) = best.filter(|it| {
            last.lines
                .first()
                .is_none_or(|told| told.moves[0] != it.moves[0])
        }) {
            let depth = if last.depth > 0 {
                last.depth
            } else {
                best.moves.len() as i32
            };
            connection.say(self.dialect.info(
                &Progress {
                    depth,
                    lines: vec![best],
                    ..last
                },
                start.elapsed(),
            ));
        }
        if go.ponder {
            engine.doubt_last_move(history);
        }
        while (is_pondering() || go.infinite) && !connection.must_stop(false) {
            thread::sleep(Duration::from_millis(1));
        }
        line
    }

    fn perft(&self, position: &Position, depth: u32) {
        let mut total = u64::from(depth == 0);
        for mv in position.legal_moves().into_iter().filter(|_| depth > 0) {
            let Some(count) = self.count(&position.after(mv), depth - 1) else {
                return self.connection.complain("perft was stopped");
            };
            self.connection
                .say(format_args!("{}: {count}", self.dialect.write(&[mv])));
            total += count;
        }
        self.connection
            .say(format_args!("\nNodes searched: {total}"));
    }

    fn count(&self, position: &Position, depth: u32) -> Option<u64> {
        if depth <= PERFT_STRIDE {
            return (!self.connection.must_stop(true)).then(|| position.perft(depth));
        }
        position
            .legal_moves()
            .into_iter()
            .map(|mv| self.count(&position.after(mv), depth - 1))
            .sum()
    }
}

/// It finds the sacrifices that the usual search is slow to believe in. It cannot be stopped, so its budget is small.
fn proved_mate(history: &History, most: i32) -> Option<Variation> {
    let mate = MateSearch::new(BUDGET / 8).mate(history.position(), most as usize)?;
    let is_in_time = history.quiet_plies() + mate.line.len() as u32 <= NO_CAPTURE_LIMIT;
    (is_in_time && !history.loses_by_repetition(mate.line[0])).then(|| Variation {
        score: Eval::Mate(mate.moves as i32).score(),
        moves: mate.line,
    })
}
