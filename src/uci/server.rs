//! `qipan uci`: the built-in engine, driven by another program.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    fmt::Display,
    io::{self, BufRead, Write},
    sync::mpsc::{self, Receiver, TryRecvError},
    thread,
    time::{Duration, Instant},
};

use super::{
    command::{BadCommand, Command, Go, MAX_LINES},
    line::read_line,
};
use crate::games::xiangqi::{
    History, Move, Position,
    engine::{Engine, Eval, Progress},
};

/// Commands that may wait for a search to end. Beyond that, the input is not read.
const MAX_WAITING: usize = 1024;
/// A move count is interrupted only between subtrees of this depth, which take milliseconds.
const PERFT_STRIDE: u32 = 4;

/// How long a search may last when `quit` is waiting behind it.
const QUIT_GRACE: Duration = Duration::from_secs(1);

/// Answers commands until `quit` or the end of the input.
///
/// Commands that arrive during a search wait for it, so a script may be piped in whole. Only
/// `isready` and `stop` act at once. `quit` leaves a search a second to finish, and the end of the
/// input stops only a search that has no limit.
pub fn serve(input: impl BufRead + Send + 'static, output: impl Write + Send) -> io::Result<()> {
    let connection = Connection {
        commands: read_commands(input),
        waiting: RefCell::default(),
        output: RefCell::new(output),
        failure: Cell::new(None),
        stopped: Cell::new(false),
    };
    let (mut engine, mut lines) = (Engine::new(), 1);
    // After a bad position there is none, which is safer than a move for the wrong one.
    let mut game = Some(History::new(Position::start()));
    while let Some(command) = connection.next_command() {
        match (command, &game) {
            (Command::Uci, _) => connection.say(format_args!(
                "id name Qipan {}\nid author the Qipan authors\n\
                 option name UCI_Variant type combo default xiangqi var xiangqi\n\
                 option name MultiPV type spin default 1 min 1 max {MAX_LINES}\nuciok",
                env!("CARGO_PKG_VERSION"),
            )),
            (Command::MultiPv(asked), _) => lines = asked,
            (Command::IsReady, _) => connection.say("readyok"),
            (Command::NewGame, _) => engine.forget(),
            (Command::Position(read), _) => {
                game = read.inspect_err(|why| connection.complain(why)).ok()
            }
            (Command::Go(go), Some(history)) => connection.search(&mut engine, history, &go, lines),
            (Command::Go(_), None) => connection.say("bestmove (none)"),
            (Command::Perft(depth), Some(history)) => connection.perft(history.position(), depth),
            (Command::Perft(_), None) => connection.complain("there is no position"),
            (Command::Bad(why), _) => connection.complain(why),
            (Command::Stop | Command::Nothing, _) => {}
            (Command::Quit, _) => break,
        }
        if let Some(error) = connection.failure.take() {
            return Err(error);
        }
    }
    Ok(())
}

/// Reads on a thread of its own, so that a search can look for commands without blocking.
fn read_commands(mut input: impl BufRead + Send + 'static) -> Receiver<Command> {
    let (sender, commands) = mpsc::sync_channel(1);
    thread::spawn(move || {
        while let Ok(Some(line)) = read_line(&mut input) {
            let command = match line {
                Ok(line) => Command::parse(&line),
                Err(_) if input.skip_until(b'\n').is_ok() => Command::Bad(BadCommand::TooLong),
                Err(_) => break,
            };
            if sender.send(command).is_err() {
                break;
            }
        }
    });
    commands
}

/// The other program's commands and our output, shared by the closures that a search calls.
struct Connection<W> {
    commands: Receiver<Command>,
    waiting: RefCell<VecDeque<Command>>,
    output: RefCell<W>,
    failure: Cell<Option<io::Error>>,
    /// Whether the present search or count has been told to end.
    stopped: Cell<bool>,
}

impl<W: Write> Connection<W> {
    fn next_command(&self) -> Option<Command> {
        self.stopped.set(false);
        self.waiting
            .borrow_mut()
            .pop_front()
            .or_else(|| self.commands.recv().ok())
    }

