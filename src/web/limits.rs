//! How much one address may ask for. The figures leave room for a classroom behind one router.

use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use dashmap::DashMap;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::problem::Problem;
use crate::settings::Settings;

const MOST_STREAMS: usize = 250;
/// How many requests pass between two clear-outs of the addresses that have gone quiet.
const CLEAR_EVERY: u32 = 10_000;

#[derive(Clone, Copy)]
pub enum Spending {
    Games,
    Imports,
    Moves,
    Chat,
    Work,
}

impl Spending {
    const ALL: [Spending; 5] = [
        Self::Games,
        Self::Imports,
        Self::Moves,
        Self::Chat,
        Self::Work,
    ];

    /// How many may come at once, and then each minute.
    fn allowance(self) -> (u32, u32) {
        match self {
            Spending::Games => (300, 180),
            Spending::Imports => (120, 30),
            Spending::Moves => (2_000, 18_000),
            Spending::Chat => (200, 300),
            Spending::Work => (300, 1_200),
        }
    }

    fn refusal(self) -> Problem {
        Problem::too_often(match self {
            Spending::Games | Spending::Imports => phrase!("too-many-games"),
            Spending::Moves => phrase!("too-many-moves"),
            Spending::Chat => phrase!("too-much-chat"),
            Spending::Work => phrase!("too-much-work"),
        })
    }
}

/// An address that is limited. A whole IPv6 network counts as one, since a client can have it all.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Client(IpAddr);

pub struct Limits {
    on: bool,
    spare_loopback: bool,
    rates: [DefaultKeyedRateLimiter<Client>; 5],
    checks: AtomicU32,
    streams: Arc<DashMap<Client, usize>>,
}

impl Limits {
    pub fn new(settings: &Settings) -> Limits {
        let positive = |count| NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN);
        Limits {
            on: !settings.no_rate_limit,
            spare_loopback: !settings.trust_proxy,
            rates: Spending::ALL.map(|spending| {
                let (burst, each_minute) = spending.allowance();
                RateLimiter::keyed(
                    Quota::per_minute(positive(each_minute)).allow_burst(positive(burst)),
                )
            }),
            checks: AtomicU32::new(0),
            streams: Arc::default(),
        }
    }

    pub fn client(&self, ip: Option<IpAddr>) -> Option<Client> {
        let ip = ip.filter(|ip| self.on && !(self.spare_loopback && ip.is_loopback()))?;
        Some(Client(match ip {
            IpAddr::V4(_) => ip,
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        }))
    }

    pub fn spend(&self, client: Option<Client>, spending: Spending) -> Result<(), Problem> {
        let Some(client) = client else { return Ok(()) };
        if self
            .checks
            .fetch_add(1, Relaxed)
            .is_multiple_of(CLEAR_EVERY)
        {
            for rate in &self.rates {
                rate.retain_recent();
                rate.shrink_to_fit();
            }
        }
        self.rates[spending as usize]
            .check_key(&client)
            .map_err(|_| spending.refusal())
    }

    pub fn open_stream(&self, client: Option<Client>) -> Result<Option<OpenStream>, Problem> {
        let Some(client) = client else {
            return Ok(None);
        };
        let mut open = self.streams.entry(client).or_default();
        if *open >= MOST_STREAMS {
            return Err(Problem::too_often(phrase!("too-many-streams")));
        }
        *open += 1;
        let streams = self.streams.clone();
        Ok(Some(OpenStream { client, streams }))
    }
}

/// Counts against its client until it is dropped.
pub struct OpenStream {
    client: Client,
    streams: Arc<DashMap<Client, usize>>,
}

impl Drop for OpenStream {
    fn drop(&mut self) {
        self.streams.remove_if_mut(&self.client, |_, open| {
            *open -= 1;
            *open == 0
        });
    }
}
