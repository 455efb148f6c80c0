//! Links for others to scan, and the seat link for a player's other device.

use actix_web::HttpResponse;
use actix_web::web::Path;
use askama::Template;
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;

use crate::limits::RateLimit;
use crate::sessions::Loan;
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
    let (path, _) = open_link(&request, &game, &path.seat).await?;
    qr_code(&request, &path)
}

pub async fn seat_form(request: RequestContext, game: OpenGame, path: Path<SeatPath>) -> Response {
    request.visitor.identify();
    let t = request.t();
    let (here, _) = open_link(&request, &game, &path.seat).await?;
    let layout = request.layout(t.get("seat-title"), here, None).await;
    Ok(html(SeatPage { layout, t }.render()?, None))
}

pub async fn take_seat(request: RequestContext, game: OpenGame, path: Path<SeatPath>) -> Response {
    game.session.refresh().await?;
    let (_, loan) = open_link(&request, &game, &path.seat).await?;
    request.spend(RateLimit::Games)?;
    let player = game
        .viewer
        .player
        .as_ref()
        .unwrap_or_else(|| request.visitor.identify());
    let (sessions, client) = (&request.site.sessions, &request.visitor.client);
    sessions
        .share_seat(game.session.clone(), player, client, loan)
        .await?;
    Ok(see_other(&game.path()))
}

/// The link's path, and what it gives. A wrong or revoked seat key is answered like a wrong game.
async fn open_link(
    request: &RequestContext,
    game: &OpenGame,
    seat_key: &str,
) -> Result<(String, Loan), HttpError> {
    let loan = request.site.sessions.loan(&*game.session, seat_key).await?;
    match loan.filter(|_| game.require_play_key().is_ok()) {
        Some(loan) => Ok((format!("{}/seat/{seat_key}", game.path()), loan)),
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
