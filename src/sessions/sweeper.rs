//! What a server does unasked: the heartbeat, deadlines, following other servers, and clearing up.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{MissedTickBehavior, interval};

use super::any_session::AnySession;
use super::append::LEASE;
use super::error::SessionError;
use super::registry::Sessions;
use crate::store::{Header, Notification, StoreError, millis};

const BEAT_EVERY: Duration = Duration::from_millis(400);
const SWEEP_EVERY: Duration = Duration::from_millis(200);
const ABSENCE_EVERY: Duration = Duration::from_secs(1);
const EVICT_EVERY: Duration = Duration::from_secs(5);
/// Proxies close a silent stream, and the page's script gives up on one.
pub const PING_EVERY: Duration = Duration::from_secs(15);
const EXPIRE_EVERY: Duration = Duration::from_secs(60);
const SWEPT_AT_ONCE: usize = 200;
/// After this long without a stored heartbeat, the server calls itself unhealthy.
const UNHEALTHY_AFTER: Duration = Duration::from_secs(3);

/// Figures for the metrics.
pub struct Stats {
    pub games: usize,
    pub streams: usize,
    pub changes: u64,
    pub solver_jobs: usize,
    pub searches: usize,
}

impl<S: ?Sized + AnySession> Sessions<S> {
    /// Starts the periodic tasks, on the caller's runtime.
    pub fn start_sweeper(self: &Arc<Self>) {
        self.every(BEAT_EVERY, Self::beat);
        self.every(SWEEP_EVERY, Self::wake_due_games);
        self.every(SWEEP_EVERY, Self::list_quiet_games);
        self.every(ABSENCE_EVERY, Self::check_absences);
        self.every(EXPIRE_EVERY, Self::expire);
        self.every(
            self.options.idle.clamp(SWEEP_EVERY, EVICT_EVERY),
            Self::evict,
        );
        self.every(PING_EVERY, Self::ping);
        if let Some(notifications) = self.shared.store.notifications() {
            tokio::spawn(self.clone().follow_other_servers(notifications));
        }
    }

    fn every<Task: Future<Output = ()> + Send>(
        self: &Arc<Self>,
        period: Duration,
        task: impl Fn(Arc<Self>) -> Task + Send + 'static,
    ) {
        let sessions = self.clone();
        tokio::spawn(async move {
            let mut ticks = interval(period);
            ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
            loop {
                ticks.tick().await;
                task(sessions.clone()).await;
            }
        });
    }

    async fn follow_other_servers(
        self: Arc<Self>,
        mut notifications: UnboundedReceiver<Notification>,
    ) {
        while let Some(notification) = notifications.recv().await {
            match notification {
                Notification::Changed(id) => self
                    .in_memory(id)
                    .into_iter()
                    .for_each(|it| self.refresh(it)),
                Notification::Missed => self.shared.missed_notifications.store(true, Relaxed),
            }
        }
    }

    fn refresh(&self, session: Arc<S>) {
        let shared = self.shared.clone();
        tokio::spawn(async move {
            match session.refresh().await {
                Ok(()) => {}
                // Each page connects again, and is told why.
                Err(StoreError::Gone | StoreError::Damaged(_)) => {
                    session.streams().broadcast.close()
                }
                Err(error) => {
                    tracing::debug!(game = session.id(), %error, "a followed game could not be read");
                    shared.missed_notifications.store(true, Relaxed);
                }
            }
        });
    }

    async fn beat(self: Arc<Self>) {
        let shared = &self.shared;
        if let Err(error) = shared.uptime.beat(&*shared.store).await {
            if self.is_healthy() {
                tracing::error!(%error, "the heartbeat was not stored");
            }
            return;
        }
        if shared.uptime.take_resumed() {
            tracing::info!("the heartbeat is back, and the clocks go on");
            // The clocks in the browsers ran on meanwhile.
            self.games
                .iter()
                .for_each(|it| it.streams().broadcast.notify());
        }
        if shared.missed_notifications.swap(false, Relaxed) {
            let followed = self.games.iter().filter(|it| it.streams().is_followed());
            followed.for_each(|session| self.refresh(session.clone()));
        }
    }

