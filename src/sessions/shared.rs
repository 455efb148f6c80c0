//! What all sessions share.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};

use dashmap::DashSet;

use super::keys::Browser;
use super::uptime::Uptime;
use crate::games::Millis;
use crate::jobs::Pools;
use crate::store::{GameId, Store, StoreError};

pub struct Shared {
    pub store: Arc<dyn Store>,
    pub uptime: Uptime,
    pub pools: Pools,
    /// Tells this server's notes from those of others.
    pub server_id: String,
    pub changes: AtomicU64,
    /// Set when a followed game may be behind the store.
    pub missed_notifications: AtomicBool,
    /// The games whose entries in the lists of recent games are still to be stored.
    pub unlisted: DashSet<GameId>,
}

impl Shared {
    pub async fn new(store: Arc<dyn Store>, pools: Pools) -> Result<Shared, StoreError> {
        Ok(Shared {
            uptime: Uptime::start(&*store).await?,
            store,
            pools,
            server_id: format!("{:x}", rand::random::<u64>()),
            changes: AtomicU64::new(0),
            missed_notifications: AtomicBool::new(false),
            unlisted: DashSet::new(),
        })
    }

    /// Lists the game among the browser's recent ones. That is a comfort, so a failure is no error.
    pub async fn store_visit(&self, browser: &Browser, game: GameId, at: Millis) {
        if let Err(error) = self.store.visit(&browser.0, game, at).await {
            tracing::debug!(%error, "a visit was not stored");
        }
    }
}
