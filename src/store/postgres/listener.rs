//! Learns what other servers do, by `LISTEN` on one channel for each followed game.

use std::collections::{HashMap, HashSet};
use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{Notify, mpsc};
use tokio::time::{sleep, timeout};
use tokio_postgres::Client;

use super::connect::Connector;
use super::pool::LONGEST_WAIT;
use crate::store::types::{GameId, Notification};

/// Followed by the game's id. The statements that notify spell it out too.
const CHANNEL: &str = "qipan_";

/// A connection that died without a word is found by asking it something this often.
const PROBE_PAUSE: Duration = Duration::from_secs(2);
const RECONNECT_PAUSE: Duration = Duration::from_millis(200);
const CHANNELS_PER_STATEMENT: usize = 500;

pub struct Listener {
    /// The payload of this server's own notifications, by which it skips them.
    server_id: AtomicU64,
    /// Whether to follow a game, for those where the connection has not been told yet.
    pending: Mutex<HashMap<GameId, bool>>,
    has_pending: Notify,
    sender: mpsc::UnboundedSender<Notification>,
    receiver: Mutex<Option<mpsc::UnboundedReceiver<Notification>>>,
}

impl Listener {
    pub fn new() -> Self {
        let (sender, receiver) = mpsc::unbounded_channel();
        Self {
            server_id: AtomicU64::new(rand::random()),
            pending: Mutex::default(),
            has_pending: Notify::new(),
            sender,
            receiver: Mutex::new(Some(receiver)),
        }
    }

    pub fn server_id(&self) -> String {
        self.server_id.load(Ordering::Relaxed).to_string()
    }

    /// Writes whose answer was lost may have been committed, or may be yet. So they are reported
    /// like another server's.
    pub fn report_lost_writes(&self, games: impl Iterator<Item = GameId>) {
        self.server_id.store(rand::random(), Ordering::Relaxed);
        games.for_each(|game| self.report(Notification::Changed(game)));
    }

    pub fn set_following(&self, game: GameId, follow: bool) {
        self.pending.lock().insert(game, follow);
        self.has_pending.notify_one();
    }

    pub fn take_notifications(&self) -> Option<mpsc::UnboundedReceiver<Notification>> {
        self.receiver.lock().take()
    }

    pub async fn run(self: Arc<Self>, connector: Connector) {
        let mut followed = HashSet::new();
        self.listen(&connector, &mut followed, false).await;
        loop {
            sleep(RECONNECT_PAUSE).await;
            self.listen(&connector, &mut followed, true).await;
        }
    }

    /// Connects, and returns when the connection is lost.
    async fn listen(
        &self,
        connector: &Connector,
        followed: &mut HashSet<GameId>,
        again: bool,
    ) -> Option<Infallible> {
        let (db, mut incoming) = connector.connect().await.ok()?;
        let all = Vec::from_iter(followed.iter().map(|&game| (game, true)));
        subscribe(&db, &all).await?;
        if again {
            tracing::info!("listening to PostgreSQL again");
            self.report(Notification::Missed);
        }
        loop {
            self.apply_pending(&db, followed).await?;
            tokio::select! {
                () = self.has_pending.notified() => {}
                () = sleep(PROBE_PAUSE) => execute(&db, "SELECT").await?,
                notification = incoming.recv() => self.forward(&notification?),
            }
        }
    }

    async fn apply_pending(&self, db: &Client, followed: &mut HashSet<GameId>) -> Option<()> {
        let pending = Vec::from_iter(std::mem::take(&mut *self.pending.lock()));
        for &(game, follow) in &pending {
            match follow {
                true => followed.insert(game),
                false => followed.remove(&game),
            };
        }
        subscribe(db, &pending).await?;
        for (game, _) in pending.into_iter().filter(|&(_, follow)| follow) {
            self.report(Notification::Changed(game));
        }
        Some(())
    }

    fn forward(&self, notification: &tokio_postgres::Notification) {
        if notification.payload() != self.server_id()
            && let Some(Ok(game)) = notification.channel().strip_prefix(CHANNEL).map(str::parse)
        {
            self.report(Notification::Changed(game));
        }
    }

    fn report(&self, notification: Notification) {
        let _ = self.sender.send(notification);
    }
}

async fn subscribe(db: &Client, games: &[(GameId, bool)]) -> Option<()> {
    for chunk in games.chunks(CHANNELS_PER_STATEMENT) {
        let commands = chunk.iter().map(|&(game, follow)| {
            let verb = if follow { "LISTEN" } else { "UNLISTEN" };
            format!(r#"{verb} "{CHANNEL}{game}";"#)
        });
        execute(db, &commands.collect::<String>()).await?;
    }
    Some(())
}

async fn execute(db: &Client, sql: &str) -> Option<()> {
    let outcome = timeout(LONGEST_WAIT, db.batch_execute(sql)).await;
    outcome.ok()?.ok()
}
