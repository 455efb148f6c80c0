//! What games and contests share by link: a QR code, and the page that a seat link opens.

use actix_web::HttpResponse;
use askama::Template;
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;

use super::context::RequestContext;
use super::error::HttpError;
use super::language::{Language, Phrase};
use super::layout::Layout;
use super::response::{Response, html};

#[derive(Deserialize)]
pub struct SeatPath {
    pub seat: String,
}

#[derive(Template)]
#[template(path = "seat.html")]
struct SeatPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    explanation: Phrase,
}

/// It only asks, since a link preview must not take the seat.
pub async fn seat_page(request: &RequestContext, here: String, explanation: Phrase) -> Response {
    request.visitor.identify();
    let t = request.t();
    let layout = request.layout(t.get("seat-title"), here, None).await;
    Ok(html(
        SeatPage {
            layout,
            t,
            explanation,
        }
        .render()?,
        None,
    ))
}

pub fn qr_code(request: &RequestContext, path: &str) -> Response {
    let code = QrCode::new(request.site.address.base(&request.http) + path);
    let code = code.map_err(|_| HttpError::unreadable(phrase!("link-too-long")))?;
    let picture = code.render::<svg::Color>().module_dimensions(1, 1).build();
    Ok(HttpResponse::Ok()
        .content_type("image/svg+xml")
        .body(picture))
}
