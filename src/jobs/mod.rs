//! Slow work, on bounded pools that serve clients in turn.

mod computer;
mod job;
mod pool;
mod queue;

pub use job::{Job, Pools};
pub use pool::JobError;
pub use queue::Priority;
