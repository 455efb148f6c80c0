//! Who is asking: a random cookie that is a guest or is signed in, and another for a guest's preferences.

use std::cell::{OnceCell, RefCell};

use actix_web::HttpRequest;
use actix_web::http::header::{AcceptLanguage, COOKIE, Header};
use cookie::{Cookie, SameSite};

use super::language::Language;
use super::preferences::Preferences;
use super::site::Site;
use crate::limits::Client;
use crate::players::Identity;
use crate::sessions::{Browser, Player};
use crate::store::StoreError;

const IDENTITY: &str = "qipan";
const PREFERENCES: &str = "qipan_me";

pub struct Visitor {
    pub preferences: Preferences,
    pub language: &'static Language,
    pub client: Client,
    pub is_htmx: bool,
    known: OnceCell<(IdentityCookie, Identity)>,
    new_cookies: RefCell<Vec<Cookie<'static>>>,
    new_account_preferences: RefCell<Option<String>>,
}

pub struct IdentityCookie {
    value: String,
    pub browser: Browser,
}

impl IdentityCookie {
    pub fn random() -> IdentityCookie {
        let (value, browser) = Browser::new_cookie();
        IdentityCookie { value, browser }
    }
}

impl Visitor {
    /// Also gives the identity cookie, which counts for nothing until it has been looked up.
    pub fn new(site: &Site, request: &HttpRequest) -> (Visitor, Option<IdentityCookie>) {
        let [identity, preferences] = cookies(request, [IDENTITY, PREFERENCES]);
        let preferences = preferences.map(|it| Preferences::decode(&it, &site.choice_pickers));
        let preferences = preferences.unwrap_or_default();
        let accepted = || Language::negotiate(AcceptLanguage::parse(request).ok());
        let visitor = Visitor {
            language: preferences.language.unwrap_or_else(accepted),
            preferences,
            client: site.client(request),
            is_htmx: request
                .headers()
                .get("hx-request")
                .is_some_and(|it| it == "true"),
            known: OnceCell::new(),
            new_cookies: RefCell::default(),
            new_account_preferences: RefCell::default(),
        };
        let hashed = |value: String| {
            Some(IdentityCookie {
                browser: Browser::from_cookie(&value)?,
                value,
            })
        };
        (visitor, identity.and_then(hashed))
    }

    /// Finds out whose the cookie is. One that was retired by signing in counts as none.
    pub async fn look_up(
        &mut self,
        site: &Site,
        cookie: IdentityCookie,
        may_be_cached: bool,
    ) -> Result<(), StoreError> {
        let identity = match may_be_cached
            .then(|| site.identities.cached(&cookie.browser))
            .flatten()
        {
            Some(cached) => cached,
            None => Box::pin(site.identities.look_up(&cookie.browser)).await?,
        };
        let Some(identity) = identity else {
            return Ok(());
        };
        if let Some(account) = &identity.account {
            self.preferences = Preferences {
                name: account.name.clone(),
                rating: Some(account.rating),
                ..Preferences::decode(&account.preferences, &site.choice_pickers)
            };
            self.language = self.preferences.language.unwrap_or(self.language);
        }
        self.known = OnceCell::from((cookie, identity));
        Ok(())
    }

    pub fn browser(&self) -> Option<&Browser> {
        self.known.get().map(|(cookie, _)| &cookie.browser)
    }

    pub fn player(&self) -> Option<&Player> {
        self.known.get().map(|(_, identity)| &identity.player)
    }

    /// Gives a browser that has no cookie its own.
    pub fn identify(&self) -> &Player {
        let (_, identity) = self.known.get_or_init(|| {
            let cookie = IdentityCookie::random();
            self.give(&cookie);
            let guest = Identity::guest(&cookie.browser);
            (cookie, guest)
        });
        &identity.player
    }

    pub fn give(&self, cookie: &IdentityCookie) {
        self.set_cookie(IDENTITY, cookie.value.clone());
    }

    /// Starts the year of both cookies anew.
    pub fn renew_cookies(&self) {
        if let Some((cookie, _)) = self.known.get() {
            self.give(cookie);
        }
        if !self.preferences.is_account() && !self.preferences.encode().is_empty() {
            self.remember(&self.preferences);
        }
    }

    /// A guest's go into the cookie. An account's are stored when the request has succeeded.
    pub fn remember(&self, preferences: &Preferences) {
        let encoded = preferences.encode();
        if !preferences.is_account() {
            self.set_cookie(PREFERENCES, encoded);
        } else if encoded != self.preferences.encode() {
            self.new_account_preferences.replace(Some(encoded));
        }
    }

    pub async fn store_preferences(&self, site: &Site) -> Result<(), StoreError> {
        match self.new_account_preferences.take().zip(self.player()) {
            Some((encoded, player)) => {
                Box::pin(site.identities.set_preferences(&player.id, &encoded)).await
            }
            None => Ok(()),
        }
    }

    fn set_cookie(&self, name: &'static str, value: String) {
        let cookie = Cookie::build((name, value))
            .path("/")
            .max_age(time::Duration::days(365))
            .http_only(true)
            .same_site(SameSite::Lax);
        self.new_cookies.borrow_mut().push(cookie.build());
    }

    pub fn take_new_cookies(&self) -> Vec<Cookie<'static>> {
        self.new_cookies.take()
    }
}

/// actix-web's own method fails whole if another program on this host has set an odd cookie.
fn cookies<const N: usize>(request: &HttpRequest, names: [&str; N]) -> [Option<String>; N] {
    let all = (request.headers().get_all(COOKIE))
        .flat_map(|header| Cookie::split_parse(String::from_utf8_lossy(header.as_bytes())));
    let all = Vec::from_iter(all.flatten());
    names.map(|name| Some(all.iter().find(|it| it.name() == name)?.value().into()))
}
