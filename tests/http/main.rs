//! The real server, driven over HTTP.

mod analysis;
mod batches;
mod client;
#[cfg(unix)]
mod cluster;
mod collections;
mod computer;
#[cfg(unix)]
mod crowd;
#[cfg(unix)]
#[macro_use]
mod deployment;
mod editor;
#[cfg(unix)]
mod faults;
mod forms;
mod hogs;
mod languages;
#[cfg(unix)]
mod learning;
mod lights;
mod matches;
mod mines;
mod pages;
mod playback;
#[cfg(unix)]
mod players;
#[cfg(unix)]
#[path = "../support/postgres.rs"]
mod postgres;
#[cfg(unix)]
mod races;
mod records;
mod replays;
mod review;
mod screens;
mod server;
mod sharing;
mod standards;
mod stored;
mod strangers;
mod study;
#[cfg(unix)]
mod tournaments;
mod updates;
mod variations;
mod xiangqi;

/// A file from the folder of other people's test data, which is not part of the project.
fn shared(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../shared/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
