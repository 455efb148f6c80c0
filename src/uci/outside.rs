//! Another UCI engine, run as a child process and never trusted.

use std::{
    io::{self, BufReader, Write},
    path::Path,
    process::{Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use super::{line::read_line, process::Process};
use crate::games::xiangqi::{History, Move, Point, Position};

/// Some engines load a large network before they answer.
const START_TIMEOUT: Duration = Duration::from_secs(5);
/// How much longer than it was told an engine may take over a move.
const GRACE: Duration = Duration::from_secs(1);
/// No honest engine says this much before an answer.
const MAX_BYTES_PER_ANSWER: usize = 4 << 20;

#[derive(Debug, thiserror::Error)]
pub enum OutsideError {
    #[error("the engine could not be started: {0}")]
    Start(#[source] io::Error),
    #[error("the engine has exited")]
    Died,
    #[error("the engine hangs: no {0} in time")]
    Hung(&'static str),
    #[error("the engine floods its output")]
    Flooded,
    #[error("the engine answered with the illegal move {0:?}")]
    Illegal(String),
}

/// A running engine. It is killed, with all that it started, when dropped and after any error.
pub struct Outside {
    process: Process,
    commands: Sender<String>,
    lines: Receiver<Option<String>>,
    /// The engine's number for Red's back rank: 0 or 1.
    first_rank: u8,
}

impl Outside {
    /// Starts the engine, and learns from a trial move how it numbers the ranks.
    /// Blocks for up to 15 seconds.
    pub fn start(path: &Path) -> Result<Outside, OutsideError> {
        Outside::launch(&mut Command::new(path), START_TIMEOUT)
    }

    fn launch(command: &mut Command, timeout: Duration) -> Result<Outside, OutsideError> {
        let mut engine = Outside::spawn(command).map_err(OutsideError::Start)?;
        let options = engine.ask("uci", "uciok", timeout)?;
        if options
            .iter()
            .any(|line| line.starts_with("option name UCI_Variant "))
        {
            engine.send("setoption name UCI_Variant value xiangqi");
        }
        engine.ask("ucinewgame\nisready", "readyok", timeout)?;
        // No first move is legal under both numberings.
        let trial = History::new(Position::start());
        let answer = engine.ask_move(&trial, Duration::from_millis(10), timeout)?;
        for first_rank in [0, 1] {
            engine.first_rank = first_rank;
            if engine.read(trial.position(), &answer).is_some() {
                return Ok(engine);
            }
        }
        Err(OutsideError::Illegal(answer))
    }

    /// Both pipes get a thread, since an engine may block either one for ever.
    fn spawn(command: &mut Command) -> io::Result<Outside> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = Process::spawn(command.stderr(Stdio::null()))?;
        let pipes = process.child.stdin.take().zip(process.child.stdout.take());
        let (commands, to_write) = mpsc::channel::<String>();
        let (read, lines) = mpsc::sync_channel(16);
        let engine = Outside {
            process,
            commands,
            lines,
            first_rank: 0,
        };
        let (mut stdin, stdout) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        thread::Builder::new().spawn(move || {
            to_write
                .iter()
                .try_for_each(|text| stdin.write_all(text.as_bytes()))
        })?;
        thread::Builder::new().spawn(move || {
            let mut stdout = BufReader::new(stdout);
            while let Ok(Some(line)) = read_line(&mut stdout)
                && read.send(line.ok()).is_ok()
            {}
        })?;
        Ok(engine)
    }

    /// The engine's move, which is legal. Blocks for `think`, and at worst a second more.
    pub fn best_move(&mut self, history: &History, think: Duration) -> Result<Move, OutsideError> {
        let result = self
            .ask_move(history, think, think.saturating_add(GRACE))
            .and_then(|answer| {
                self.read(history.position(), &answer)
                    .ok_or(OutsideError::Illegal(answer))
            });
        if result.is_err() {
            // A late answer must not be taken for the answer to the next request.
            self.process.kill();
        }
        result
    }

    /// The engine's count of the lines of `depth` moves, by `go perft`.
    pub fn perft(
        &mut self,
        position: &Position,
        depth: u32,
        timeout: Duration,
    ) -> Result<Option<u64>, OutsideError> {
        let lines = self.ask(
            &format!("position fen {}\ngo perft {depth}", position.fen()),
            "Nodes",
            timeout,
        )?;
        Ok(lines
            .last()
            .and_then(|line| line.rsplit(' ').next()?.parse().ok()))
    }

    /// Has the engine forget its earlier searches.
    pub fn new_game(&mut self) -> Result<(), OutsideError> {
        self.ask("ucinewgame\nisready", "readyok", START_TIMEOUT)
            .map(drop)
    }

    /// The moves go with the position, so that the engine can see repetitions.
    fn describe(&self, history: &History) -> String {
        let moves: Vec<String> = history.moves().iter().map(|&mv| self.write(mv)).collect();
        match moves.as_slice() {
            [] => format!("position fen {}", history.start().fen()),
            _ => format!(
                "position fen {} moves {}",
                history.start().fen(),
                moves.join(" ")
            ),
        }
    }

    fn read(&self, position: &Position, text: &str) -> Option<Move> {
        position
            .legal_moves()
            .into_iter()
            .find(|&mv| self.write(mv) == text)
    }

    fn write(&self, mv: Move) -> String {
        let name = |point: Point| {
            format!(
                "{}{}",
                char::from(b'a' + point.file()),
                point.rank() + self.first_rank
            )
        };
        name(mv.from) + &name(mv.to)
    }

    fn send(&self, text: &str) {
        // An engine that has closed its input shows as dead or hung when its answer is awaited.
        self.commands.send(format!("{text}\n")).ok();
    }

    fn ask_move(
        &mut self,
        history: &History,
        think: Duration,
        timeout: Duration,
    ) -> Result<String, OutsideError> {
        let request = format!(
            "{}\ngo movetime {}",
            self.describe(history),
            think.as_millis().max(1)
        );
        let lines = self.ask(&request, "bestmove", timeout)?;
        let word = lines.last().and_then(|line| line.split_whitespace().nth(1));
        Ok(word.unwrap_or_default().chars().take(20).collect())
    }

    /// Sends a request, and gives the lines up to and including the first that starts with `answer`.
    fn ask(
        &mut self,
        request: &str,
        answer: &'static str,
        timeout: Duration,
    ) -> Result<Vec<String>, OutsideError> {
        if !matches!(self.process.child.try_wait(), Ok(None)) {
            return Err(OutsideError::Died);
        }
        self.send(request);
        let (start, mut lines, mut bytes) = (Instant::now(), Vec::new(), 0);
        while bytes < MAX_BYTES_PER_ANSWER {
            let left = timeout
                .checked_sub(start.elapsed())
                .ok_or(OutsideError::Hung(answer))?;
            let line = match self.lines.recv_timeout(left) {
                Ok(line) => line.ok_or(OutsideError::Flooded)?,
                Err(RecvTimeoutError::Timeout) => return Err(OutsideError::Hung(answer)),
                Err(RecvTimeoutError::Disconnected) => return Err(OutsideError::Died),
            };
            bytes += line.len() + size_of::<String>();
            let is_answer = line.split_whitespace().next() == Some(answer);
            lines.push(line);
            if is_answer {
                return Ok(lines);
            }
        }
        Err(OutsideError::Flooded)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// A shell script that answers the trial move with `probe`, and runs `go` for each later one.
    /// `$position` is the last position that it was sent.
    fn mock(probe: &str, go: &str) -> Result<Outside, OutsideError> {
        let script = format!(
            "while read -r line; do case $line in
                uci) echo 'option name UCI_Variant type combo'; echo uciok;;
                *'UCI_Variant value xiangqi') variant=xiangqi;;
                isready) echo readyok;;
                position*) position=$line;;
                go*) if [ $probed ]; then {go}; else probed=$variant; echo bestmove {probe}; fi;;
            esac; done"
        );
        Outside::launch(Command::new("sh").args(["-c", &script]), START_TIMEOUT)
    }

    fn reply(engine: &mut Outside) -> Result<Move, OutsideError> {
        let mut history = History::new(Position::start());
        history.push("h2e2".parse().unwrap());
        engine.best_move(&history, Duration::from_millis(10))
    }

    #[test]
    fn both_rank_numberings_are_detected_and_used_both_ways() {
        for (probe, ours, theirs) in [("a3a4", "h2e2", "h9g7"), ("a4a5", "h3e3", "h10g8")] {
            let go = format!(
                "case $position in *'moves {ours}') echo info depth 1; echo bestmove {theirs} ponder x;; esac"
            );
            assert_eq!(
                reply(&mut mock(probe, &go).unwrap()).unwrap().to_string(),
                "h9g7"
            );
        }
    }

    #[test]
    fn each_failure_is_named_and_ends_the_engine() {
        let cases = [
            ("exit", "has exited"),
            (":", "hangs: no bestmove"),
            ("echo bestmove a9a1", "illegal move \"a9a1\""),
            ("echo 'bestmove (none)'", "illegal move \"(none)\""),
            ("exec yes \"$(printf %9999s .| tr ' ' x)\"", "floods"),
            ("exec cat /dev/zero", "floods"),
        ];
        for (go, words) in cases {
            let mut engine = mock("a3a4", go).unwrap();
            let error = reply(&mut engine).unwrap_err().to_string();
            assert!(error.contains(words), "{go}: {error}");
            assert!(matches!(reply(&mut engine), Err(OutsideError::Died)));
        }
    }

    #[test]
    fn what_is_no_xiangqi_engine_is_refused_at_the_start() {
        assert!(matches!(
            Outside::start(Path::new("/no/such/engine")),
            Err(OutsideError::Start(_))
        ));
        assert!(matches!(mock("e2e4", ":"), Err(OutsideError::Illegal(_))));
        let echo = Outside::launch(&mut Command::new("cat"), Duration::from_millis(50));
        assert!(matches!(echo, Err(OutsideError::Hung("uciok"))));
    }

    #[test]
    fn a_hung_engine_behind_a_wrapper_ends_with_it() {
        let mut engine = mock("a3a4", "sleep 60").unwrap();
        assert!(matches!(reply(&mut engine), Err(OutsideError::Hung(_))));
        // The output closes only when every process that shares it has ended.
        let output = engine.lines.recv_timeout(Duration::from_secs(30));
        assert_eq!(output, Err(RecvTimeoutError::Disconnected));
    }

    #[test]
    fn dropping_it_ends_the_process() {
        let engine = mock("a3a4", ":").unwrap();
        let probe = format!("kill -0 {} 2>/dev/null", engine.process.child.id());
        let is_running = || {
            Command::new("sh")
                .args(["-c", &probe])
                .status()
                .unwrap()
                .success()
        };
        assert!(is_running());
        drop(engine);
        assert!(!is_running());
    }
}
