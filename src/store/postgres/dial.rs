//! Making a connection to PostgreSQL.

use std::future::poll_fn;
use std::time::Duration;

use deadpool_postgres::Connect;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::runtime::Handle;
use tokio::task::JoinHandle;
use tokio_postgres::config::Host;
use tokio_postgres::error::SqlState;
use tokio_postgres::{AsyncMessage, Client, Config, Error, Notification};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::pool::describe;
use super::url;
use crate::store::OpenError;

/// Every query here is a look-up by key. A plan made while a table was still small would
/// otherwise go on scanning it.
const SESSION_SETUP: &str = "
    SET statement_timeout = '2s';
    SET idle_in_transaction_session_timeout = '5s';
    SET default_transaction_isolation = 'read committed';
    SET plan_cache_mode = force_generic_plan;
    SET enable_seqscan = off;
    SET jit = off;";

#[derive(Clone)]
pub struct Dialer {
    pub config: Config,
    tls: MakeRustlsConnect,
    /// Drives every connection, since the runtime that asks for one may end sooner.
    home: Handle,
}

impl Dialer {
    pub fn new(url: &str) -> Result<Self, OpenError> {
        let (mut config, tls) = url::parse(url, |name| std::env::var(name).ok())?;
        let (mode, tls) = tls.connector()?;
        config.ssl_mode(mode);
        let home = Handle::current();
        Ok(Self { config, tls, home })
    }

    /// Long enough to try each host and then log in.
    pub fn patience(&self) -> Duration {
        let each = self.config.get_connect_timeout().copied();
        let hosts = self.config.get_hosts().len() as u32;
        each.unwrap_or(Duration::from_secs(2))
            .saturating_mul(hosts)
            .saturating_add(Duration::from_secs(1))
    }

    /// Connects for a command, whose user needs to hear what went wrong.
    pub async fn first_connection(&self) -> Result<Client, OpenError> {
        let (cause, code) = match tokio::time::timeout(self.patience(), self.dial(drop)).await {
            Ok(Ok((client, _))) => return Ok(client),
            Ok(Err(error)) => (describe(&error), error.code().cloned()),
            Err(_) => ("it did not answer in time".into(), None),
        };
        let advice = match code {
            Some(SqlState::INVALID_CATALOG_NAME) => "Create the database, or correct its name",
            Some(SqlState::INVALID_AUTHORIZATION_SPECIFICATION) => {
                "Check the user, and that pg_hba.conf lets it in"
            }
            _ if cause.contains("password") => {
                "Check the user and password in the URL, or set PGPASSWORD"
            }
            _ if cause.contains("TLS") => {
                "Check sslmode and sslrootcert against the server's certificate"
            }
            _ => "Check that it is running, and the host and port in the URL",
        };
        Err(OpenError::Unreachable {
            address: self.address(),
            cause,
            advice,
        })
    }

    fn address(&self) -> String {
        let host = match self.config.get_hosts().first() {
            Some(Host::Tcp(name)) => name.clone(),
            #[cfg(unix)]
            Some(Host::Unix(folder)) => folder.display().to_string(),
            None => String::new(),
        };
        let port = self.config.get_ports().first().unwrap_or(&5432);
        format!("{host}:{port}")
    }

    /// Returns the client, and the task that ends when its connection does.
    pub async fn dial(
        &self,
        notified: impl Fn(Notification) + Send + 'static,
    ) -> Result<(Client, JoinHandle<()>), Error> {
        let (mut sender, receiver) = tokio::sync::oneshot::channel();
        let (config, tls) = (self.config.clone(), self.tls.clone());
        let task = self.home.spawn(async move {
            let connected = tokio::select! {
                connected = config.connect(tls) => connected,
                () = sender.closed() => return,
            };
            let mut connection = match connected {
                Ok((client, connection)) => {
                    let _ = sender.send(Ok(client));
                    connection
                }
                Err(error) => return drop(sender.send(Err(error))),
            };
            while let Some(Ok(message)) = poll_fn(|cx| connection.poll_message(cx)).await {
                if let AsyncMessage::Notification(notification) = message {
                    notified(notification);
                }
            }
        });
        let Ok(client) = receiver.await else {
            // The process is ending, and the caller's time limit covers the rest.
            return std::future::pending().await;
        };
        let client = client?;
        client.batch_execute(SESSION_SETUP).await?;
        Ok((client, task))
    }
}

impl Connect for Dialer {
    fn connect(&self, _: &Config) -> BoxFuture<'_, Result<(Client, JoinHandle<()>), Error>> {
        self.dial(drop).boxed()
    }
}
