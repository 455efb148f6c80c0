//! The Universal Chess Interface: our engine in other programs, and other engines in ours.

mod command;
mod info;
mod line;
mod outside;
mod process;
mod server;

pub use outside::{Outside, OutsideError};
pub use server::serve;
