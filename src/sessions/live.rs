//! A session of any game, as the map and the upkeep see it.

use std::any::Any;
use std::sync::Arc;
use std::time::{Duration, Instant};

use async_trait::async_trait;

use super::registry::House;
use super::table::Table;
use super::{Hosted, Session};
use crate::store::{GameId, Header, StoreError, Tail};

type Loaded = Result<Arc<dyn Live>, StoreError>;

/// How to bring one kind of game back from its log.
#[derive(Clone, Copy)]
pub struct Kind {
    pub(super) name: &'static str,
    pub(super) load: fn(Arc<House>, GameId, Header, Tail) -> Loaded,
}

impl Kind {
    pub fn of<G: Hosted>() -> Kind {
        Kind {
            name: G::KIND,
            load: |house, id, header, tail| {
                let session = Session::<G>::new(house, id, header, Table::load(&tail.changes)?);
                session.hear(&tail.notes);
                Ok(session)
            },
        }
    }
}

#[async_trait]
pub trait Live: Any + Send + Sync {
    fn header(&self) -> &Header;

    fn touch(&self);

    fn idle_for(&self) -> Duration;

    fn open_streams(&self) -> usize;

    /// Has the streams show that they are alive, or with `anew` send the game again.
    fn ping(&self, anew: bool);

    fn end_streams(&self);

    async fn follow(&self);

    fn resume_chores(self: Arc<Self>);

    /// Lets a flag fall, or gets a chore going.
    async fn wake(self: Arc<Self>);

    /// Renews presence, and lets go of what has lapsed.
    fn tidy(self: Arc<Self>);
}

#[async_trait]
impl<G: Hosted> Live for Session<G> {
    fn header(&self) -> &Header {
        &self.header
    }

    fn touch(&self) {
        *self.used.lock() = Instant::now();
    }

    fn idle_for(&self) -> Duration {
        self.used.lock().elapsed()
    }

    fn open_streams(&self) -> usize {
        self.streams()
    }

    fn ping(&self, anew: bool) {
        self.signal
            .send_modify(|signal| signal.revision += u64::from(anew));
    }

    fn end_streams(&self) {
        self.signal.send_modify(|signal| signal.closed = true);
    }

    async fn follow(&self) {
        match self.refresh().await {
            Ok(()) => {}
            // Each page connects again, and is told why.
            Err(StoreError::Gone | StoreError::Damaged(_)) => self.end_streams(),
            Err(error) => {
                tracing::debug!(game = self.id, %error, "a followed game could not be read");
                self.house.missed_news();
            }
        }
    }

    fn resume_chores(self: Arc<Self>) {
        self.start_chores();
    }

    async fn wake(self: Arc<Self>) {
        self.serve(None).await;
        self.start_chores();
    }

    fn tidy(self: Arc<Self>) {
        *self.frames.lock() = Vec::new();
        if self.has_company() {
            tokio::spawn(async move {
                self.announce().await;
                self.follow().await;
            });
        }
    }
}
