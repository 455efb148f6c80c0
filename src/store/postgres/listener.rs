//! Hears what other servers do, on one channel for each followed game.

use std::collections::{HashMap, HashSet};
use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{Notify, mpsc};
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};
use tokio_postgres::Client;

use super::dial::Dialer;
use super::pool::LONGEST_WAIT;
use crate::store::{GameId, Notification};

/// Followed by the game's id. The statements that notify spell it out too.
const CHANNEL: &str = "qipan_";

/// A connection that died without a word is found by asking it something this often.
const PROBE_PAUSE: Duration = Duration::from_secs(2);
const REDIAL_PAUSE: Duration = Duration::from_millis(200);
const CHANNELS_PER_STATEMENT: usize = 500;

/// Marks this server's notifications, so that it can skip them.
#[derive(Clone)]
pub struct Signature {
    mark: Arc<AtomicU64>,
    news: mpsc::UnboundedSender<Notification>,
}

impl Signature {
    pub fn text(&self) -> String {
        self.mark.load(Ordering::Relaxed).to_string()
    }

    /// Writes whose answer was lost may have been committed, or may be yet. So they become news,
    /// like another server's.
    pub fn disown(&self, games: impl Iterator<Item = GameId>) {
        self.mark.store(rand::random(), Ordering::Relaxed);
        games.for_each(|game| self.report(Notification::Changed(game)));
    }

    fn report(&self, news: Notification) {
        let _ = self.news.send(news);
    }
}

#[derive(Default)]
struct Wishes {
    /// Whether to follow a game, for those where the connection has not been told yet.
    pending: Mutex<HashMap<GameId, bool>>,
    changed: Notify,
}

pub struct Listener {
    pub signature: Signature,
    wishes: Arc<Wishes>,
    news: Mutex<Option<mpsc::UnboundedReceiver<Notification>>>,
    task: Task,
}

/// Ends when it is dropped.
struct Task(JoinHandle<()>);

impl Drop for Task {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Listener {
    pub fn start(dialer: Dialer) -> Self {
        let (sender, news) = mpsc::unbounded_channel();
        let signature = Signature {
            mark: Arc::new(AtomicU64::new(rand::random())),
            news: sender,
        };
        let wishes = Arc::<Wishes>::default();
        let mut line = Line {
            dialer,
            signature: signature.clone(),
            wishes: wishes.clone(),
            followed: HashSet::new(),
        };
        let task = tokio::spawn(async move {
            line.listen(false).await;
            loop {
                sleep(REDIAL_PAUSE).await;
                line.listen(true).await;
            }
        });
        Self {
            signature,
            wishes,
            news: Mutex::new(Some(news)),
            task: Task(task),
        }
    }

    pub fn set_following(&self, game: GameId, follow: bool) {
        self.wishes.pending.lock().insert(game, follow);
        self.wishes.changed.notify_one();
    }

    pub fn take_notifications(&self) -> Option<mpsc::UnboundedReceiver<Notification>> {
        self.news.lock().take()
    }

    pub fn close(&self) {
        self.task.0.abort();
    }
}

struct Line {
    dialer: Dialer,
    signature: Signature,
    wishes: Arc<Wishes>,
    followed: HashSet<GameId>,
}

impl Line {
    /// Connects, and returns when the connection is lost.
    async fn listen(&mut self, again: bool) -> Option<Infallible> {
        let signature = self.signature.clone();
        let dial = self.dialer.dial(move |heard| {
            if let Some(game) = game_of(&heard).filter(|_| heard.payload() != signature.text()) {
                signature.report(Notification::Changed(game));
            }
        });
        let (db, connection) = timeout(self.dialer.patience(), dial).await.ok()?.ok()?;
        let mut connection = Task(connection);
        tell(
            &db,
            &Vec::from_iter(self.followed.iter().map(|&game| (game, true))),
        )
        .await?;
        if again {
            tracing::info!("listening to PostgreSQL again");
            self.signature.report(Notification::Missed);
        }
        loop {
            self.grant_wishes(&db).await?;
            tokio::select! {
                () = self.wishes.changed.notified() => {}
                () = sleep(PROBE_PAUSE) => run(&db, "SELECT").await?,
                _ = &mut connection.0 => return None,
            }
        }
    }

    async fn grant_wishes(&mut self, db: &Client) -> Option<()> {
        let wishes = Vec::from_iter(std::mem::take(&mut *self.wishes.pending.lock()));
        for &(game, follow) in &wishes {
            match follow {
                true => self.followed.insert(game),
                false => self.followed.remove(&game),
            };
        }
        tell(db, &wishes).await?;
        for (game, _) in wishes.into_iter().filter(|&(_, follow)| follow) {
            self.signature.report(Notification::Changed(game));
        }
        Some(())
    }
}

fn game_of(notification: &tokio_postgres::Notification) -> Option<GameId> {
    notification.channel().strip_prefix(CHANNEL)?.parse().ok()
}

async fn tell(db: &Client, wishes: &[(GameId, bool)]) -> Option<()> {
    for chunk in wishes.chunks(CHANNELS_PER_STATEMENT) {
        let commands = chunk.iter().map(|&(game, follow)| {
            let verb = if follow { "LISTEN" } else { "UNLISTEN" };
            format!(r#"{verb} "{CHANNEL}{game}";"#)
        });
        run(db, &commands.collect::<String>()).await?;
    }
    Some(())
}

async fn run(db: &Client, sql: &str) -> Option<()> {
    timeout(LONGEST_WAIT, db.batch_execute(sql))
        .await
        .ok()?
        .ok()
}
