//! Reads a `postgres://` URL and the `PG` environment variables as libpq does.
//!
//! The driver's own reader knows no variables and few TLS options, and it adds a `host` option to
//! the URL's hosts where libpq replaces them.

use std::collections::BTreeMap;
use std::path::Path;

use percent_encoding::percent_decode_str;
use tokio_postgres::Config;

use super::parameters::{PARAMETERS, Rule, SERVER_SETTINGS};
use crate::store::error::OpenError;

const SOCKET_FOLDER: &str = "/var/run/postgresql";

pub type Options = BTreeMap<&'static str, String>;

/// Gives the options that are set, each of which can be obeyed.
pub fn parse(url: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Options, OpenError> {
    let variable = |name: &str| variable(name).filter(|value| !value.is_empty());
    let mut given = split(url)?;
    let mut options = Options::new();
    for &(key, variable_name, rule) in PARAMETERS {
        let in_url = given.remove(key).filter(|value| !value.is_empty());
        let name = if in_url.is_some() { key } else { variable_name };
        // With a password, libpq does not read the file either.
        let is_needless = key == "passfile" && options.contains_key("password");
        if let Some(value) = in_url.or_else(|| variable(name)).filter(|_| !is_needless) {
            check(key, &value, rule).map_err(|why| OpenError::Parameter { name, why })?;
            options.insert(key, value);
        }
    }
    if let Some(key) = given.keys().next() {
        // With these in the query, the option's name may be a piece of a password.
        let query = url.split_once('?').unwrap_or_default().1.to_lowercase();
        return Err(match query.contains('@') || query.contains("password") {
            true => unreadable("an option is unknown"),
            false => unreadable(&format!("the option `{key}` is unknown")),
        });
    }
    for (setting, name) in SERVER_SETTINGS {
        if let Some(value) = variable(name) {
            let value = value.replace('\\', r"\\").replace(' ', r"\ ");
            *options.entry("options").or_default() += &format!(" -c{setting}={value}");
        }
    }
    let name = options.remove("fallback_application_name");
    for (key, value) in [
        ("application_name", name.as_deref().unwrap_or("qipan")),
        ("connect_timeout", "2"),
        ("keepalives_idle", "30"),
    ] {
        options.entry(key).or_insert_with(|| value.into());
    }
    Ok(options)
}

/// The driver's settings for each host by itself.
pub fn hosts(options: &Options) -> Result<Vec<Config>, OpenError> {
    let list = |key| Vec::from_iter(options.get(key).into_iter().flat_map(|all| all.split(',')));
    let count = list("host").len().max(list("hostaddr").len()).max(1);
    let nth = |key, n: usize| match list(key)[..] {
        [] => Ok(""),
        [port] if key == "port" => Ok(port),
        ref all if all.len() == count => Ok(all[n]),
        _ => Err(unreadable("host, hostaddr and port differ in length")),
    };
    let config = |n| {
        let host = match (nth("host", n)?, nth("hostaddr", n)?) {
            ("", "") if Path::new(SOCKET_FOLDER).is_dir() => SOCKET_FOLDER,
            ("", "") => "localhost",
            ("", host) | (host, _) => host,
        };
        let mut text = String::new();
        for &(key, ..) in PARAMETERS.iter().filter(|row| row.2 == Rule::Driver) {
            let value = match key {
                "host" => host,
                "hostaddr" | "port" => nth(key, n)?,
                _ => options.get(key).map_or("", String::as_str),
            };
            text.extend((!value.is_empty()).then(|| quote(key, value)));
        }
        Ok(text.parse()?)
    };
    (0..count).map(config).collect()
}

/// The reason never quotes the value, which may be a piece of a password.
fn check(key: &str, value: &str, rule: Rule) -> Result<(), String> {
    match rule {
        Rule::Driver if quote(key, value).parse::<Config>().is_err() => {
            Err("its value is wrong, or not supported".into())
        }
        Rule::OneOf(values) if !values.split(", ").any(|one| one == value) => {
            Err(format!("the values supported are {values}"))
        }
        Rule::Unsupported => Err("it is not supported".into()),
        _ => Ok(()),
    }
}

fn quote(key: &str, value: &str) -> String {
    let value = value.replace('\\', r"\\").replace('\'', r"\'");
    format!("{key}='{value}' ")
}

fn split(url: &str) -> Result<BTreeMap<&str, String>, OpenError> {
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
    let keys = ["user", "password", "host", "port", "dbname"];
    let mut pairs = Vec::from_iter(
        keys.into_iter()
            .zip([user, password, &hosts, &ports, database]),
    );
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        pairs.push(match pair.split_once('=') {
            Some(("ssl", "true")) => ("sslmode", "require"),
            Some(("keepalives_count", value)) => ("keepalives_retries", value),
            Some(pair) => pair,
            None => return Err(unreadable("an option is not written as name=value")),
        });
    }
    let decode = |(key, value)| match percent_decode_str(value).decode_utf8() {
        Ok(value) => Ok((key, value.into())),
        Err(_) => Err(unreadable("it is not UTF-8 once decoded")),
    };
    pairs.into_iter().map(decode).collect()
}

fn host_and_port(address: &str) -> (&str, &str) {
    let parts = address.rsplit_once(':').filter(|_| !address.ends_with(']'));
    let (host, port) = parts.unwrap_or((address, ""));
    (host.trim_matches(['[', ']']), port)
}

fn unreadable(why: &str) -> OpenError {
    OpenError::Url(why.into())
}
