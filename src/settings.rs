//! The server's flags.

use std::path::PathBuf;

use clap::Args;
use clap::builder::FalseyValueParser;

#[derive(Clone, Args)]
pub struct Settings {
    /// The address to serve on. 0.0.0.0:8080 lets other computers in; port 0 picks a free one
    #[arg(
        long,
        env = "QIPAN_LISTEN",
        value_name = "ADDR",
        default_value = "127.0.0.1:8080"
    )]
    pub listen: String,

    /// A SQLite file, :memory:, or a postgres:// URL
    #[arg(
        long,
        env = "QIPAN_DATABASE",
        value_name = "TARGET",
        default_value = "qipan.db"
    )]
    #[arg(global = true, hide_env_values = true)]
    pub database: String,

    /// The base of shared links, when it is not the request's own host
    #[arg(long, env = "QIPAN_PUBLIC_URL", value_name = "URL", value_parser = origin)]
    pub public_url: Option<String>,

    /// A folder whose files replace the built-in assets
    #[arg(long = "static", env = "QIPAN_STATIC", value_name = "DIR")]
    pub assets: Option<PathBuf>,

    /// Take the client's address, host and scheme from a reverse proxy's headers
    #[arg(long, env = "QIPAN_TRUST_PROXY", value_parser = FalseyValueParser::new())]
    pub trust_proxy: bool,

    /// Lift every per-client limit, for load tests. Size limits stay
    #[arg(long, env = "QIPAN_NO_RATE_LIMIT", value_parser = FalseyValueParser::new())]
    pub no_rate_limit: bool,

    /// Let nobody make a new account. Those who have one can still sign in
    #[arg(long, env = "QIPAN_NO_SIGNUPS", value_parser = FalseyValueParser::new())]
    pub no_signups: bool,

    /// Turn off the lobby, and playing anyone
    #[arg(long, env = "QIPAN_NO_LOBBY", value_parser = FalseyValueParser::new())]
    pub no_lobby: bool,

    /// An outside UCI engine for the top computer level
    #[arg(long, env = "QIPAN_ENGINE", value_name = "PATH")]
    pub engine: Option<PathBuf>,

    /// Serve Prometheus metrics at /metrics
    #[arg(long, env = "QIPAN_METRICS", value_parser = FalseyValueParser::new())]
    pub metrics: bool,

    /// Delete a played game this many days after its last change [default: never]
    #[arg(long, env = "QIPAN_KEEP_DAYS", value_name = "DAYS")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub keep_days: Option<u32>,

    /// How long a game that nobody is looking at stays in memory
    #[arg(
        long,
        env = "QIPAN_IDLE_SECONDS",
        value_name = "SECONDS",
        default_value_t = 60
    )]
    pub idle_seconds: u64,
}

/// Pages link to `/g/...` from the root, so a base with a path of its own would not work.
fn origin(url: &str) -> Result<String, &'static str> {
    let url = url.trim_end_matches('/');
    match url.strip_prefix("https://").or(url.strip_prefix("http://")) {
        Some(host) if !host.is_empty() && !host.contains(['/', '?', '#', ' ']) => Ok(url.into()),
        _ => Err("give a scheme and a host with no path, such as https://games.example.org"),
    }
}
