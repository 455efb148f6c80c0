//! Links for others to scan, and the seat link for a player's other device.

use actix_web::web::Path;

use crate::limits::RateLimit;
use crate::sessions::Loan;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::open_game::OpenGame;
use crate::web::response::{Response, see_other};
use crate::web::share::{SeatPath, qr_code, seat_page};

pub async fn qr(request: RequestContext, game: OpenGame) -> Response {
    qr_code(&request, &game.path())
}

pub async fn seat_qr(request: RequestContext, game: OpenGame, path: Path<SeatPath>) -> Response {
    let (path, _) = open_link(&request, &game, &path.seat).await?;
    qr_code(&request, &path)
}

pub async fn seat_form(request: RequestContext, game: OpenGame, path: Path<SeatPath>) -> Response {
    let (here, _) = open_link(&request, &game, &path.seat).await?;
    seat_page(&request, here, phrase!("seat-explained")).await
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
