//! Links for others to scan, and the seat link for a player's other device.

use actix_web::HttpResponse;
use actix_web::web::Path;
use askama::Template;
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;

use crate::limits::RateLimit;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::open_game::OpenGame;
use crate::web::response::{Response, html, see_other};

#[derive(Deserialize)]
pub struct SeatPath {
    seat: String,
}

#[derive(Template)]
#[template(path = "seat.html")]
struct SeatPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
}

pub async fn qr(request: RequestContext, game: OpenGame) -> Response {
    qr_code(&request, &game.path())
}

pub async fn seat_qr(request: RequestContext, game: OpenGame, path: Path<SeatPath>) -> Response {
    qr_code(&request, &seat_path(&game, &path.seat)?)
}

pub async fn seat_form(request: RequestContext, game: OpenGame, path: Path<SeatPath>) -> Response {
    request.visitor.identify();
    let t = request.t();
    let layout = request.layout(t.get("seat-title"), seat_path(&game, &path.seat)?, None);
    Ok(html(SeatPage { layout, t }.render()?, None))
}

pub async fn take_seat(request: RequestContext, game: OpenGame, path: Path<SeatPath>) -> Response {
    game.session.refresh().await?;
    seat_path(&game, &path.seat)?;
    request.spend(RateLimit::Games)?;
    request.visitor.identify();
    let browser = request.visitor.browser().ok_or_else(HttpError::internal)?;
    let sessions = &request.site.sessions;
    sessions
        .share_seat(
            game.session.clone(),
            browser,
            &request.visitor.client,
            &path.seat,
        )
        .await?;
    Ok(see_other(&game.path()))
}

/// A wrong seat key is answered like a wrong game.
fn seat_path(game: &OpenGame, seat_key: &str) -> Result<String, HttpError> {
    let seats = game.session.metadata().seating.seats_of_key(seat_key);
    match seats.zip(game.require_play_key().ok()) {
        Some(_) => Ok(format!("{}/seat/{seat_key}", game.path())),
        None => Err(HttpError::no_such_game()),
    }
}

fn qr_code(request: &RequestContext, path: &str) -> Response {
    let code = QrCode::new(request.site.address.base(&request.http) + path);
    let code = code.map_err(|_| HttpError::unreadable(phrase!("link-too-long")))?;
    let picture = code.render::<svg::Color>().module_dimensions(1, 1).build();
    Ok(HttpResponse::Ok()
        .content_type("image/svg+xml")
        .body(picture))
}
