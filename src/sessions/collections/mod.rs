//! Files of many games, each stored once as a log of its own. `docs/storage.md` has the layout.

mod cache;
mod part;
mod service;

pub use part::Part;
pub use service::{Collections, Listed};
