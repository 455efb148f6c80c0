//! Reading the URL and the environment. Nothing here connects.

use std::time::Duration;

use tokio_postgres::Config;
use tokio_postgres::config::Host;

use crate::store::postgres::{Connector, url};

fn hosts(url: &str) -> Vec<Config> {
    let variable = |name: &str| (name == "PGPASSWORD").then(|| "outside".into());
    url::hosts(&url::parse(url, variable).unwrap()).unwrap()
}

fn refusal(url: &str, variable: &str, value: &str) -> Option<String> {
    let connector = Connector::new(url, |name| (name == variable).then(|| value.into()));
    connector.err().map(|error| error.to_string())
}

#[test]
fn every_part_is_read() {
    let hosts = hosts("postgresql://ann:p@'s\\%2F+:@[::1]:6000,db/my%20games?connect_timeout=7");
    assert_eq!(hosts.len(), 2);
    for (config, (host, ports)) in hosts.iter().zip([("::1", &[6000][..]), ("db", &[])]) {
        assert_eq!(config.get_hosts(), [Host::Tcp(host.into())]);
        assert_eq!(config.get_ports(), ports);
        assert_eq!(config.get_user(), Some("ann"));
        assert_eq!(config.get_password(), Some(&b"p@'s\\/+:"[..]));
        assert_eq!(config.get_dbname(), Some("my games"));
        assert_eq!(config.get_connect_timeout(), Some(&Duration::from_secs(7)));
    }
}

#[test]
fn options_beat_the_address_and_variables_fill_gaps() {
    let hosts = hosts("postgres://db/games?host=/run/pg,b&port=7&user=ann@example");
    assert_eq!(hosts[0].get_hosts(), [Host::Unix("/run/pg".into())]);
    assert_eq!(hosts[1].get_ports(), [7]);
    assert_eq!(hosts[0].get_user(), Some("ann@example"));
    assert_eq!(hosts[0].get_password(), Some(&b"outside"[..]));
}

#[tokio::test]
async fn what_cannot_be_obeyed_is_refused_by_name() {
    for (key, variable, refused, accepted) in [
        ("gssencmode", "PGGSSENCMODE", "require", "prefer"),
        ("channel_binding", "PGCHANNELBINDING", "yes", "require"),
        (
            "target_session_attrs",
            "PGTARGETSESSIONATTRS",
            "standby",
            "any",
        ),
        ("client_encoding", "PGCLIENTENCODING", "GBK", "UTF8"),
        ("sslmode", "PGSSLMODE", "on", "allow"),
        ("requiressl", "PGREQUIRESSL", "1", "0"),
        ("sslcrl", "PGSSLCRL", "revoked.pem", ""),
        ("require_auth", "PGREQUIREAUTH", "scram-sha-256", ""),
        ("service", "PGSERVICE", "games", ""),
        ("passfile", "PGPASSFILE", "passwords", ""),
    ] {
        let url = |value| format!("postgres://db/games?{key}={value}");
        assert!(refusal(&url(refused), "", "").unwrap().contains(key));
        let message = refusal("postgres://db/games", variable, refused).unwrap();
        assert!(message.contains(variable), "{message}");
        assert_eq!(refusal(&url(accepted), variable, accepted), None);
    }
    for (query, name) in [
        ("replication=database", "`replication`"),
        ("sslpassword=x", "sslpassword"),
        ("sslnegotiation=direct", "sslnegotiation"),
        ("sslkey=own.key", "sslkey"),
        ("host=a,b&port=1,2,3", "port"),
    ] {
        let message = refusal(&format!("postgres://db/games?{query}"), "", "").unwrap();
        assert!(message.contains(name), "{message}");
    }
    assert_eq!(refusal("postgres://ann:x@db", "PGPASSFILE", "unread"), None);
}

#[test]
fn no_refusal_shows_the_password() {
    for url in [
        "postgres://ann:secret@db:port/games",
        "postgres://ann:1/secret@db/games",
        "postgres://ann:1?secret=x@db/games",
        "postgres://ann:secret/games",
        "postgres://db/games?password=x&secret=y",
        "postgres://db/games?password=x&secret",
        "postgres://ann:secret%ff@db/games",
    ] {
        let message = refusal(url, "", "").unwrap();
        assert!(!message.contains("secret"), "{message}");
    }
    let typo = refusal("postgres://ann:secret@db/games?sslmod=require", "", "");
    assert!(typo.unwrap().contains("`sslmod`"));
}
