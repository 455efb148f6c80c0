//! The real binary, on a free port and with a database of its own.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const PATIENCE: Duration = Duration::from_secs(60);
/// For reviews and the largest files, over which a debug build takes up to thirty times longer.
pub const LONG_PATIENCE: Duration = Duration::from_secs(300);

pub struct Server {
    pub url: String,
    /// The second line that it printed.
    pub sharing: String,
    pub child: Child,
    pub folder: TempDir,
    flags: Vec<String>,
}

/// The binary, with none of the caller's settings.
pub fn qipan() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qipan"));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("QIPAN_")) {
        command.env_remove(name);
    }
    command
}

impl Server {
    pub fn start() -> Server {
        Server::with(&[])
    }

    pub fn with(flags: &[&str]) -> Server {
        Server::inside(TempDir::new().unwrap(), flags)
    }

    /// Runs in that folder, where the database is `qipan.db` unless a flag names another.
    pub fn inside(folder: TempDir, flags: &[&str]) -> Server {
        Server::with_env(folder, flags, &[])
    }

    /// The variables last until a restart.
    pub fn with_env(folder: TempDir, flags: &[&str], env: &[(&str, &str)]) -> Server {
        let flags: Vec<String> = flags.iter().map(ToString::to_string).collect();
        let (child, url, sharing) = spawn(&folder, "127.0.0.1:0", &flags, env);
        Server {
            url,
            sharing,
            child,
            folder,
            flags,
        }
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("qipan.db")
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// As `kill -9`.
    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    /// Asks it to stop, and waits until it has.
    #[cfg(unix)]
    pub fn terminate(&mut self) {
        let id = self.child.id().to_string();
        // The shell's own `kill`, since a bare machine has no program of that name.
        let kill = format!("kill -TERM {id}");
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        let status = eventually("the exit", || self.child.try_wait().unwrap());
        assert!(status.success(), "{}", self.log());
    }

    /// Kills the server if it still runs, and starts it again at the same address.
    pub fn restart(&mut self) {
        self.restart_with(&[]);
    }

    pub fn restart_with(&mut self, env: &[(&str, &str)]) {
        self.kill();
        self.child = spawn(
            &self.folder,
            self.url.trim_start_matches("http://"),
            &self.flags,
            env,
        )
        .0;
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

fn spawn(
    folder: &TempDir,
    address: &str,
    flags: &[String],
    env: &[(&str, &str)],
) -> (Child, String, String) {
    let log = folder.path().join("log");
    let mut child = qipan()
        .current_dir(folder)
        .env("QIPAN_LISTEN", address)
        .env("QIPAN_PUBLIC_URL", "")
        .env("RUST_LOG", "trace")
        .env("RUST_BACKTRACE", "0")
        .envs(env.iter().copied())
        .args(flags)
        .stdout(Stdio::piped())
        .stderr(
            File::options()
                .create(true)
                .append(true)
                .open(&log)
                .unwrap(),
        )
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let Some(first) = lines.next() else {
        child.wait().unwrap();
        panic!(
            "the server did not start: {}",
            fs::read_to_string(log).unwrap()
        );
    };
    let url = first[first.find("http://").unwrap()..].to_owned();
    (child, url, lines.next().unwrap())
}

/// Asks again and again until there is an answer.
pub fn eventually<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(answer) = check() {
            return answer;
        }
        assert!(started.elapsed() < PATIENCE, "waited in vain for {what}");
        sleep(Duration::from_millis(20));
    }
}
