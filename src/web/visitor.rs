//! Who is asking: a random cookie that holds seats, and another that holds their preferences.

use std::cell::{OnceCell, RefCell};

use actix_web::HttpRequest;
use actix_web::http::header::{AcceptLanguage, COOKIE, Header};
use cookie::{Cookie, SameSite};

use super::form::Fields;
use super::language::Language;
use super::preferences::Preferences;
use super::site::Site;
use crate::limits::Client;
use crate::sessions::Browser;

const IDENTITY: &str = "qipan";
const PREFERENCES: &str = "qipan_me";

pub struct Visitor {
    pub preferences: Preferences,
    pub language: &'static Language,
    pub client: Client,
    pub is_htmx: bool,
    /// The identity cookie, and its hash.
    identity: OnceCell<(String, Browser)>,
    new_cookies: RefCell<Vec<Cookie<'static>>>,
}

impl Visitor {
    pub fn new(site: &Site, request: &HttpRequest) -> Visitor {
        let saved = |cookie: String| {
            let fields = Fields::decode(cookie.as_bytes());
            Preferences::default()
                .changed_by(&fields, &site.choice_pickers)
                .ok()
        };
        let [identity, preferences] = cookies(request, [IDENTITY, PREFERENCES]);
        let preferences = preferences.and_then(saved).unwrap_or_default();
        let accepted = || Language::negotiate(AcceptLanguage::parse(request).ok());
        let identity = identity.and_then(with_hash);
        Visitor {
            language: preferences.language.unwrap_or_else(accepted),
            preferences,
            client: site.client(request),
            is_htmx: request
                .headers()
                .get("hx-request")
                .is_some_and(|it| it == "true"),
            identity: identity.map_or_else(OnceCell::new, OnceCell::from),
            new_cookies: RefCell::default(),
        }
    }

    pub fn browser(&self) -> Option<&Browser> {
        self.identity.get().map(|(_, browser)| browser)
    }

    /// Gives a browser that has no cookie its own.
    pub fn identify(&self) {
        if self.browser().is_none()
            && let Some(identity) = with_hash(Browser::new_cookie())
        {
            self.set_cookie(IDENTITY, self.identity.get_or_init(|| identity).0.clone());
        }
    }

    /// Starts the year of both cookies anew.
    pub fn renew_cookies(&self) {
        if let Some((cookie, _)) = self.identity.get() {
            self.set_cookie(IDENTITY, cookie.clone());
        }
        if !self.preferences.encode().is_empty() {
            self.remember(&self.preferences);
        }
    }

    pub fn remember(&self, preferences: &Preferences) {
        self.set_cookie(PREFERENCES, preferences.encode());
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

fn with_hash(cookie: String) -> Option<(String, Browser)> {
    Browser::from_cookie(&cookie).map(|browser| (cookie, browser))
}

/// actix-web's own method fails whole if another program on this host has set an odd cookie.
fn cookies<const N: usize>(request: &HttpRequest, names: [&str; N]) -> [Option<String>; N] {
    let all = (request.headers().get_all(COOKIE))
        .flat_map(|header| Cookie::split_parse(String::from_utf8_lossy(header.as_bytes())));
    let all = Vec::from_iter(all.flatten());
    names.map(|name| Some(all.iter().find(|it| it.name() == name)?.value().into()))
}