    async fn wake_due_games(self: Arc<Self>) {
        let now = self.shared.uptime.now().uptime;
        // A failing store is reported by the heartbeat.
        let due = self
            .shared
            .store
            .claim_due(now, now + LEASE, SWEPT_AT_ONCE)
            .await;
        for id in due
            .into_iter()
            .flatten()
            .filter(|id| !self.damaged.contains(id))
        {
            let sessions = self.clone();
            tokio::spawn(async move {
                let Ok(session) = sessions.open_id(id).await else {
                    return;
                };
                if let Err(error) = session.wake().await {
                    tracing::warn!(game = id, %error, "a due action must wait");
                    if matches!(error, SessionError::Store(StoreError::Damaged(_))) {
                        sessions.damaged.insert(id);
                    }
                }
            });
        }
    }

    /// A run of quick moves costs one summary.
    async fn list_quiet_games(self: Arc<Self>) {
        self.store_activity(|activity| {
            activity
                .unlisted
                .is_none_or(|at| at.elapsed() > SWEEP_EVERY)
        })
        .await;
    }

    async fn check_absences(self: Arc<Self>) {
        let minding = self.games.iter().filter(|it| it.minds_absence());
        let minding = Vec::from_iter(minding.map(|it| it.clone()));
        for session in &minding {
            session.see(session.streams().streaming(), 2 * millis(ABSENCE_EVERY));
        }
        // A failing store is reported by the heartbeat.
        let check = |session: Arc<S>| async move { drop(session.check_absence().await) };
        stream::iter(minding)
            .for_each_concurrent(self.written_at_once(), check)
            .await;
    }

    async fn ping(self: Arc<Self>) {
        self.games
            .iter()
            .for_each(|it| it.streams().broadcast.ping());
    }

    async fn expire(self: Arc<Self>) {
        let now = self.shared.uptime.now().wall;
        let before = |age: Duration| now.saturating_sub(millis(age));
        let unplayed = before(self.options.keep_unplayed);
        let played = self.options.keep_played.map(before);
        while let Ok(expired) = self.shared.store.expire(unplayed, played).await
            && !expired.is_empty()
        {
            tracing::info!(games = expired.len(), "old games expired");
            for (_, session) in expired.iter().filter_map(|id| self.games.remove(id)) {
                self.forget_keys(session.header());
                session.streams().broadcast.close();
            }
        }
    }

    /// Drops the idle games from memory, and renews presence in the others.
    async fn evict(self: Arc<Self>) {
        self.games.retain(|id, session| {
            // Every request, stream and search holds a reference to its game.
            let in_use = Arc::strong_count(session) > 1 || self.shared.unlisted.contains(id);
            if !in_use && session.activity().lock().last_used.elapsed() >= self.options.idle {
                self.forget_keys(session.header());
                return false;
            }
            let streams = session.streams().clone();
            streams.broadcast.drop_renderings();
            if streams.needs_renewing() {
                tokio::spawn(async move { streams.announce().await });
                self.refresh(session.clone());
            }
            true
        });
        self.collections.evict(self.options.idle);
        if self.games.capacity() > 4 * self.games.len() + 1024 {
            self.games.shrink_to_fit();
            self.keys.shrink_to_fit();
            self.shared.unlisted.shrink_to_fit();
        }
    }

    fn forget_keys(&self, header: &Header) {
        self.keys.remove(&header.play_key);
        self.keys.remove(&header.watch_key);
    }

    pub fn is_healthy(&self) -> bool {
        self.shared.uptime.silence() < UNHEALTHY_AFTER
    }

    pub fn stats(&self) -> Stats {
        Stats {
            games: self.games.len(),
            streams: self.games.iter().map(|it| it.streams().count()).sum(),
            changes: self.shared.changes.load(Relaxed),
            solver_jobs: self.shared.pools.solvers.waiting(),
            searches: self.shared.pools.searches.waiting(),
        }
    }

    /// One open stream would hold up a shutdown for its whole timeout.
    pub fn end_streams(&self) {
        self.games
            .iter()
            .for_each(|it| it.streams().broadcast.close());
    }
}
