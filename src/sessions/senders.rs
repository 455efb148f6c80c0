//! Tells a page's stream what the page's own click was answered with, so that it is not sent twice.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;

/// An update that went out in an answer.
pub struct Answered {
    pub base: u64,
    pub digest: u64,
    /// The streams' revision that it includes.
    pub revision: u64,
}

/// A request holds the lock from before it acts until it has its answer.
pub type LastAnswer = tokio::sync::Mutex<Option<Answered>>;

/// The pages that have a stream on this server and may click, each by its random number.
#[derive(Default)]
pub struct Senders(Mutex<Vec<(u64, Weak<LastAnswer>)>>);

impl Senders {
    /// The sender is known for as long as its stream keeps what this returns.
    pub fn add(&self, sender: u64) -> Arc<LastAnswer> {
        let (mut senders, last_answer) = (self.0.lock(), Arc::default());
        senders.retain(|(other, it)| *other != sender && it.strong_count() > 0);
        senders.push((sender, Arc::downgrade(&last_answer)));
        last_answer
    }

    pub fn find(&self, sender: u64) -> Option<Arc<LastAnswer>> {
        let senders = self.0.lock();
        senders.iter().find(|it| it.0 == sender)?.1.upgrade()
    }
}
