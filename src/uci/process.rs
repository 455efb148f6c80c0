//! A child process that ends together with all that it started.

use std::io;
use std::process::{Child, Command};

/// Killed when dropped.
pub struct Process {
    pub child: Child,
    /// Leads the child's process group, and kills it once its own input closes. That also happens
    /// when we are killed, or stopped by a Ctrl-C, which does not reach another group.
    watchdog: Option<Child>,
}

impl Process {
    pub fn spawn(command: &mut Command) -> io::Result<Process> {
        let mut watchdog = start_group(command);
        match command.spawn() {
            Ok(child) => Ok(Process { child, watchdog }),
            Err(error) => {
                end_group(&mut watchdog);
                Err(error)
            }
        }
    }

    pub fn kill(&mut self) {
        end_group(&mut self.watchdog);
        if self.child.kill().is_ok() {
            self.child.wait().ok();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A system with no shell has no wrapper scripts either, and does without a group.
#[cfg(unix)]
fn start_group(member: &mut Command) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    let mut shell = Command::new("/bin/sh");
    shell.args([
        "-c",
        "trap '' HUP INT TERM TTIN TTOU; read -r _; kill -s KILL 0",
    ]);
    shell
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let watchdog = shell.process_group(0).spawn().ok()?;
    member.process_group(watchdog.id().cast_signed());
    Some(watchdog)
}

#[cfg(not(unix))]
fn start_group(_: &mut Command) -> Option<Child> {
    None
}

fn end_group(watchdog: &mut Option<Child>) {
    if let Some(mut watchdog) = watchdog.take() {
        // Waiting closes its input first.
        watchdog.wait().ok();
    }
}
