//! The extractor that nearly every handler takes: the site, and who is asking.

use std::future::{Ready, ready};
use std::rc::Rc;

use actix_web::dev::Payload;
use actix_web::web::Data;
use actix_web::{FromRequest, HttpMessage, HttpRequest};

use super::error::HttpError;
use super::form::Fields;
use super::language::Language;
use super::layout::{ErrorMessage, Layout};
use super::preferences::Preferences;
use super::site::Site;
use super::visitor::Visitor;
use crate::limits::RateLimit;
use crate::players::statistics;
use crate::sessions::Actor;
use crate::store::StoreError;

const MOST_COUNTED: usize = 99;

#[derive(Clone)]
pub struct RequestContext {
    pub site: Data<Site>,
    pub visitor: Rc<Visitor>,
    pub http: HttpRequest,
}

impl FromRequest for RequestContext {
    type Error = HttpError;
    type Future = Ready<Result<Self, HttpError>>;

    /// The middleware has put the visitor there.
    fn from_request(http: &HttpRequest, _: &mut Payload) -> Self::Future {
        let found = http
            .app_data()
            .cloned()
            .zip(http.extensions().get().cloned());
        let context = found.map(|(site, visitor)| RequestContext {
            site,
            visitor,
            http: http.clone(),
        });
        ready(context.ok_or_else(HttpError::internal))
    }
}

impl RequestContext {
    pub fn t(&self) -> &'static Language {
        self.visitor.language
    }

    pub fn query(&self) -> Fields {
        Fields::decode(self.http.query_string().as_bytes())
    }

    pub fn spend(&self, limit: RateLimit) -> Result<(), HttpError> {
        Ok(self.visitor.client.spend(limit, 1)?)
    }

    pub fn actor(&self) -> Actor {
        Actor {
            browser: self.visitor.browser().cloned(),
            player: self.visitor.player().cloned(),
            client: self.visitor.client.clone(),
            ..Actor::default()
        }
    }

    /// The visitor's preferences with the name that a form gives, which is kept for the next game.
    pub fn remember_name(&self, fields: &Fields) -> Result<Preferences, HttpError> {
        let named = self.visitor.preferences.named(fields)?;
        named.iter().for_each(|named| self.visitor.remember(named));
        Ok(named.unwrap_or_else(|| self.visitor.preferences.clone()))
    }

    /// How many games wait for the visitor, apart from the one at that address.
    pub async fn count_waiting(&self, here: &str) -> Result<usize, StoreError> {
        let Some(player) = self.visitor.player() else {
            return Ok(0);
        };
        let except = here.strip_prefix("/g/").unwrap_or_default();
        self.site
            .sessions
            .count_waiting(&player.id, except, MOST_COUNTED)
            .await
    }

    pub async fn categories_won(&self) -> Result<Vec<String>, StoreError> {
        match self.visitor.player() {
            Some(player) => statistics::categories_won(&*self.site.store, &player.id).await,
            None => Ok(Vec::new()),
        }
    }

    pub async fn layout<'a>(
        &'a self,
        title: &str,
        here: String,
        error: Option<&'a HttpError>,
    ) -> Layout<'a> {
        Layout {
            base: self.site.address.base(&self.http),
            waiting: self.count_waiting(&here).await.unwrap_or(0),
            here,
            error: error.map(|error| ErrorMessage { t: self.t(), error }),
            ..bare_layout(&self.site, &self.visitor, title)
        }
    }
}

/// It asks nothing of the store, so an error's page can have it.
pub fn bare_layout<'a>(site: &'a Site, visitor: &'a Visitor, title: &str) -> Layout<'a> {
    Layout {
        t: visitor.language,
        assets: &site.assets,
        me: &visitor.preferences,
        title: title.into(),
        base: String::new(),
        here: "/".into(),
        error: None,
        waiting: 0,
        your_turn: false,
        is_known: visitor.player().is_some(),
        has_lobby: site.lobby.is_some(),
        has_signups: site.has_signups,
    }
}
