//! Lights Out, Minesweeper and Xiangqi, played in any browser over a shared link.
//!
//! The product is the `qipan` binary. The hidden modules are public only for it, the tests and the
//! benchmarks, and may change in any release.

#[doc(hidden)]
#[macro_use]
pub mod store;

mod cli;
mod contests;
#[doc(hidden)]
pub mod games;
mod jobs;
mod limits;
mod players;
mod server;
mod sessions;
mod settings;
#[doc(hidden)]
pub mod uci;
mod web;

#[doc(hidden)]
pub use {
    cli::run,
    contests::{DailyBoard, Homework, Race, Tournament},
    sessions::Entry,
};
