//! The real binary on a free port, and what the system knows of a process.

use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::connection::{Connection, get};

const OURS: &str = env!("CARGO_BIN_EXE_qipan");
/// The unit of the times in `/proc`.
const TICK: Duration = Duration::from_millis(10);

/// A child process, which is killed when this is dropped.
pub struct Process {
    pub child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Process {
    pub fn start(command: &mut Command) -> Process {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap()).lines();
        Process { child, output }
    }

    pub fn line(&mut self) -> String {
        self.output.next().expect("the process has ended").unwrap()
    }

    /// User and system time, of all its threads.
    pub fn cpu(&self) -> Duration {
        let stat = self.read("stat");
        let fields = stat.rsplit_once(") ").unwrap().1.split(' ');
        let times = fields.skip(11).take(2);
        times.map(|it| TICK * it.parse().unwrap()).sum()
    }

    /// Resident memory.
    pub fn mebibytes(&self) -> f64 {
        self.memory("VmRSS:")
    }

    /// The most that was ever resident.
    pub fn peak_mebibytes(&self) -> f64 {
        self.memory("VmHWM:")
    }

    fn memory(&self, name: &str) -> f64 {
        let status = self.read("status");
        let mut words = status.split_once(name).unwrap().1.split_whitespace();
        words.next().unwrap().parse::<f64>().unwrap() / 1024.0
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).unwrap()
    }

    fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

pub struct Server {
    pub address: SocketAddr,
    pub process: Process,
    command: Command,
    folder: TempDir,
}

impl Server {
    /// Stores its games in a new SQLite file, unless a flag names another `--database`.
    pub fn start(flags: &[&str]) -> Server {
        Server::of(OURS, &[&["--no-rate-limit"], flags].concat())
    }

    /// Takes each client's address from `X-Forwarded-For`.
    pub fn with_limits() -> Server {
        Server::of(OURS, &["--trust-proxy"])
    }

    pub fn of(binary: &str, flags: &[&str]) -> Server {
        let mut command = Command::new(binary);
        // The system's temporary folder may be in memory.
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        command.env_clear().env("RUST_LOG", "warn");
        command.args(["--listen", "127.0.0.1:0"]);
        command.args(flags).current_dir(&folder);
        let (process, address) = launch(&mut command);
        Server {
            address,
            process,
            command,
            folder,
        }
    }

    pub fn file(&self) -> PathBuf {
        self.folder.path().join("qipan.db")
    }

    /// As `kill -9`.
    pub fn kill(&mut self) {
        self.process.kill();
    }

    /// Kills the server if it still runs, and starts it again on the same database.
    pub fn restart(&mut self) {
        self.kill();
        (self.process, self.address) = launch(&mut self.command);
    }

    pub async fn connect(&self) -> Connection {
        Connection::open(self.address).await
    }

    /// The server must have been started with `--metrics`.
    pub async fn metric(&self, name: &str) -> usize {
        let mut connection = self.connect().await;
        let answer = connection.ask(&get("/metrics")).await;
        let mut lines = str::from_utf8(answer.body).unwrap().lines();
        let value = lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        value.unwrap().parse().unwrap()
    }
}

fn launch(command: &mut Command) -> (Process, SocketAddr) {
    let mut process = Process::start(command);
    let greeting = process.line();
    let (_, address) = greeting.split_once("http://").unwrap();
    (process, address.parse().unwrap())
}
