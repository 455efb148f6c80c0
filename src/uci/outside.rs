//! Another UCI engine, run as a child process and never trusted.

use std::{
    io::{self, BufReader, Write},
    path::Path,
    process::{Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use super::{info::Info, line::read_line, moves, process::Process};
use crate::games::xiangqi::engine::{Progress, Variation};
use crate::games::xiangqi::{History, Move, Position};

/// Some engines load a large network before they answer.
const START_TIMEOUT: Duration = Duration::from_secs(5);
/// How much longer than it was told an engine may take over a move.
const GRACE: Duration = Duration::from_secs(1);
/// How often a search is asked whether it must stop.
const POLL: Duration = Duration::from_millis(20);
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
    /// How many lines it is set to search, if it has that option.
    multi_pv: Option<usize>,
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
        let offers = |option| options.iter().any(|line| line.starts_with(option));
        engine.multi_pv = offers("option name MultiPV ").then_some(1);
        if offers("option name UCI_Variant ") {
            engine.set_option("UCI_Variant", "xiangqi");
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
            multi_pv: None,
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

    /// The engine's best `lines`, each cut before any illegal move. There are none if it tells none.
    /// Blocks like [`Outside::best_move`], or until `must_stop` says so.
    pub fn analyse(
        &mut self,
        history: &History,
        lines: usize,
        think: Duration,
        must_stop: &dyn Fn() -> bool,
    ) -> Result<Progress, OutsideError> {
        self.go(history, lines, think);
        let said = self.read_until("bestmove", think.saturating_add(GRACE), must_stop);
        let said = said.inspect_err(|_| self.process.kill())?;
        let infos = Vec::from_iter(said.iter().filter_map(|line| Info::parse(line)));
        let mut progress = Progress::default();
        for info in (1..=lines).filter_map(|rank| infos.iter().rfind(|info| info.rank == rank)) {
            let moves = self.read_moves(history.position(), &info.moves);
            let is_other = |line: &Variation| line.moves[0] != moves[0];
            if !moves.is_empty() && progress.lines.iter().all(is_other) {
                progress.depth = progress.depth.max(info.depth);
                let score = info.eval.score();
                progress.lines.push(Variation { score, moves });
            }
        }
        progress.lines.sort_by_key(|line| -line.score);
        Ok(progress)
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

    /// An engine that lacks the option passes it over.
    pub fn set_option(&mut self, name: &str, value: &str) {
        self.send(&format!("setoption name {name} value {value}"));
    }

    /// Has the engine forget its earlier searches.
    pub fn new_game(&mut self) -> Result<(), OutsideError> {
        self.ask("ucinewgame\nisready", "readyok", START_TIMEOUT)
            .map(drop)
    }

    /// The moves go with the position, so that the engine can see repetitions.
    fn describe(&self, history: &History) -> String {
        let moves: Vec<String> = history
            .moves()
            .iter()
            .map(|&mv| moves::write(mv, self.first_rank))
            .collect();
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
        moves::read(position, text, self.first_rank)
    }

    fn read_moves(&self, start: &Position, words: &[&str]) -> Vec<Move> {
        let moves = words.iter().scan(start.clone(), |position, word| {
            let mv = self.read(position, word)?;
            *position = position.after(mv);
            Some(mv)
        });
        moves.collect()
    }

    fn send(&self, text: &str) {
        // An engine that has closed its input shows as dead or hung when its answer is awaited.
        self.commands.send(format!("{text}\n")).ok();
    }

    fn go(&mut self, history: &History, lines: usize, think: Duration) {
        if self.multi_pv.is_some_and(|set| set != lines) {
            self.multi_pv = Some(lines);
            self.set_option("MultiPV", &lines.to_string());
        }
        let (position, millis) = (self.describe(history), think.as_millis().max(1));
        self.send(&format!("{position}\ngo movetime {millis}"));
    }

    fn ask_move(
        &mut self,
        history: &History,
        think: Duration,
        timeout: Duration,
    ) -> Result<String, OutsideError> {
        self.go(history, 1, think);
        let lines = self.read_until("bestmove", timeout, &|| false)?;
        let word = lines.last().and_then(|line| line.split_whitespace().nth(1));
        Ok(word.unwrap_or_default().chars().take(20).collect())
    }

    fn ask(
        &mut self,
        request: &str,
        answer: &'static str,
        timeout: Duration,
    ) -> Result<Vec<String>, OutsideError> {
        self.send(request);
        self.read_until(answer, timeout, &|| false)
    }

    /// Gives the lines up to and including the first that starts with `answer`.
    fn read_until(
        &mut self,
        answer: &'static str,
        timeout: Duration,
        must_stop: &dyn Fn() -> bool,
    ) -> Result<Vec<String>, OutsideError> {
        if !matches!(self.process.child.try_wait(), Ok(None)) {
            return Err(OutsideError::Died);
        }
        let (start, mut lines, mut bytes) = (Instant::now(), Vec::new(), 0);
        let mut told_to_stop = false;
        while bytes < MAX_BYTES_PER_ANSWER {
            if !told_to_stop && must_stop() {
                told_to_stop = true;
                self.send("stop");
            }
            let left = timeout
                .checked_sub(start.elapsed())
                .ok_or(OutsideError::Hung(answer))?;
            let line = match self.lines.recv_timeout(left.min(POLL)) {
                Ok(line) => line.ok_or(OutsideError::Flooded)?,
                Err(RecvTimeoutError::Timeout) => continue,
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
    fn lines_are_the_latest_exact_ones_and_end_before_an_illegal_move() {
        let go = "echo info depth 1 multipv 1 score cp 1 pv a4a5
            echo info depth 9 seldepth 12 multipv 1 score mate 3 nodes 7 pv h3e3 h10g8 e3e9 a7a6
            echo info depth 9 multipv 2 score cp -20 wdl 1 2 3 pv b1c3
            echo info depth 9 multipv 3 score cp -30 pv a1a9
            echo info depth 10 multipv 2 score cp 50 lowerbound pv c4c5
            read -r stop; echo bestmove h3e3";
        let (start, hour) = (History::new(Position::start()), Duration::from_secs(3600));
        let found = mock("a4a5", go).unwrap().analyse(&start, 3, hour, &|| true);
        let Progress { depth, lines, .. } = found.unwrap();
        let line = |score, moves: &[&str]| Variation {
            score,
            moves: moves.iter().map(|mv| mv.parse().unwrap()).collect(),
        };
        assert_eq!(depth, 9);
        assert_eq!(
            lines,
            [line(29_995, &["h2e2", "h9g7"]), line(-20, &["b0c2"])]
        );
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
