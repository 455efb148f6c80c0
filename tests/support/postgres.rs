//! A PostgreSQL server of the caller's own, in a temporary folder and on a free loopback port.

#![allow(
    dead_code,
    reason = "the unit tests, HTTP tests and benchmark each use a part"
)]

use std::fs::{self, File};
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const PASSWORD: &str = "open-sesame";

pub struct Instance {
    folder: TempDir,
    programs: PathBuf,
    /// The user and group to run as, since PostgreSQL refuses root.
    owner: Option<(u32, u32)>,
    pub port: u16,
    server: Option<Child>,
}

impl Instance {
    /// Starts one that does not wait for the disk, which only a power cut could tell.
    pub fn start() -> Self {
        Self::start_with("fsync = off\nshared_buffers = 16MB", &[])
    }

    /// Starts one with these lines in its configuration, and these files in its data folder.
    pub fn start_with(settings: &str, files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let is_root = folder.path().metadata().unwrap().uid() == 0;
        let id = |flag| {
            output(Command::new("id").args([flag, "postgres"]))
                .parse()
                .unwrap()
        };
        let mut this = Self {
            folder,
            programs: programs(),
            owner: is_root.then(|| (id("-u"), id("-g"))),
            port: free_port(),
            server: None,
        };
        this.set_owner(this.folder());
        this.write("password", PASSWORD);
        output(this.command("initdb").args([
            "--pgdata=data",
            "--username=qipan",
            "--pwfile=password",
            "--auth-local=trust",
            // SCRAM is slow in a debug build, so only the TLS test uses it.
            "--auth-host=password",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        ]));
        this.write("data/postgresql.auto.conf", settings);
        for (name, text) in files {
            this.write(&format!("data/{name}"), text);
        }
        // Someone else may take the port before the server does.
        let started = (0..5).any(|_| {
            this.port = free_port();
            this.launch()
        });
        assert!(started, "PostgreSQL did not start:\n{}", this.log());
        this
    }

    pub fn url(&self) -> String {
        format!(
            "postgres://qipan:{PASSWORD}@127.0.0.1:{}/postgres",
            self.port
        )
    }

    /// Holds the socket, and the data folder `data`.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder().join("log")).unwrap()
    }

    /// One of PostgreSQL's programs, set up to talk to this server.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(self.programs.join(program));
        command
            .current_dir(self.folder())
            .env_clear()
            .env("PGHOST", self.folder())
            .env("PGPORT", self.port.to_string())
            .env("PGUSER", "qipan")
            .env("PGDATABASE", "postgres")
            .env("LC_ALL", "C");
        if let Some((user, group)) = self.owner {
            command.uid(user).gid(group);
        }
        command
    }

    pub fn sql(&self, sql: &str) -> String {
        output(self.command("psql").args(["-XAtq", "-c", sql]))
    }

    /// Shuts down in good order.
    pub fn stop(&mut self) {
        self.end("-INT");
    }

    /// Kills every process of the server, with no warning.
    pub fn kill(&mut self) {
        self.freeze();
        self.signal_children("-KILL");
        self.end("-KILL");
    }

    pub fn start_again(&mut self) {
        // The killed processes hold their shared memory for a moment.
        let start = Instant::now();
        while !self.launch() {
            assert!(start.elapsed().as_secs() < 60, "{}", self.log());
        }
    }

    /// Leaves the connections open, but silent.
    pub fn freeze(&self) {
        self.signal("-STOP");
        self.signal_children("-STOP");
    }

    pub fn thaw(&self) {
        self.signal_children("-CONT");
        self.signal("-CONT");
    }

    fn launch(&mut self) -> bool {
        let log = File::options()
            .append(true)
            .create(true)
            .open(self.folder().join("log"));
        let mut server = self.command("postgres");
        server
            .args(["-D", "data", "-h", "127.0.0.1", "-k"])
            .arg(self.folder());
        self.server = Some(server.stderr(log.unwrap()).spawn().unwrap());
        let start = Instant::now();
        while !self
            .command("pg_isready")
            .output()
            .unwrap()
            .status
            .success()
        {
            assert!(start.elapsed().as_secs() < 60, "{}", self.log());
            if self
                .server
                .take_if(|server| server.try_wait().unwrap().is_some())
                .is_some()
            {
                return false;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        true
    }

    fn end(&mut self, signal: &str) {
        self.signal(signal);
        if let Some(mut server) = self.server.take() {
            server.wait().unwrap();
        }
    }

    fn signal(&self, signal: &str) {
        if let Some(server) = &self.server {
            output(Command::new("kill").args([signal, &server.id().to_string()]));
        }
    }

    fn signal_children(&self, signal: &str) {
        if let Some(server) = &self.server {
            let parent = server.id().to_string();
            Command::new("pkill")
                .args([signal, "-P", &parent])
                .status()
                .unwrap();
        }
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.folder().join(name);
        fs::write(&path, text).unwrap();
        fs::set_permissions(&path, PermissionsExt::from_mode(0o600)).unwrap();
        self.set_owner(&path);
    }

    fn set_owner(&self, path: &Path) {
        if let Some((user, group)) = self.owner {
            chown(path, Some(user), Some(group)).unwrap();
        }
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        self.thaw();
        self.end("-QUIT");
    }
}

fn free_port() -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.local_addr().unwrap().port()
}

/// The folder of PostgreSQL's programs: on the path, by `pg_config`, or where Debian puts it.
fn programs() -> PathBuf {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let configured = Command::new("pg_config").arg("--bindir").output();
    let configured = configured.map(|said| String::from_utf8_lossy(&said.stdout).trim().into());
    let debian = fs::read_dir("/usr/lib/postgresql")
        .into_iter()
        .flatten()
        .flatten();
    std::env::split_paths(&path)
        .chain(configured)
        .chain(debian.map(|version| version.path().join("bin")))
        .find_map(|folder| Some(folder.join("initdb").canonicalize().ok()?.parent()?.into()))
        .expect("PostgreSQL is not installed: initdb was not found")
}

pub fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {complaint}");
    String::from_utf8_lossy(&output.stdout).trim().into()
}
