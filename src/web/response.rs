//! The few ways of answering.

use actix_web::HttpResponse;
use actix_web::http::StatusCode;
use actix_web::http::header::{CONTENT_TYPE, HeaderValue, LOCATION, RETRY_AFTER};
use actix_web::web::Bytes;

use super::error::HttpError;

/// A slow reader keeps its answer in memory.
const MOST_SPARE_BYTES: usize = 64 * 1024;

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
    if body.capacity() - body.len() > MOST_SPARE_BYTES {
        body.shrink_to_fit();
    }
    // actix would copy a body of its own that has room to spare.
    response.body(Bytes::from_owner(body))
}

/// The way back that a form names, unless it would lead off the site.
pub fn back_or<'a>(back: &'a str, otherwise: &'a str) -> &'a str {
    let back = back.trim();
    let is_plain = (back.bytes()).all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    match is_plain && back.starts_with('/') && !back.starts_with("//") {
        true => back,
        false => otherwise,
    }
}

pub fn see_other(path: &str) -> HttpResponse {
    HttpResponse::SeeOther()
        .insert_header((LOCATION, path))
        .finish()
}
