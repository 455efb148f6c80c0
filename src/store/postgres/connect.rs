//! Connects to the first host that lets us log in.
//!
//! The driver can try several hosts too, but its `connect_timeout` ends once a host has accepted,
//! and it never tries again with or without TLS.

use std::future::poll_fn;
use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use deadpool_postgres::ClientWrapper;
use rand::seq::SliceRandom;
use tokio::net::lookup_host;
use tokio::runtime::Handle;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_postgres::config::{Host, LoadBalanceHosts, SslMode};
use tokio_postgres::{AsyncMessage, Config, Error, Notification};

use super::error::{Cause, ConnectError, describe};
use super::tls::Tls;
use super::url;
use crate::store::error::OpenError;

/// Every query here is a look-up by key. A plan made while a table was still small would
/// otherwise go on scanning it.
const SESSION_SETUP: &str = "
    SET statement_timeout = '2s';
    SET idle_in_transaction_session_timeout = '5s';
    SET default_transaction_isolation = 'read committed';
    SET plan_cache_mode = force_generic_plan;
    SET enable_seqscan = off;
    SET jit = off;";

/// The channel closes when the connection is lost.
type Connection = (ClientWrapper, UnboundedReceiver<Notification>);

#[derive(Clone)]
pub struct Connector {
    hosts: Vec<Config>,
    tls: Tls,
    /// Drives every connection, since the runtime that asks for one may end sooner.
    runtime: Handle,
}

impl Connector {
    pub fn new(url: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Self, OpenError> {
        let options = url::parse(url, variable)?;
        Ok(Self {
            hosts: url::hosts(&options)?,
            tls: Tls::new(&options)?,
            runtime: Handle::current(),
        })
    }

    pub fn from_env(url: &str) -> Result<Self, OpenError> {
        Self::new(url, |name| std::env::var(name).ok())
    }

    pub async fn connect(&self) -> Result<Connection, ConnectError> {
        // A set, so that the task ends if the caller gives up.
        let mut task = JoinSet::new();
        task.spawn_on(self.clone().try_hosts(), &self.runtime);
        let outcome = task.join_next().await.and_then(Result::ok);
        outcome.unwrap_or_else(|| Err(ConnectError::default()))
    }

    async fn try_hosts(mut self) -> Result<Connection, ConnectError> {
        let mut failures = ConnectError::default();
        if self.hosts.iter().any(is_balanced) {
            self.hosts.shuffle(&mut rand::rng());
        }
        for host in &self.hosts {
            let limit = *host.get_connect_timeout().unwrap_or(&Duration::MAX);
            let addresses = timeout(limit, resolve(host)).await;
            let addresses = addresses.unwrap_or_else(|elapsed| Err(elapsed.into()));
            if let Err(error) = &addresses {
                failures.add(host, Cause::Unreachable, error.to_string());
            }
            for config in addresses.unwrap_or_default() {
                match timeout(limit, self.try_modes(config, &mut failures)).await {
                    Ok(Some(connection)) => return Ok(connection),
                    Ok(None) => {}
                    Err(_) => failures.add(host, Cause::Timeout, "it did not answer".into()),
                }
            }
        }
        Err(failures)
    }

    async fn try_modes(
        &self,
        mut config: Config,
        failures: &mut ConnectError,
    ) -> Option<Connection> {
        // PostgreSQL offers no TLS on a socket.
        let is_socket = config.get_hostaddrs().is_empty();
        for &mode in if is_socket {
            &[SslMode::Disable]
        } else {
            self.tls.modes
        } {
            let error = match self.log_in(config.ssl_mode(mode)).await {
                Ok(connection) => return Some(connection),
                Err(error) => error,
            };
            let cause = Cause::of(&error);
            failures.add(&config, cause, describe(&error));
            if !matches!(cause, Cause::Password | Cause::Tls | Cause::User) {
                break;
            }
        }
        None
    }

    async fn log_in(&self, config: &Config) -> Result<Connection, Error> {
        let (client, mut connection) = config.connect(self.tls.connector.clone()).await?;
        let (sender, notifications) = unbounded_channel();
        let task = tokio::spawn(async move {
            while let Some(Ok(message)) = poll_fn(|cx| connection.poll_message(cx)).await {
                if let AsyncMessage::Notification(notification) = message {
                    let _ = sender.send(notification);
                }
            }
        });
        let client = ClientWrapper::new(client, task);
        client.batch_execute(SESSION_SETUP).await?;
        Ok((client, notifications))
    }
}

/// The host's settings for each of its addresses, since each has a `connect_timeout` of its own.
async fn resolve(host: &Config) -> io::Result<Vec<Config>> {
    let ([Host::Tcp(name)], []) = (host.get_hosts(), host.get_hostaddrs()) else {
        return Ok(vec![host.clone()]);
    };
    let addresses = lookup_host((name.as_str(), 0)).await?;
    let at = |address: SocketAddr| host.clone().hostaddr(address.ip()).clone();
    let mut configs = Vec::from_iter(addresses.map(at));
    if is_balanced(host) {
        configs.shuffle(&mut rand::rng());
    }
    Ok(configs)
}

fn is_balanced(host: &Config) -> bool {
    host.get_load_balance_hosts() == LoadBalanceHosts::Random
}