    fn say(&self, text: impl Display) {
        let mut output = self.output.borrow_mut();
        if let Err(error) = writeln!(output, "{text}").and_then(|()| output.flush()) {
            self.failure.set(Some(error));
            self.stopped.set(true);
        }
    }

    fn complain(&self, why: impl Display) {
        self.say(format_args!("info string {why}"));
    }

    /// Takes in the commands that have come, and says whether the work in hand must end.
    /// Work with no bound cannot be waited for, so any other command ends it too.
    fn must_stop(&self, bounded: bool) -> bool {
        let mut waiting = self.waiting.borrow_mut();
        while waiting.len() < MAX_WAITING && !self.stopped.get() {
            match self.commands.try_recv() {
                Ok(Command::IsReady) if waiting.is_empty() => self.say("readyok"),
                Ok(Command::Nothing) => {}
                Ok(command) => waiting.push_back(command),
                Err(TryRecvError::Disconnected) if !bounded => return true,
                Err(_) => break,
            }
        }
        // A `stop` behind another `go` is meant for that one.
        let mut ours = waiting
            .iter()
            .take_while(|command| !matches!(command, Command::Go(_) | Command::Perft(_)));
        let ends = |command: &Command| !matches!(command, Command::Bad(_) | Command::IsReady);
        if ours.any(|command| matches!(command, Command::Stop))
            || !bounded && waiting.iter().any(ends)
        {
            self.stopped.set(true);
        }
        self.stopped.get()
    }

    fn is_quit_waiting(&self) -> bool {
        self.waiting
            .borrow()
            .iter()
            .any(|command| matches!(command, Command::Quit))
    }

    fn search(&self, engine: &mut Engine, history: &History, go: &Go, lines: usize) {
        let (start, side) = (Instant::now(), history.position().turn());
        let bounded = go.is_bounded(side);
        let time_up = |share: f32| {
            let spent_ms = start.elapsed().as_secs_f32() * 1000.0;
            // Time saved from a clock is of use later; a fixed time is there to be used.
            let out_of_time = go.move_ms.is_some_and(|ms| spent_ms >= ms as f32)
                || go
                    .allotted_ms(side)
                    .is_some_and(|ms| spent_ms >= share * ms as f32);
            let must_quit = start.elapsed() > QUIT_GRACE && self.is_quit_waiting();
            self.must_stop(bounded) || must_quit || out_of_time && !go.infinite
        };
        let choice = engine.analyse(history, go.limits, lines, &time_up, &mut |progress| {
            self.report(progress, start)
        });
        while go.infinite && !self.must_stop(false) {
            thread::sleep(Duration::from_millis(1));
        }
        match choice {
            Some(choice) => self.say(format_args!("bestmove {}", choice.best)),
            None => self.say("bestmove (none)"),
        }
    }

    fn report(&self, progress: &Progress, start: Instant) {
        let (Progress { depth, nodes, .. }, spent) = (progress, start.elapsed());
        let (ms, speed) = (
            spent.as_millis(),
            u128::from(*nodes) * 1_000_000 / spent.as_micros().max(1),
        );
        for (line, rank) in progress.lines.iter().zip(1..) {
            let score = match Eval::of(line.score) {
                Eval::Mate(moves) => format!("mate {moves}"),
                Eval::Centipawns(lead) => format!("cp {lead}"),
            };
            let moves = Vec::from_iter(line.moves.iter().map(Move::to_string)).join(" ");
            self.say(format_args!(
                "info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {ms} pv {moves}"
            ));
        }
    }

    fn perft(&self, position: &Position, depth: u32) {
        let mut total = u64::from(depth == 0);
        for mv in position.legal_moves().into_iter().filter(|_| depth > 0) {
            let Some(count) = self.count(&position.after(mv), depth - 1) else {
                return self.complain("perft was stopped");
            };
            self.say(format_args!("{mv}: {count}"));
            total += count;
        }
        self.say(format_args!("\nNodes searched: {total}"));
    }

    fn count(&self, position: &Position, depth: u32) -> Option<u64> {
        if depth <= PERFT_STRIDE {
            return (!self.must_stop(true)).then(|| position.perft(depth));
        }
        position
            .legal_moves()
            .into_iter()
            .map(|mv| self.count(&position.after(mv), depth - 1))
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufReader, Cursor};

