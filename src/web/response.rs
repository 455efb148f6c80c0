//! The few ways of answering.

use actix_web::HttpResponse;
use actix_web::http::StatusCode;
use actix_web::http::header::{CONTENT_TYPE, HeaderValue, LOCATION, RETRY_AFTER};

use super::error::HttpError;

pub type Response = Result<HttpResponse, HttpError>;

/// A page or a fragment, with the status of the error that it tells of, if any.
pub fn html(body: impl Into<Vec<u8>>, error: Option<&HttpError>) -> HttpResponse {
    let mut response = HttpResponse::build(error.map_or(StatusCode::OK, |error| error.status));
    response.insert_header((
        CONTENT_TYPE,
        HeaderValue::from_static("text/html; charset=utf-8"),
    ));
    if error.is_some_and(HttpError::is_temporary) {
        response.insert_header((RETRY_AFTER, 2));
    }
    let mut body = body.into();
    // actix copies a body that has room to spare, and sends any other from where it is.
    body.shrink_to_fit();
    response.body(body)
}

pub fn see_other(path: &str) -> HttpResponse {
    HttpResponse::SeeOther()
        .insert_header((LOCATION, path))
        .finish()
}
