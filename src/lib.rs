//! Lights Out, Minesweeper and Xiangqi, played in any browser over a shared link.
//!
//! The product is the `qipan` binary. The hidden modules are public only for it, the tests and the
//! benchmarks, and may change in any release.

mod cli;
#[doc(hidden)]
pub mod games;
mod jobs;
mod limits;
mod server;
mod sessions;
mod settings;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod uci;
mod web;

#[doc(hidden)]
pub use {cli::run, sessions::Entry};
