//! The routes that tell of the server itself.

use actix_web::HttpResponse;
use actix_web::http::header::RETRY_AFTER;
use actix_web::web::Data;

use super::error::HttpError;
use super::response::Response;
use super::site::Site;

pub async fn health(site: Data<Site>) -> HttpResponse {
    if site.sessions.is_healthy() {
        return HttpResponse::Ok().content_type("text/plain").body("ok\n");
    }
    HttpResponse::ServiceUnavailable()
        .insert_header((RETRY_AFTER, 2))
        .content_type("text/plain")
        .body("the database is failing\n")
}

pub async fn metrics(site: Data<Site>) -> Response {
    let metrics = site.metrics.as_ref().ok_or_else(HttpError::no_such_page)?;
    let text = metrics.encode(&site.sessions.stats());
    Ok(HttpResponse::Ok()
        .content_type("application/openmetrics-text; version=1.0.0; charset=utf-8")
        .body(text.map_err(|_| HttpError::internal())?))
}

pub async fn not_found() -> Response {
    Err(HttpError::no_such_page())
}
