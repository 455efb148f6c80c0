//! Slow work, on bounded pools that serve clients in turn.

mod analysis;
mod computer;
mod job;
mod pool;
mod queue;

pub use analysis::Analysis;
pub use job::{Deepening, Job, Outdated, Pools};
pub use pool::{JobError, Pool};
pub use queue::Priority;
