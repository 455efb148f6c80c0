//! Live games of any kind: who may act on them, the order of their changes, and who must be told.

mod act;
mod activity;
mod actor;
mod analyses;
mod any_session;
mod append;
mod background;
mod broadcast;
mod chat;
mod collections;
mod create;
mod error;
mod keys;
mod log;
mod next_game;
mod presence;
mod receipts;
mod recent;
mod registry;
mod seating;
mod senders;
mod session;
mod shared;
mod snapshots;
mod state;
mod sweeper;
#[cfg(test)]
mod tests;
mod uptime;
mod writer;

pub use actor::Actor;
pub use analyses::{Analyses, Look, Looker};
pub use any_session::AnySession;
pub use broadcast::{Rendering, Signal, Subscription};
pub use chat::{Chat, Line};
pub use collections::{Listed, Part};
pub use error::{ActError, SessionError};
pub use keys::{Access, Browser, mask};
pub use log::Entry;
pub use presence::Presence;
pub use receipts::Receipt;
pub use registry::{FromSession, Loader, Options, Sessions};
pub use senders::{Answered, LastAnswer};
pub use session::Session;
pub use snapshots::Snapshot;
pub use sweeper::Stats;
