//! What every request can reach.

use std::sync::Arc;

use actix_web::HttpRequest;

use super::address::Address;
use super::assets::Assets;
use super::kind::Kind;
use super::metrics::Metrics;
use super::preferences::ChoicePicker;
use super::web_session::SiteSession;
use crate::contests::Runner;
use crate::limits::{Client, Limits};
use crate::players::{Identities, Lobby, SignIn};
use crate::sessions::Sessions;
use crate::store::Store;

pub struct Site {
    pub sessions: Arc<Sessions<dyn SiteSession>>,
    pub contests: Arc<Runner<dyn SiteSession>>,
    pub store: Arc<dyn Store>,
    pub identities: Arc<Identities>,
    pub sign_in: SignIn,
    pub has_signups: bool,
    /// Absent if the host has turned it off.
    pub lobby: Option<Lobby>,
    pub kinds: Vec<Kind>,
    pub choice_pickers: Vec<ChoicePicker>,
    pub address: Address,
    pub assets: Assets,
    pub limits: Option<Arc<Limits>>,
    pub metrics: Option<Metrics>,
}

impl Site {
    pub fn path_of(&self, kind: &str, key: &str) -> String {
        let kind = self.kinds.iter().find(|it| it.name == kind);
        format!("{}{key}", kind.map_or("/g/", |it| it.path))
    }

    pub fn client(&self, request: &HttpRequest) -> Client {
        let address = self.address.client(request);
        let is_limited = address.is_some_and(|ip| self.address.trust_proxy || !ip.is_loopback());
        Client::new(address, self.limits.clone().filter(|_| is_limited))
    }
}
