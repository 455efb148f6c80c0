//! Whose a cookie is, and telling open streams when that changes.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant};

use dashmap::DashMap;
use serde::Deserialize;
use tokio::sync::broadcast;

use super::accounts;
use super::ratings::StoredRating;
use crate::games::{Millis, Rating};
use crate::sessions::{Browser, Player, PlayerId};
use crate::store::{Result, Store, now};

/// How long a run of clicks may go by one lookup.
pub(super) const CACHED_FOR: Duration = Duration::from_secs(1);
const POLL_EVERY: Duration = Duration::from_millis(400);
/// Far enough back for a slow commit, and for a server whose clock is behind.
const POLL_REACHES_BACK: Millis = 30_000;

#[derive(Clone)]
pub struct Identity {
    pub player: Player,
    pub account: Option<Arc<Account>>,
}

pub struct Account {
    pub name: String,
    pub preferences: String,
    pub rating: Rating,
}

/// The ids of those for whom a browser has signed in or out.
pub type Changed = Arc<HashSet<PlayerId>>;

pub struct Identities {
    store: Arc<dyn Store>,
    cache: DashMap<Browser, Cached>,
    /// Rises with every change to an account, which outdates the whole cache.
    generation: AtomicU64,
    changes: broadcast::Sender<Changed>,
}

struct Cached {
    identity: Option<Identity>,
    generation: u64,
    at: Instant,
}

/// The row of an adopted guest's cookie has no account.
#[derive(Deserialize)]
struct Row(
    Option<PlayerId>,
    String,
    String,
    String,
    f64,
    f64,
    f64,
    i64,
    Millis,
);

impl Identity {
    pub fn guest(browser: &Browser) -> Identity {
        Identity {
            player: PlayerId::of_guest(browser).into(),
            account: None,
        }
    }
}

impl Identities {
    pub fn start(store: Arc<dyn Store>) -> Arc<Identities> {
        let identities = Arc::new(Identities {
            store,
            cache: DashMap::new(),
            generation: AtomicU64::new(0),
            changes: broadcast::Sender::new(64),
        });
        tokio::spawn(identities.clone().follow_other_processes());
        identities
    }

    /// Gives nothing for the cookie of a guest whom an account has adopted.
    pub async fn look_up(&self, browser: &Browser) -> Result<Option<Identity>> {
        let (generation, at) = (self.generation.load(SeqCst), Instant::now());
        let query = sql!(
            "SELECT id, name, preferences, (SELECT string_agg(id, ' ' ORDER BY id) FROM aliases WHERE account = accounts.id),
                    rating, deviation, volatility, rated_games, rated_at
             FROM logins JOIN accounts ON id = account WHERE browser = $1
             UNION ALL SELECT NULL, '', '', '', 0, 0, 0, 0, 0 FROM aliases WHERE id = $1",
            browser,
        );
        let identity = match query.one(&*self.store).await? {
            None => Some(Identity::guest(browser)),
            Some(Row(id, name, preferences, aliases, points, deviation, volatility, games, at)) => {
                id.map(|id| {
                    let rating = StoredRating {
                        points,
                        deviation,
                        volatility,
                        games,
                        at,
                    }
                    .shown(now());
                    Identity {
                        player: Player::account(
                            id,
                            aliases.split(' ').filter_map(PlayerId::parse).collect(),
                        ),
                        account: Some(Arc::new(Account {
                            name,
                            preferences,
                            rating,
                        })),
                    }
                })
            }
        };
        let cached = Cached {
            identity: identity.clone(),
            generation,
            at,
        };
        self.cache.insert(browser.clone(), cached);
        Ok(identity)
    }

    /// What a lookup gave a moment ago, unless this server knows of a change since.
    pub fn cached(&self, browser: &Browser) -> Option<Option<Identity>> {
        let cached = self.cache.get(browser)?;
        let is_good =
            cached.generation == self.generation.load(SeqCst) && cached.at.elapsed() < CACHED_FOR;
        is_good.then(|| cached.identity.clone())
    }

    pub async fn set_preferences(&self, account: &PlayerId, preferences: &str) -> Result<()> {
        accounts::set_preferences(account, preferences)
            .run(&*self.store)
            .await?;
        self.generation.fetch_add(1, SeqCst);
        Ok(())
    }

    pub fn subscribe(&self) -> broadcast::Receiver<Changed> {
        self.changes.subscribe()
    }

    pub(super) fn announce(&self, ids: HashSet<PlayerId>) {
        self.generation.fetch_add(1, SeqCst);
        // Nobody may be listening.
        let _ = self.changes.send(Arc::new(ids));
    }

    /// Another server, or a command, may have signed a browser out.
    async fn follow_other_processes(self: Arc<Self>) {
        let mut known = HashSet::new();
        loop {
            tokio::time::sleep(POLL_EVERY).await;
            self.cache
                .retain(|_, cached| cached.at.elapsed() < CACHED_FOR);
            let query = sql!(
                "SELECT aliases.id, changed_at FROM accounts JOIN aliases ON account = accounts.id
                 WHERE changed_at > $1",
                now() - POLL_REACHES_BACK,
            );
            // A failing store is reported by the heartbeat.
            let Ok(rows) = query.all::<(PlayerId, Millis)>(&*self.store).await else {
                continue;
            };
            let rows = HashSet::from_iter(rows);
            if !rows.is_subset(&known) {
                self.announce(rows.difference(&known).map(|(id, _)| id.clone()).collect());
            }
            known = rows;
        }
    }
}
