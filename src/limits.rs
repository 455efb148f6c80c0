//! How much one address may ask for. The figures leave room for a classroom behind one router.

use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use dashmap::{DashMap, DashSet};
use tokio::sync::{Semaphore, SemaphorePermit};

const MOST_STREAMS: usize = 250;
/// How many charges pass between two clear-outs of the addresses that have gone quiet.
const CLEAR_EVERY: u32 = 10_000;
const MINUTE: Duration = Duration::from_secs(60);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// The bytes of the large uploads that the whole server holds at once.
static UPLOAD_ROOM: Semaphore = Semaphore::const_new(200 << 20);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, thiserror::Error)]
#[error("a client is past its limit of {self:?}")]
pub enum RateLimit {
    Games,
    Imports,
    Moves,
    Chat,
    CpuMillis,
    StoredBytes,
    SignUps,
    /// Tries at a daily board and changes of a listing, which take room that all players share.
    DailyEntries,
    /// Wrong names and passwords.
    Guesses,
}

impl RateLimit {
    /// How much may be used at once, and how long one unit takes to come back.
    fn allowance(self) -> (u32, Duration) {
        match self {
            RateLimit::Games => (300, MINUTE / 180),
            RateLimit::Imports => (120, MINUTE / 30),
            RateLimit::Moves => (2_000, MINUTE / 18_000),
            RateLimit::Chat => (200, MINUTE / 300),
            RateLimit::CpuMillis => (15_000, MINUTE / 60_000),
            RateLimit::StoredBytes => (100 << 20, DAY / (100 << 20)),
            RateLimit::SignUps => (60, MINUTE / 2),
            RateLimit::DailyEntries => (300, MINUTE),
            RateLimit::Guesses => (40, MINUTE / 10),
        }
    }
}

/// CPU time and bytes are known only afterwards, so a client can run into debt. The usual
/// rate-limiting crates do not allow for that.
#[derive(Default)]
pub struct Limits {
    /// When each allowance will be whole again.
    whole_at: DashMap<(IpAddr, RateLimit), Instant>,
    charges: AtomicU32,
    streams: DashMap<IpAddr, usize>,
    uploading: DashSet<IpAddr>,
}

impl Limits {
    /// Takes the amount, unless that leads into debt and `may_owe` is false.
    fn take(&self, address: IpAddr, limit: RateLimit, amount: usize, may_owe: bool) -> bool {
        let now = Instant::now();
        if self
            .charges
            .fetch_add(1, Relaxed)
            .is_multiple_of(CLEAR_EVERY)
        {
            self.whole_at.retain(|_, at| *at > now);
            self.whole_at.shrink_to_fit();
        }
        let (at_once, each) = limit.allowance();
        let mut whole_at = self.whole_at.entry((address, limit)).or_insert(now);
        let after = now.max(*whole_at) + each * amount.try_into().unwrap_or(u32::MAX);
        let allowed = may_owe || after <= now + each * at_once;
        if allowed {
            *whole_at = after;
        }
        allowed
    }
}

/// Who is asking. The default is the server itself, which has no limits.
#[derive(Clone, Default)]
pub struct Client {
    pub address: Option<IpAddr>,
    limits: Option<Arc<Limits>>,
}

impl Client {
    /// A whole IPv6 network counts as one, since a client can have it all.
    pub fn new(address: Option<IpAddr>, limits: Option<Arc<Limits>>) -> Client {
        let address = address.map(|address| match address {
            IpAddr::V4(_) => address,
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        });
        Client { address, limits }
    }

    /// For the rest of work that has been admitted: it takes this client's turns, and is never refused.
    pub fn unlimited(&self) -> Client {
        Client::new(self.address, None)
    }

    /// Takes `amount` from the allowance, if it has that much left.
    pub fn spend(&self, limit: RateLimit, amount: usize) -> Result<(), RateLimit> {
        match self.limits.as_ref().zip(self.address) {
            Some((limits, address)) if !limits.take(address, limit, amount, false) => Err(limit),
            _ => Ok(()),
        }
    }

