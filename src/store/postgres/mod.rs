//! The store that several servers share: one PostgreSQL database.

mod appends;
mod connect;
mod error;
mod expiry;
mod listener;
mod parameters;
mod pool;
mod schema;
mod statements;
mod store;
#[cfg(all(test, unix))]
mod tests;
mod tls;
mod url;

pub use connect::Connector;
pub use schema::migrate;
pub use store::Postgres;
