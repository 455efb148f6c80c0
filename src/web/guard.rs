//! What holds for every request: no cross-site POST, the security headers, the log and the metrics.

use std::time::Instant;

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderName, HeaderValue};
use actix_web::middleware::Next;
use actix_web::web::Data;
use actix_web::{Error, HttpRequest};

use super::Site;
use super::call::Call;
use super::problem::Problem;
use super::visitor::header;

const POLICY: &str = "default-src 'self'; object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'";
const FETCH_SITE: HeaderName = HeaderName::from_static("sec-fetch-site");
const ROBOTS: HeaderName = HeaderName::from_static("x-robots-tag");

pub async fn guard(
    site: Data<Site>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    let started = Instant::now();
    let mut response = if is_cross_site(&site, request.request()) {
        let call = Call::new(site.clone(), request.request().clone());
        let refusal = call.finish(Err(Problem::forbidden(phrase!("cross-site"))));
        request.into_response(refusal)
    } else {
        next.call(request).await?
    };

    let request = response.request();
    let (status, took) = (response.status().as_u16(), started.elapsed());
    // The pattern, never the path: a path holds a key.
    let route = || request.match_pattern().unwrap_or_default();
    tracing::debug!(method = %request.method(), route = route(), status, ?took, "request");
    if let Some(metrics) = &site.metrics {
        metrics.count_request(route(), status, took);
    }
    let is_game = request.path().starts_with("/g/");
    let caching = site.assets.caching(request).filter(|_| status < 400);

    let mut set = |name, value| {
        drop(
            response
                .headers_mut()
                .insert(name, HeaderValue::from_static(value)),
        )
    };
    set(header::CONTENT_SECURITY_POLICY, POLICY);
    set(header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    set(header::REFERRER_POLICY, "same-origin");
    set(
        header::CACHE_CONTROL,
        caching.unwrap_or("private, no-store"),
    );
    if is_game {
        set(ROBOTS, "noindex, nofollow");
    }
    Ok(response)
}

/// A request with neither header is from a program, which has no victim's cookies to misuse.
fn is_cross_site(site: &Site, request: &HttpRequest) -> bool {
    if request.method().is_safe() {
        return false;
    }
    match (
        header(request, FETCH_SITE),
        request.headers().get(header::ORIGIN),
    ) {
        (Some(from), _) => !matches!(from, "same-origin" | "none"),
        (None, Some(origin)) => !origin
            .to_str()
            .is_ok_and(|origin| site.address.is_own(request, origin)),
        (None, None) => false,
    }
}
