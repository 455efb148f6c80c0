//! A tournament's links: to join, to organise on another device, and to an entrant's seat.

use actix_web::web::Path;

use super::act::act;
use super::open::OpenTournament;
use crate::contests::tournament::Action;
use crate::limits::RateLimit;
use crate::sessions::Loan;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::response::{Response, see_other};
use crate::web::share::{SeatPath, qr_code, seat_page};

enum Seat {
    Organiser(Loan),
    Entrant { name: String },
}

pub async fn qr(request: RequestContext, open: OpenTournament) -> Response {
    qr_code(&request, &open.path())
}

pub async fn seat_qr(
    request: RequestContext,
    open: OpenTournament,
    path: Path<SeatPath>,
) -> Response {
    let (link, _) = open_link(&request, &open, &path.seat).await?;
    qr_code(&request, &link)
}

pub async fn form(request: RequestContext, open: OpenTournament, path: Path<SeatPath>) -> Response {
    let (link, seat) = open_link(&request, &open, &path.seat).await?;
    let explanation = match seat {
        Seat::Organiser(_) => phrase!("organiser-seat-explained"),
        Seat::Entrant { name } => phrase!("entrant-seat-explained", name = name),
    };
    seat_page(&request, link, explanation).await
}

pub async fn take(request: RequestContext, open: OpenTournament, path: Path<SeatPath>) -> Response {
    let (_, seat) = open_link(&request, &open, &path.seat).await?;
    let player = open.require_player()?;
    match seat {
        Seat::Organiser(loan) => {
            request.spend(RateLimit::Games)?;
            let (sessions, client) = (&request.site.sessions, &request.visitor.client);
            sessions
                .share_seat(open.session.clone(), player, client, loan)
                .await?;
        }
        Seat::Entrant { .. } => {
            act(
                &request,
                &open,
                Action::TakeSeat(player.clone(), path.seat.clone()),
            )
            .await?
        }
    }
    Ok(see_other(&open.path()))
}

/// The link's path, and what it gives. A wrong or ended link is answered like a wrong tournament.
async fn open_link(
    request: &RequestContext,
    open: &OpenTournament,
    key: &str,
) -> Result<(String, Seat), HttpError> {
    let name = open.read(|it| Some(it.entrants[it.entrant_with_seat_link(key)?].name.clone()));
    let loan = request.site.sessions.loan(&*open.session, key).await?;
    let seat = loan
        .map(Seat::Organiser)
        .or(name.map(|name| Seat::Entrant { name }));
    let seat = seat
        .filter(|_| open.player.is_some())
        .ok_or_else(HttpError::no_such_game)?;
    Ok((format!("{}/seat/{key}", open.path()), seat))
}
