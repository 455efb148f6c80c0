//! The games, in files that are each written whole. So a run that was stopped goes on where it was.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    thread,
};

use qipan::games::xiangqi::engine::Engine;

use crate::{Failure, games::Game};

const GAMES_IN_A_PART: u64 = 200;

fn path(folder: &Path, part: u64) -> PathBuf {
    folder.join(format!("part-{part:04}.txt"))
}

pub fn play_missing(folder: &Path, parts: u64, nodes: u64, jobs: usize) -> Result<(), Failure> {
    fs::create_dir_all(folder)?;
    let next = AtomicU64::new(0);
    let work = || -> io::Result<()> {
        let mut engine = Engine::new();
        let taken =
            std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&part| part < parts);
        for part in taken.filter(|&part| !path(folder, part).exists()) {
            let seeds = part * GAMES_IN_A_PART..(part + 1) * GAMES_IN_A_PART;
            let games = String::from_iter(
                seeds.map(|seed| format!("{}\n", Game::play(&mut engine, nodes, seed))),
            );
            let unfinished = path(folder, part).with_extension("new");
            fs::write(&unfinished, games)?;
            fs::rename(unfinished, path(folder, part))?;
        }
        Ok(())
    };
    thread::scope(|scope| {
        let jobs = Vec::from_iter((0..jobs).map(|_| scope.spawn(work)));
        jobs.into_iter()
            .try_for_each(|job| Ok(job.join().map_err(|_| "a game panicked")??))
    })
}

pub fn read(folder: &Path, parts: u64) -> Result<Vec<Game>, Failure> {
    let mut games = Vec::new();
    for part in 0..parts {
        for line in fs::read_to_string(path(folder, part))?.lines() {
            games.push(line.parse()?);
        }
    }
    Ok(games)
}
