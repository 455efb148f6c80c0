pub mod fixtures;
#[cfg(unix)]
#[path = "../../../tests/support/postgres.rs"]
pub mod instance;
mod suite;
