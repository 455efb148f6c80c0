//! What all sessions share.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};

use dashmap::DashSet;

use super::roster::Roster;
use super::seating::Loan;
use super::uptime::Uptime;
use crate::jobs::Pools;
use crate::store::{GameId, Store, StoreError};

pub struct Shared {
    pub store: Arc<dyn Store>,
    pub roster: Arc<dyn Roster>,
    pub uptime: Uptime,
    pub pools: Pools,
    /// Tells this server's notes from those of others.
    pub server_id: String,
    pub changes: AtomicU64,
    /// Set when a followed game may be behind the store.
    pub missed_notifications: AtomicBool,
    /// The games whose visits and summaries are still to be stored.
    pub unlisted: DashSet<GameId>,
}

impl Shared {
    pub async fn new(
        store: Arc<dyn Store>,
        roster: Arc<dyn Roster>,
        pools: Pools,
    ) -> Result<Shared, StoreError> {
        Ok(Shared {
            uptime: Uptime::start(&*store).await?,
            store,
            roster,
            pools,
            server_id: format!("{:x}", rand::random::<u64>()),
            changes: AtomicU64::new(0),
            missed_notifications: AtomicBool::new(false),
            unlisted: DashSet::new(),
        })
    }

    pub async fn is_in_force(&self, loan: &Loan) -> Result<bool, StoreError> {
        Ok(self.roster.link_secret(&loan.from).await? == loan.secret)
    }
}
