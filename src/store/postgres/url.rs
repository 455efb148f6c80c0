//! Reads a `postgres://` URL and the `PG` environment variables as libpq does.
//!
//! The driver's own reader knows few TLS options, and no variables.

use std::collections::BTreeMap;
use std::path::Path;

use percent_encoding::percent_decode_str;
use tokio_postgres::Config;

use super::pool::describe;
use super::tls::TlsOptions;
use crate::store::OpenError;

type Options = BTreeMap<String, String>;

const VARIABLES: [(&str, &str); 12] = [
    ("host", "PGHOST"),
    ("port", "PGPORT"),
    ("user", "PGUSER"),
    ("password", "PGPASSWORD"),
    ("dbname", "PGDATABASE"),
    ("options", "PGOPTIONS"),
    ("application_name", "PGAPPNAME"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("sslmode", "PGSSLMODE"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
];

/// Options of libpq that would change nothing here.
const IGNORED: [&str; 4] = [
    "client_encoding",
    "fallback_application_name",
    "gssencmode",
    "sslcompression",
];

pub fn parse(
    url: &str,
    variable: impl Fn(&str) -> Option<String>,
) -> Result<(Config, TlsOptions), OpenError> {
    let mut options = split(url)?;
    options.retain(|key, value| !value.is_empty() && !IGNORED.contains(&key.as_str()));
    for (key, name) in VARIABLES {
        if let Some(value) = variable(name).filter(|value| !value.is_empty()) {
            options.entry(key.into()).or_insert(value);
        }
    }
    fill_defaults(&mut options);
    let tls = TlsOptions {
        mode: options.remove("sslmode"),
        roots: options.remove("sslrootcert"),
        certificate: options.remove("sslcert"),
        key: options.remove("sslkey"),
    };
    let pairs = options.iter().map(|(key, value)| {
        let value = value.replace('\\', r"\\").replace('\'', r"\'");
        format!("{key}='{value}' ")
    });
    let config = pairs.collect::<String>().parse().map_err(|error| {
        // With these in the query, the option's name may be a piece of a password.
        let query = url.split_once('?').map_or("", |(_, query)| query);
        if query.contains('@') || query.to_ascii_lowercase().contains("password") {
            unreadable("an option is unknown or has a wrong value")
        } else {
            unreadable(&describe(&error))
        }
    })?;
    Ok((config, tls))
}

fn split(url: &str) -> Result<Options, OpenError> {
    let (_, rest) = url.split_once("://").unwrap_or_default();
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (authority, database) = rest.split_once('/').unwrap_or((rest, ""));
    let (login, addresses) = authority.rsplit_once('@').unwrap_or(("", authority));
    let (user, password) = login.split_once(':').unwrap_or((login, ""));
    if database.contains('@') {
        return Err(unreadable("it has a / before its @"));
    }
    let (hosts, ports): (Vec<_>, Vec<_>) = addresses.split(',').map(host_and_port).unzip();
    let (hosts, ports) = (hosts.join(","), ports.join(","));
    let mut pairs = vec![
        ("user", user),
        ("password", password),
        ("host", &hosts),
        ("port", &ports),
        ("dbname", database),
    ];
    let is_name =
        |key: &str| !key.is_empty() && key.bytes().all(|b| b.is_ascii_lowercase() || b == b'_');
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        pairs.push(match pair.split_once('=') {
            Some(("ssl", "true")) => ("sslmode", "require"),
            Some(("keepalives_count", value)) => ("keepalives_retries", value),
            Some((key, value)) if is_name(key) => (key, value),
            _ => return Err(unreadable("an option is not written as name=value")),
        });
    }
    let decode = |(key, value): (&str, &str)| match percent_decode_str(value).decode_utf8() {
        Ok(value) => Ok((key.into(), value.into())),
        Err(_) => Err(unreadable("it is not UTF-8 once decoded")),
    };
    pairs.into_iter().map(decode).collect()
}

fn host_and_port(address: &str) -> (&str, &str) {
    let (host, port) = match address.rsplit_once(':') {
        Some(parts) if !address.ends_with(']') => parts,
        _ => (address, ""),
    };
    (host.trim_matches(['[', ']']), port)
}

fn fill_defaults(options: &mut Options) {
    let socket = "/var/run/postgresql";
    let host = match options.get("hostaddr") {
        Some(address) => address.clone(),
        None if Path::new(socket).is_dir() => socket.into(),
        None => "localhost".into(),
    };
    for (key, value) in [
        ("host", host.as_str()),
        ("application_name", "qipan"),
        ("connect_timeout", "2"),
        ("keepalives_idle", "30"),
    ] {
        options.entry(key.into()).or_insert_with(|| value.into());
    }
    // PostgreSQL offers no TLS on a socket.
    if options["host"].split(',').all(|host| host.starts_with('/')) {
        options.insert("sslmode".into(), "disable".into());
    }
}

fn unreadable(why: &str) -> OpenError {
    OpenError::Url(why.into())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use tokio_postgres::config::Host;

    use super::*;

    fn config(url: &str) -> Config {
        let variable = |name: &str| (name == "PGPASSWORD").then(|| "outside".into());
        parse(url, variable).unwrap().0
    }

    #[test]
    fn every_part_is_read() {
        let config =
            config("postgresql://ann:p@'s\\%2F+:@[::1]:6000,db/my%20games?connect_timeout=7");
        assert_eq!(config.get_user(), Some("ann"));
        assert_eq!(config.get_password(), Some(&b"p@'s\\/+:"[..]));
        let hosts = [Host::Tcp("::1".into()), Host::Tcp("db".into())];
        assert_eq!(config.get_hosts(), hosts);
        assert_eq!(config.get_ports(), [6000, 5432]);
        assert_eq!(config.get_dbname(), Some("my games"));
        assert_eq!(config.get_connect_timeout(), Some(&Duration::from_secs(7)));
    }

    #[cfg(unix)]
    #[test]
    fn options_beat_the_address_and_variables_fill_gaps() {
        let config = config("postgres://db/games?host=/run/pg&port=7&user=ann@example");
        assert_eq!(config.get_hosts(), [Host::Unix("/run/pg".into())]);
        assert_eq!(config.get_ports(), [7]);
        assert_eq!(config.get_user(), Some("ann@example"));
        assert_eq!(config.get_password(), Some(&b"outside"[..]));
    }

    #[test]
    fn no_complaint_shows_the_password() {
        for url in [
            "postgres://ann:secret@db:port/games",
            "postgres://ann:1/secret@db/games",
            "postgres://ann:1?secret=x@db/games",
            "postgres://ann:secret/games",
            "postgres://db/games?password=x&secret=y",
            "postgres://db/games?password=x&secret",
            "postgres://ann:secret%ff@db/games",
        ] {
            let message = parse(url, |_| None).err().unwrap().to_string();
            assert!(!message.contains("secret"), "{message}");
        }
        let typo = parse("postgres://ann:secret@db/games?sslmod=require", |_| None);
        assert!(typo.err().unwrap().to_string().contains("`sslmod`"));
    }
}
