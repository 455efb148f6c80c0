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
use crate::sessions::Actor;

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

    pub fn layout<'a>(
        &'a self,
        title: &str,
        here: String,
        error: Option<&'a HttpError>,
    ) -> Layout<'a> {
        let t = self.t();
        Layout {
            t,
            assets: &self.site.assets,
            me: &self.visitor.preferences,
            title: title.into(),
            base: self.site.address.base(&self.http),
            here,
            error: error.map(|error| ErrorMessage { t, error }),
        }
    }
}
