//! What holds for every request: who is asking, no cross-site POST, worded errors, cookies, headers and metrics.

use std::panic::AssertUnwindSafe;
use std::rc::Rc;
use std::time::Instant;

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::error::InternalError;
use actix_web::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use actix_web::middleware::Next;
use actix_web::web::Data;
use actix_web::{Error, HttpMessage, HttpRequest, HttpResponse};
use askama::Template;
use futures_util::FutureExt;

use super::context::bare_layout;
use super::error::HttpError;
use super::language::Language;
use super::layout::{ErrorMessage, Layout};
use super::response::html;
use super::site::Site;
use super::visitor::{IdentityCookie, Visitor};

const POLICY: &str = "default-src 'self'; object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'";
const NO_STORE: &str = "private, no-store";
/// What is the same whoever asks.
const FOR_NOBODY: [&str; 3] = ["/assets/", "/healthz", "/metrics"];
/// The pages that have a key in their address.
const BY_KEY: [&str; 3] = ["/g/", "/r/", "/t/"];
const FETCH_SITE: HeaderName = HeaderName::from_static("sec-fetch-site");
const ROBOTS: HeaderName = HeaderName::from_static("x-robots-tag");

pub async fn around_every_request(
    site: Data<Site>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    let started = Instant::now();
    let (mut visitor, cookie) = Visitor::new(&site, request.request());
    let admitted = admit(&site, request.request(), &mut visitor, cookie).await;
    let visitor = Rc::new(visitor);
    request.extensions_mut().insert(visitor.clone());
    request.extensions_mut().insert(visitor.client.clone());

    let response = if let Err(error) = admitted {
        request.error_response(error)
    } else {
        let handled = AssertUnwindSafe(async { next.call(request).await }).catch_unwind();
        handled.await.map_err(|_| answer_panic(&site, &visitor))??
    };

    let (request, mut response) = response.into_parts();
    if let Some(error) = response.error().and_then(Error::as_error) {
        response = error_response(&site, &visitor, error);
    } else if response.status().as_u16() < 400
        && let Err(error) = visitor.store_preferences(&site).await
    {
        response = error_response(&site, &visitor, &error.into());
    }
    let status = response.status().as_u16();
    let headers = response.headers_mut();
    let caching = site.assets.caching(&request).filter(|_| status < 400);
    set_usual_headers(headers, caching.unwrap_or(NO_STORE));
    if BY_KEY.iter().any(|it| request.path().starts_with(it)) {
        headers.insert(ROBOTS, HeaderValue::from_static("noindex, nofollow"));
    }
    for mut cookie in visitor
        .take_new_cookies()
        .into_iter()
        .filter(|_| status < 400)
    {
        cookie.set_secure(site.address.is_https(&request));
        headers.append(header::SET_COOKIE, cookie.to_string().try_into()?);
    }
    count(&site, &request, status, started);
    Ok(ServiceResponse::new(request, response))
}

/// Refuses a cross-site request, and looks up the cookie of any that needs it.
async fn admit(
    site: &Site,
    request: &HttpRequest,
    visitor: &mut Visitor,
    cookie: Option<IdentityCookie>,
) -> Result<(), HttpError> {
    if is_cross_site(site, request) {
        return Err(HttpError::forbidden(phrase!("cross-site")));
    }
    let (path, is_safe) = (request.path(), request.method().is_safe());
    let starts_with = |prefixes: &[&str]| prefixes.iter().any(|it| path.starts_with(it));
    let Some(cookie) = cookie.filter(|_| !starts_with(&FOR_NOBODY)) else {
        return Ok(());
    };
    // A run of clicks shares one lookup, unless another server could just have taken a seat away.
    let clicked = path
        .strip_prefix("/g/")
        .and_then(|it| it.strip_suffix("/move"));
    let may_be_cached =
        clicked.is_some_and(|key| !site.store.is_shared() || site.sessions.has_no_seats(key));
    match visitor.look_up(site, cookie, may_be_cached).await {
        // The home page and the forms can be shown without the store.
        Err(_) if is_safe && !starts_with(&BY_KEY) && !starts_with(&["/me/"]) => Ok(()),
        looked_up => Ok(looked_up?),
    }
}

/// A request with neither header is from a program, which has no victim's cookies to misuse.
fn is_cross_site(site: &Site, request: &HttpRequest) -> bool {
    let headers = request.headers();
    match (headers.get(FETCH_SITE), headers.get(header::ORIGIN)) {
        _ if request.method().is_safe() => false,
        (Some(from), _) => from != "same-origin" && from != "none",
        (None, Some(origin)) => !origin
            .to_str()
            .is_ok_and(|it| site.address.is_own(request, it)),
        (None, None) => false,
    }
}

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    code: &'static str,
}

fn error_response(site: &Site, visitor: &Visitor, error: &HttpError) -> HttpResponse {
    let t = visitor.language;
    let body = if visitor.is_htmx {
        ErrorMessage { t, error }.render()
    } else {
        let layout = bare_layout(site, visitor, &t.say(&error.phrase));
        ErrorPage {
            layout,
            t,
            code: error.code(),
        }
        .render()
    };
    html(body.unwrap_or_default(), Some(error))
}

/// The panic hook has logged the cause. The request is lost, so the answer travels as an error.
fn answer_panic(site: &Site, visitor: &Visitor) -> Error {
    let mut response = error_response(site, visitor, &HttpError::internal());
    set_usual_headers(response.headers_mut(), NO_STORE);
    InternalError::from_response("a handler panicked", response).into()
}

fn set_usual_headers(headers: &mut HeaderMap, caching: &'static str) {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, caching),
    ] {
        headers.insert(name, HeaderValue::from_static(value));
    }
}

fn count(site: &Site, request: &HttpRequest, status: u16, started: Instant) {
    let took = started.elapsed();
    // The pattern, never the path: a path holds a key.
    let route = || request.match_pattern().unwrap_or_default();
    tracing::debug!(method = %request.method(), route = route(), status, ?took, "request");
    if let Some(metrics) = &site.metrics {
        metrics.count_request(route(), status, took);
    }
}