    use super::*;

    fn answers(script: impl Into<Vec<u8>>) -> String {
        let mut output = Vec::new();
        serve(Cursor::new(script.into()), &mut output).unwrap();
        String::from_utf8(output).unwrap()
    }

    fn best_moves(answers: &str) -> Vec<&str> {
        answers
            .lines()
            .filter_map(|line| line.strip_prefix("bestmove "))
            .collect()
    }

    #[test]
    fn a_piped_script_is_answered_in_order_and_in_full() {
        let answers = answers(
            "uci\r\nisready\nposition startpos moves h2e2\ngo depth 3\nposition startpos\ngo perft 2\nquit\n",
        );
        assert!(
            answers.contains("uciok\nreadyok\n") && answers.contains("info depth 3 "),
            "{answers}"
        );
        assert!(answers.ends_with("\nNodes searched: 1920\n"), "{answers}");
        let reply = best_moves(&answers)[0].parse().unwrap();
        assert_eq!(
            Position::start()
                .after("h2e2".parse().unwrap())
                .judge(reply),
            Ok(())
        );
    }

    #[test]
    fn every_kind_of_limit_ends_in_a_legal_move() {
        let limits = [
            "movetime 5",
            "movetime -1",
            "nodes 0",
            "nodes 500",
            "depth 0",
            "wtime 1100 btime 1 winc 4",
            "infinite",
            "depth 60\nquit",
            "depth x",
            "",
        ];
        for limit in limits {
            let best = best_moves(&answers(format!("go {limit}")))[0]
                .parse()
                .unwrap();
            assert_eq!(Position::start().judge(best), Ok(()), "{limit}");
        }
    }

    #[test]
    fn a_mate_is_announced_and_a_mated_side_has_no_move() {
        let fen = "position fen 3k5/R8/9/9/9/9/9/9/9/4K4 w";
        let answers = answers(format!("{fen}\ngo depth 3\n{fen} moves a8e8\ngo depth 3"));
        assert!(answers.contains("score mate 1 "), "{answers}");
        assert_eq!(best_moves(&answers)[1], "(none)");
    }

    #[test]
    fn multipv_gives_that_many_whole_lines() {
        let set = "setoption name MultiPV value";
        let answers = answers(format!("{set} 2\n{set} 0\ngo depth 4"));
        assert!(
            answers.starts_with("info string MultiPV takes"),
            "{answers}"
        );
        let last = answers.lines().filter(|it| it.starts_with("info depth 4 "));
        let lengths = last.map(|it| it.split(" pv ").nth(1).unwrap().split(' ').count());
        assert_eq!(lengths.filter(|&moves| moves >= 3).count(), 2, "{answers}");
    }

    #[test]
    fn bad_input_is_named_and_does_no_harm() {
        let mut script =
            b"\xff\xfe\nposition fen 9/9\ngo perft 99\nposition startpos moves h3e3\ngo depth 1\n"
                .to_vec();
        script.extend("x".repeat(3 << 20).bytes().chain(*b"\nisready\n"));
        let answers = answers(script);
        for words in [
            "unknown command",
            "bad FEN",
            "perft takes",
            "h3e3 is not",
            "(none)",
            "too long\nreadyok",
        ] {
            assert!(answers.contains(words), "{words}: {answers}");
        }
    }

    #[test]
    fn a_search_answers_isready_and_ends_on_stop() {
        let ((input, mut commands), (replies, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let server = thread::spawn(|| serve(BufReader::new(input), output));
        let mut replies = BufReader::new(replies).lines().map(Result::unwrap);
        let mut ask = |command: &str| {
            writeln!(commands, "{command}").unwrap();
            replies
                .find(|line| !line.starts_with("info depth"))
                .unwrap()
        };
        for go in ["go infinite", "go infinite depth 1", "go movetime 3600000"] {
            assert_eq!(ask(&format!("{go}\nisready")), "readyok");
            assert!(ask("stop").starts_with("bestmove "));
        }
        assert_eq!(ask("go perft 12\nstop"), "info string perft was stopped");
        drop(commands);
        server.join().unwrap().unwrap();
    }
}
