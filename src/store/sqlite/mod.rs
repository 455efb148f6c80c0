//! The store of a single server: one SQLite file, or memory.

mod connections;
mod file;
mod log;
mod statements;
mod store;
mod tables;
#[cfg(test)]
mod tests;
mod writer;

pub use file::{backup, open_existing, unusable};
pub use statements::SecondConnection;
pub use store::Sqlite;
