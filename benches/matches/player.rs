//! The two kinds of player in a match.

use std::{
    convert::Infallible,
    path::PathBuf,
    str::FromStr,
    time::{Duration, Instant},
};

use qipan::{
    games::xiangqi::{
        History, Move,
        engine::{Engine, Level},
    },
    uci::Outside,
};
use rand::Rng;

use crate::Failure;

/// A player as named on the command line.
#[derive(Clone)]
pub enum Entrant {
    Level(Level),
    Program(PathBuf),
}

impl FromStr for Entrant {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Entrant, Infallible> {
        let level = text.parse().ok().and_then(Level::new);
        Ok(level.map_or_else(|| Entrant::Program(text.into()), Entrant::Level))
    }
}

pub enum Player {
    BuiltIn(Engine, Level),
    Outside(Outside),
}

impl Player {
    pub fn new(entrant: &Entrant, threads: usize) -> Result<Player, Failure> {
        let mut player = match entrant {
            Entrant::Level(level) => Player::BuiltIn(Engine::new(), *level),
            Entrant::Program(path) => Player::Outside(Outside::start(path)?),
        };
        match &mut player {
            Player::BuiltIn(engine, _) => engine.set_threads(threads),
            Player::Outside(engine) => engine.set_option("Threads", &threads.to_string()),
        }
        Ok(player)
    }

    pub fn new_game(&mut self) -> Result<(), Failure> {
        match self {
            Player::BuiltIn(engine, _) => engine.forget(),
            Player::Outside(engine) => engine.new_game()?,
        }
        Ok(())
    }

    pub fn choose(
        &mut self,
        history: &History,
        think: Duration,
        rng: &mut dyn Rng,
    ) -> Result<Move, Failure> {
        match self {
            Player::BuiltIn(engine, level) => {
                // Like `go movetime`: unused time is lost, so there is no point in stopping early.
                let start = Instant::now();
                let choice = engine.choose(history, *level, &|_| start.elapsed() >= think, rng);
                Ok(choice.ok_or("no legal move")?.best)
            }
            Player::Outside(engine) => Ok(engine.best_move(history, think)?),
        }
    }
}