    /// Takes what has been used already, whatever is left.
    pub fn charge(&self, limit: RateLimit, amount: usize) {
        if let Some((limits, address)) = self.limits.as_ref().zip(self.address) {
            limits.take(address, limit, amount, true);
        }
    }

    /// Gives one unit back.
    pub fn refund(&self, limit: RateLimit) {
        if let Some((limits, address)) = self.limits.as_ref().zip(self.address) {
            let earlier = |at: Instant| at.checked_sub(limit.allowance().1).unwrap_or(at);
            limits
                .whole_at
                .alter(&(address, limit), |_, at| earlier(at));
        }
    }

    pub fn limited_address(&self) -> Option<IpAddr> {
        self.address.filter(|_| self.limits.is_some())
    }

    /// Gives nothing if the client has too many streams open.
    pub fn open_stream(&self) -> Option<StreamPermit> {
        if let Some((limits, address)) = self.limits.as_ref().zip(self.address) {
            let mut open = limits.streams.entry(address).or_default();
            if *open >= MOST_STREAMS {
                return None;
            }
            *open += 1;
        }
        Some(StreamPermit(self.clone()))
    }

    /// Waits until the server has room for a large upload. A client has one at a time.
    pub async fn start_upload(
        &self,
        bytes: usize,
        patience: Duration,
    ) -> Result<UploadPermit, UploadError> {
        if let Some((limits, address)) = self.limits.as_ref().zip(self.address)
            && !limits.uploading.insert(address)
        {
            return Err(UploadError::NotTheOnlyOne);
        }
        let mut permit = UploadPermit(self.clone(), None);
        let room = UPLOAD_ROOM.acquire_many(bytes.try_into().unwrap_or(u32::MAX));
        let Ok(Ok(room)) = tokio::time::timeout(patience, room).await else {
            return Err(UploadError::NoRoom);
        };
        permit.1 = Some(room);
        Ok(permit)
    }
}

#[derive(Debug, PartialEq)]
pub enum UploadError {
    NotTheOnlyOne,
    NoRoom,
}

/// Counts against its client and the server until it is dropped.
pub struct UploadPermit(Client, Option<SemaphorePermit<'static>>);

impl Drop for UploadPermit {
    fn drop(&mut self) {
        if let Some((limits, address)) = self.0.limits.as_ref().zip(self.0.address) {
            limits.uploading.remove(&address);
        }
    }
}

/// Counts against its client until it is dropped.
pub struct StreamPermit(Client);

impl Drop for StreamPermit {
    fn drop(&mut self) {
        if let Some((limits, address)) = self.0.limits.as_ref().zip(self.0.address) {
            limits.streams.remove_if_mut(&address, |_, open| {
                *open -= 1;
                *open == 0
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_debt_holds_up_its_own_client_and_limit_alone() {
        let limits = Arc::new(Limits::default());
        let client = |ip: &str| Client::new(ip.parse().ok(), Some(limits.clone()));
        client("2001:db8::1").charge(RateLimit::StoredBytes, 200 << 20);
        let spend = |ip, limit| client(ip).spend(limit, 1);
        assert!(spend("2001:db8::2", RateLimit::StoredBytes).is_err());
        assert!(spend("2001:db8::1", RateLimit::Moves).is_ok());
        assert!(spend("2001:db8:1::1", RateLimit::StoredBytes).is_ok());
    }

    #[tokio::test]
    async fn large_uploads_share_the_room_and_a_client_has_one() {
        let limits = Arc::new(Limits::default());
        let start = async |last: u8| {
            let client = Client::new(Some([192, 0, 2, last].into()), Some(limits.clone()));
            client.start_upload(80 << 20, Duration::ZERO).await
        };
        let held = (start(1).await.unwrap(), start(2).await.unwrap());
        assert_eq!(start(1).await.err(), Some(UploadError::NotTheOnlyOne));
        assert_eq!(start(3).await.err(), Some(UploadError::NoRoom));
        drop(held);
        assert!(start(1).await.is_ok() && start(3).await.is_ok());
    }
}
