//! The other program's commands as they come, also during a search, and our answers.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    fmt::Display,
    io::{self, BufRead, Write},
    sync::mpsc::{self, Receiver, TryRecvError},
    thread,
};

use super::{
    command::{BadCommand, Command},
    line::read_line,
};

/// Commands that may wait for a search to end. Beyond that, the input is not read.
const MAX_WAITING: usize = 1024;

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

/// It is shared by the closures that a search calls.
pub struct Connection<W> {
    commands: Receiver<Command>,
    waiting: RefCell<VecDeque<Command>>,
    output: RefCell<W>,
    failure: Cell<Option<io::Error>>,
    /// Whether the present search or count has been told to end.
    stopped: Cell<bool>,
}

impl<W: Write> Connection<W> {
    pub fn new(input: impl BufRead + Send + 'static, output: W) -> Self {
        Connection {
            commands: read_commands(input),
            waiting: RefCell::default(),
            output: RefCell::new(output),
            failure: Cell::new(None),
            stopped: Cell::new(false),
        }
    }

    /// Fails if anything could not be said.
    pub fn next_command(&self) -> io::Result<Option<Command>> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.stopped.set(false);
        let waiting = self.waiting.borrow_mut().pop_front();
        Ok(waiting.or_else(|| self.commands.recv().ok()))
    }

    pub fn say(&self, text: impl Display) {
        let mut output = self.output.borrow_mut();
        if let Err(error) = writeln!(output, "{text}").and_then(|()| output.flush()) {
            self.failure.set(Some(error));
            self.stopped.set(true);
        }
    }

    pub fn complain(&self, why: impl Display) {
        self.say(format_args!("info string {why}"));
    }

    /// Takes in the commands that have come. Says whether the input has ended.
    fn take_in(&self) -> bool {
        let mut waiting = self.waiting.borrow_mut();
        while waiting.len() < MAX_WAITING && !self.stopped.get() {
            match self.commands.try_recv() {
                Ok(Command::IsReady) if waiting.iter().all(can_wait) => self.say("readyok"),
                Ok(Command::Nothing) => {}
                Ok(command) => waiting.push_back(command),
                Err(error) => return error == TryRecvError::Disconnected,
            }
        }
        false
    }

    /// Whether the work in hand must end. Work with no bound cannot be waited for, so the end of
    /// the input and most commands end it too.
    pub fn must_stop(&self, bounded: bool) -> bool {
        let has_ended = self.take_in();
        let mut waiting = self.waiting.borrow_mut();
        let ends =
            |it: &Command| !can_wait(it) && !matches!(it, Command::Bad(_) | Command::IsReady);
        if take_own(&mut waiting, |it| matches!(it, Command::Stop))
            || !bounded && (has_ended || waiting.iter().any(ends))
        {
            self.stopped.set(true);
        }
        self.stopped.get()
    }

    pub fn take_ponder_hit(&self) -> bool {
        self.take_in();
        take_own(&mut self.waiting.borrow_mut(), |it| {
            matches!(it, Command::PonderHit)
        })
    }

    pub fn is_quit_waiting(&self) -> bool {
        self.waiting
            .borrow()
            .iter()
            .any(|command| matches!(command, Command::Quit))
    }
}

/// Whether a search goes on as if the command had not come.
fn can_wait(command: &Command) -> bool {
    matches!(command, Command::Set(_) | Command::PonderHit)
}

/// Takes such a command, unless it is behind another `go`, and so is meant for that one.
fn take_own(waiting: &mut VecDeque<Command>, is_wanted: impl Fn(&Command) -> bool) -> bool {
    let mut own = waiting
        .iter()
        .take_while(|it| !matches!(it, Command::Go(_) | Command::Perft(_)));
    own.position(is_wanted)
        .and_then(|at| waiting.remove(at))
        .is_some()
}
