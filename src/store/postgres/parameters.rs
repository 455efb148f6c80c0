//! The connection parameters of libpq, and what we do with each. Any other is refused as unknown.

use Rule::{Driver, OneOf, Ours, Unsupported};

#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    /// Checked and obeyed by tokio-postgres.
    Driver,
    Ours,
    /// Most of these lists hold the values that ask for what we do anyway.
    OneOf(&'static str),
    Unsupported,
}

/// The name in a URL, the environment variable, and the rule. Some have no variable.
#[rustfmt::skip]
pub const PARAMETERS: &[(&str, &str, Rule)] = &[
    ("host", "PGHOST", Driver),
    ("hostaddr", "PGHOSTADDR", Driver),
    ("port", "PGPORT", Driver),
    ("user", "PGUSER", Driver),
    ("password", "PGPASSWORD", Driver),
    ("dbname", "PGDATABASE", Driver),
    ("options", "PGOPTIONS", Driver),
    ("application_name", "PGAPPNAME", Driver),
    ("connect_timeout", "PGCONNECT_TIMEOUT", Driver),
    ("channel_binding", "PGCHANNELBINDING", Driver),
    ("target_session_attrs", "PGTARGETSESSIONATTRS", Driver),
    ("load_balance_hosts", "PGLOADBALANCEHOSTS", Driver),
    ("sslnegotiation", "PGSSLNEGOTIATION", Driver),
    ("tcp_user_timeout", "", Driver),
    ("keepalives", "", Driver),
    ("keepalives_idle", "", Driver),
    ("keepalives_interval", "", Driver),
    ("keepalives_retries", "", Driver),
    ("fallback_application_name", "", Ours),
    ("sslrootcert", "PGSSLROOTCERT", Ours),
    ("sslcert", "PGSSLCERT", Ours),
    ("sslkey", "PGSSLKEY", Ours),
    ("sslmode", "PGSSLMODE", OneOf("disable, allow, prefer, require, verify-ca, verify-full")),
    ("sslcertmode", "PGSSLCERTMODE", OneOf("allow")),
    ("sslcompression", "PGSSLCOMPRESSION", OneOf("0")),
    ("sslsni", "PGSSLSNI", OneOf("1")),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION", OneOf("TLSv1, TLSv1.1, TLSv1.2")),
    ("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION", OneOf("TLSv1.3")),
    ("requiressl", "PGREQUIRESSL", OneOf("0")),
    ("min_protocol_version", "PGMINPROTOCOLVERSION", OneOf("3.0")),
    ("max_protocol_version", "PGMAXPROTOCOLVERSION", OneOf("3.0, 3.2, latest")),
    ("client_encoding", "PGCLIENTENCODING", OneOf("UTF8, utf8, UTF-8, utf-8, auto")),
    ("gssencmode", "PGGSSENCMODE", OneOf("disable, prefer")),
    ("gssdelegation", "PGGSSDELEGATION", OneOf("0")),
    ("gsslib", "PGGSSLIB", Unsupported),
    ("krbsrvname", "PGKRBSRVNAME", Unsupported),
    ("passfile", "PGPASSFILE", Unsupported),
    ("require_auth", "PGREQUIREAUTH", Unsupported),
    ("requirepeer", "PGREQUIREPEER", Unsupported),
    ("service", "PGSERVICE", Unsupported),
    ("sslcrl", "PGSSLCRL", Unsupported),
    ("sslcrldir", "PGSSLCRLDIR", Unsupported),
    ("sslpassword", "", Unsupported),
];

/// Variables that libpq passes on as the server's own settings.
pub const SERVER_SETTINGS: [(&str, &str); 3] = [
    ("datestyle", "PGDATESTYLE"),
    ("geqo", "PGGEQO"),
    ("timezone", "PGTZ"),
];
