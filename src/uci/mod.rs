//! The Universal Chess Interface: our engine in other programs, and other engines in ours.

mod command;
mod connection;
mod dialect;
mod go;
mod info;
mod line;
mod moves;
mod outside;
mod process;
mod server;

pub use outside::{Outside, OutsideError};
pub use server::serve;

#[cfg(test)]
mod tests;
