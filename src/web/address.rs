//! Where a request came from, and the address at which others can reach this server.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use actix_web::HttpRequest;
use actix_web::http::header::{
    FORWARDED, HOST, X_FORWARDED_FOR, X_FORWARDED_HOST, X_FORWARDED_PROTO,
};

use crate::settings::Settings;

pub struct Address {
    listening: SocketAddr,
    /// This computer's address on its network, when the server listens there.
    network: Option<SocketAddr>,
    public_url: Option<String>,
    pub trust_proxy: bool,
}

impl Address {
    pub fn new(settings: &Settings, listening: SocketAddr) -> Address {
        let ip = match listening.ip() {
            ip if ip.is_loopback() => None,
            ip if ip.is_unspecified() => network_ip(ip.is_ipv6()),
            ip => Some(ip),
        };
        Address {
            listening,
            network: ip.map(|ip| SocketAddr::new(ip, listening.port())),
            public_url: settings.public_url.clone(),
            trust_proxy: settings.trust_proxy,
        }
    }

    pub fn greeting(&self) -> String {
        let mut local = self.listening;
        if local.ip().is_unspecified() {
            local.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let sharing = match (&self.public_url, self.network) {
            (Some(url), _) => format!("Shared links start with {url}"),
            (None, Some(network)) => format!("On your network it is at http://{network}"),
            (None, None) if self.trust_proxy => "Shared links use the proxy's host.".into(),
            (None, None) if !self.listening.ip().is_loopback() => {
                "No network was found, so links work on this computer alone.".into()
            }
            (None, None) => format!(
                "Links work on this computer alone. To play with others on your network, \
                 start it with --listen 0.0.0.0:{}",
                local.port()
            ),
        };
        format!("Qipan is at http://{local}\n{sharing}\n")
    }

    /// The port, if links to it work on this computer alone.
    pub fn loopback_only(&self) -> Option<u16> {
        let unproxied = self.public_url.is_none() && !self.trust_proxy;
        (self.listening.ip().is_loopback() && unproxied).then(|| self.listening.port())
    }

    /// What the nearest proxy said. Earlier entries come from the client, and may be made up.
    fn forwarded<'a>(
        &self,
        request: &'a HttpRequest,
        name: actix_web::http::header::HeaderName,
        part: &str,
    ) -> Option<&'a str> {
        if !self.trust_proxy {
            return None;
        }
        let last = |name| {
            let line = request.headers().get_all(name).last()?.to_str().ok()?;
            line.rsplit(',').next().map(str::trim)
        };
        last(name).or_else(|| {
            let mut pairs = last(FORWARDED)?
                .split(';')
                .filter_map(|pair| pair.trim().split_once('='));
            Some(
                pairs
                    .find(|(known, _)| known.eq_ignore_ascii_case(part))?
                    .1
                    .trim_matches('"'),
            )
        })
    }

    pub fn client(&self, request: &HttpRequest) -> Option<IpAddr> {
        let forwarded = self
            .forwarded(request, X_FORWARDED_FOR, "for")
            .and_then(parse_ip);
        Some(
            forwarded
                .or(request.peer_addr().map(|peer| peer.ip()))?
                .to_canonical(),
        )
    }

    fn host<'a>(&self, request: &'a HttpRequest) -> Option<&'a str> {
        self.forwarded(request, X_FORWARDED_HOST, "host")
            .or_else(|| request.headers().get(HOST)?.to_str().ok())
    }

    pub fn is_https(&self, request: &HttpRequest) -> bool {
        match self.forwarded(request, X_FORWARDED_PROTO, "proto") {
            Some(scheme) => scheme.eq_ignore_ascii_case("https"),
            // The same server may also be reached directly, where a `Secure` cookie would be lost.
            None => (self
                .public_url
                .as_deref()
                .and_then(|url| url.strip_prefix("https://")))
            .is_some_and(|host| Some(host) == self.host(request)),
        }
    }

    /// Whether an `Origin` header names this site.
    pub fn is_own(&self, request: &HttpRequest, origin: &str) -> bool {
        let host = origin.split_once("://").map(|(_, host)| host);
        self.public_url.as_deref() == Some(origin)
            || host
                .zip(self.host(request))
                .is_some_and(|(theirs, ours)| theirs.eq_ignore_ascii_case(ours))
    }

    /// What a link must start with to work for somebody else.
    pub fn base(&self, request: &HttpRequest) -> String {
        if let Some(url) = &self.public_url {
            return url.clone();
        }
        let scheme = if self.is_https(request) {
            "https"
        } else {
            "http"
        };
        match (self.host(request), self.network) {
            (Some(host), Some(network)) if means_this_computer(host) => format!("http://{network}"),
            (Some(host), _) => format!("{scheme}://{host}"),
            (None, network) => format!("http://{}", network.unwrap_or(self.listening)),
        }
    }
}

/// An address, with or without brackets and a port.
fn parse_ip(text: &str) -> Option<IpAddr> {
    let with_port = text.parse().ok().map(|socket: SocketAddr| socket.ip());
    with_port.or_else(|| text.trim_matches(['[', ']']).parse().ok())
}

fn means_this_computer(host: &str) -> bool {
    host.split(':')
        .next()
        .is_some_and(|name| name.eq_ignore_ascii_case("localhost"))
        || parse_ip(host).is_some_and(|ip| ip.is_loopback() || ip.is_unspecified())
}

/// Picks the likeliest address from the list of interfaces. Nothing is sent.
fn network_ip(with_ipv6: bool) -> Option<IpAddr> {
    const VIRTUAL: [&str; 6] = ["docker", "br-", "veth", "virbr", "vmnet", "tun"];
    (if_addrs::get_if_addrs().ok()?.into_iter())
        .filter(|card| !card.is_loopback() && (with_ipv6 || card.ip().is_ipv4()))
        .filter(|card| card.ip().is_ipv4() || !card.is_link_local())
        .min_by_key(|card| {
            let is_virtual =
                card.is_p2p() || VIRTUAL.iter().any(|name| card.name.starts_with(name));
            (
                !card.is_oper_up(),
                card.is_link_local(),
                is_virtual,
                card.ip().is_ipv6(),
            )
        })
        .map(|card| card.ip())
}
