//! The event log and the few tables beside it, on SQLite or PostgreSQL.
//!
//! The store knows no game's rules: to it, a change is a line of JSON.

#[macro_use]
mod sql;

mod batchers;
mod copy;
mod error;
mod interface;
mod open;
mod postgres;
mod sqlite;
#[cfg(test)]
mod tests;
mod types;

pub use copy::copy;
pub use error::{OpenError, Result, StoreError};
pub use interface::{LONGEST_BEAT, Store};
pub use open::{backup, open, open_beside_server};
pub use sql::{Database, Sql};
pub use types::{Append, Change, GameId, Header, Millis, Note, Notification, Schedule, Tail};
pub(crate) use types::{millis, now};
