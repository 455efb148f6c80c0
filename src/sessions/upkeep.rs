//! What a server does unasked: the heartbeat, deadlines, news of other servers, and clearing up.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::time::{MissedTickBehavior, interval};

use super::Sessions;
use super::chores::LEASE;
use super::live::Live;
use crate::store::{GameId, Header, Notification, millis};

const BEAT_EVERY: Duration = Duration::from_millis(400);
const SWEEP_EVERY: Duration = Duration::from_millis(200);
const TIDY_EVERY: Duration = Duration::from_secs(5);
/// Proxies close a silent stream, and the page's script gives up on one.
const PING_EVERY: Duration = Duration::from_secs(15);
const EXPIRE_EVERY: Duration = Duration::from_secs(60);
const SWEPT_AT_ONCE: usize = 200;
/// After this long without a stored heartbeat, the server calls itself unhealthy.
const UNHEALTHY_AFTER: Duration = Duration::from_secs(3);

/// Figures for the metrics.
pub struct Census {
    pub games: usize,
    pub streams: usize,
    pub changes: u64,
    pub puzzle_jobs: usize,
    pub searches: usize,
}

impl Sessions {
    pub(super) fn start_upkeep(self: &Arc<Self>) {
        self.every(BEAT_EVERY, |sessions| async move { sessions.beat().await });
        self.every(
            SWEEP_EVERY,
            |sessions| async move { sessions.sweep().await },
        );
        self.every(
            EXPIRE_EVERY,
            |sessions| async move { sessions.expire().await },
        );
        let tidy_every = TIDY_EVERY.min(self.options.idle.max(SWEEP_EVERY));
        self.every(tidy_every, |sessions| async move { sessions.tidy() });
        self.every(PING_EVERY, |sessions| async move {
            sessions.games.iter().for_each(|game| game.ping(false));
        });
        if let Some(mut news) = self.house.store.notifications() {
            let sessions = self.clone();
            tokio::spawn(async move {
                while let Some(news) = news.recv().await {
                    match news {
                        Notification::Changed(id) => {
                            sessions.in_memory(id).into_iter().for_each(follow)
                        }
                        Notification::Missed => sessions.house.missed_news(),
                    }
                }
            });
        }
    }

    fn every<Task: Future<Output = ()> + Send>(
        self: &Arc<Self>,
        period: Duration,
        task: impl Fn(Arc<Sessions>) -> Task + Send + 'static,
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

    async fn beat(&self) {
        let house = &self.house;
        match house.uptime.beat(&*house.store).await {
            Ok(()) => {
                if house.uptime.has_resumed() {
                    tracing::info!("the heartbeat is back, and the clocks go on");
                    // The faces in the browsers ticked on meanwhile.
                    self.games.iter().for_each(|game| game.ping(true));
                }
                if house.behind.swap(false, Relaxed) {
                    let followed = self.games.iter().filter(|game| game.open_streams() > 0);
                    followed.for_each(|game| follow(game.clone()));
                }
            }
            Err(error) if self.is_healthy() => {
                tracing::error!(%error, "the heartbeat was not stored")
            }
            Err(_) => {}
        }
    }

    async fn sweep(self: Arc<Self>) {
        let store = &self.house.store;
        let now = self.house.uptime.now().uptime;
        // A failing store is reported by the heartbeat.
        for id in (store.claim_due(now, now + LEASE, SWEPT_AT_ONCE).await).unwrap_or_default() {
            let sessions = self.clone();
            tokio::spawn(async move {
                if let Ok(game) = sessions.open_id(id).await {
                    game.wake().await;
                }
            });
        }
    }

    async fn expire(&self) {
        let now = self.house.uptime.now().wall;
        let before = |age: Duration| now.saturating_sub(millis(age));
        let unplayed = before(self.options.keep_unplayed);
        let played = self.options.keep_played.map(before);
        while let Ok(expired) = self.house.store.expire(unplayed, played).await
            && !expired.is_empty()
        {
            tracing::info!(games = expired.len(), "old games expired");
            expired.into_iter().for_each(|id| self.forget(id));
        }
    }

    fn forget(&self, id: GameId) {
        if let Some((_, game)) = self.games.remove(&id) {
            self.unindex(game.header());
            game.end_streams();
        }
    }

    fn unindex(&self, header: &Header) {
        self.keys.remove(&header.play_key);
        self.keys.remove(&header.watch_key);
    }

    fn tidy(&self) {
        self.games.retain(|_, game| {
            // Every request, stream and search holds a reference to its game.
            let idle = Arc::strong_count(game) == 1 && game.idle_for() >= self.options.idle;
            if idle {
                self.unindex(game.header());
            } else {
                game.clone().tidy();
            }
            !idle
        });
        if self.games.capacity() > 4 * self.games.len() + 1024 {
            self.games.shrink_to_fit();
            self.keys.shrink_to_fit();
        }
    }

    pub fn is_healthy(&self) -> bool {
        self.house.uptime.silence() < UNHEALTHY_AFTER
    }

    pub fn census(&self) -> Census {
        let lanes = &self.house.lanes;
        Census {
            games: self.games.len(),
            streams: self.games.iter().map(|game| game.open_streams()).sum(),
            changes: self.house.changes.load(Relaxed),
            puzzle_jobs: lanes.puzzles.load.waiting(),
            searches: lanes.searches.load.waiting(),
        }
    }

    /// One open stream would hold up a shutdown for its whole timeout.
    pub fn end_streams(&self) {
        self.games.iter().for_each(|game| game.end_streams());
    }
}

fn follow(game: Arc<dyn Live>) {
    tokio::spawn(async move { game.follow().await });
}
