//! Puts the driver's errors into words.

use std::error::Error as _;
use std::fmt;

use tokio_postgres::config::Host;
use tokio_postgres::error::SqlState;
use tokio_postgres::{Config, Error};

use crate::store::error::{OpenError, StoreError};

/// Why an attempt to connect failed, with the most telling first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Password,
    Database,
    Tls,
    ChannelBinding,
    User,
    SessionAttrs,
    Timeout,
    Unreachable,
}

impl Cause {
    /// The server may speak any language, so only its code counts. The driver has no codes.
    pub fn of(error: &Error) -> Self {
        let says = |words| describe(error).contains(words);
        match error.code() {
            Some(&SqlState::INVALID_PASSWORD) => Self::Password,
            Some(&SqlState::INVALID_CATALOG_NAME) => Self::Database,
            Some(&SqlState::INVALID_AUTHORIZATION_SPECIFICATION) => Self::User,
            None if says("password") => Self::Password,
            None if says("TLS") => Self::Tls,
            None if says("channel binding") => Self::ChannelBinding,
            None if says("allow writes") || says("read only") => Self::SessionAttrs,
            _ => Self::Unreachable,
        }
    }
}

/// Every attempt that failed.
#[derive(Debug, Default)]
pub struct ConnectError(Vec<(Cause, String)>);

impl ConnectError {
    pub fn add(&mut self, host: &Config, cause: Cause, text: String) {
        let name = match host.get_hosts() {
            [Host::Tcp(name)] => name.clone(),
            #[cfg(unix)]
            [Host::Unix(folder)] => folder.display().to_string(),
            _ => String::new(),
        };
        let port = host.get_ports().first().unwrap_or(&5432);
        self.0.push((cause, format!("at {name}:{port}: {text}")));
        self.0.dedup();
    }

    pub fn has_timed_out(&self) -> bool {
        self.0.iter().any(|&(cause, _)| cause == Cause::Timeout)
    }
}

impl fmt::Display for ConnectError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let texts = Vec::from_iter(self.0.iter().map(|(_, text)| text.as_str()));
        f.write_str(&texts.join("; "))
    }
}

impl From<ConnectError> for OpenError {
    fn from(error: ConnectError) -> Self {
        let advice = match error.0.iter().map(|&(cause, _)| cause).min() {
            Some(Cause::Password) => "Check the user and password in the URL, or set PGPASSWORD",
            Some(Cause::Database) => "Create the database, or correct its name",
            Some(Cause::Tls) => "Check sslmode and sslrootcert against the server's certificate",
            Some(Cause::ChannelBinding) => "channel_binding=require needs TLS and scram-sha-256",
            Some(Cause::User) => "Check the user, and that pg_hba.conf lets it in",
            Some(Cause::SessionAttrs) => "Name a host that fits target_session_attrs",
            _ => "Check that it is running, and the host and port in the URL",
        };
        let attempts = error.to_string();
        Self::Unreachable { attempts, advice }
    }
}

/// Leaves out the server's details, which can quote a game's keys.
pub fn describe(error: &Error) -> String {
    match (error.as_db_error(), error.source()) {
        (Some(refusal), _) => refusal.message().into(),
        (None, Some(cause)) => format!("{error}: {cause}"),
        (None, None) => error.to_string(),
    }
}

impl From<Error> for StoreError {
    fn from(error: Error) -> Self {
        match error.code() {
            // Nothing was written, and the change can be decided again.
            Some(&SqlState::T_R_DEADLOCK_DETECTED) => Self::Conflict,
            _ => Self::Unavailable(describe(&error)),
        }
    }
}

impl From<Error> for OpenError {
    fn from(error: Error) -> Self {
        Self::Postgres(describe(&error))
    }
}
