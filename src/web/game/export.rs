//! A game as a file.

use actix_web::HttpResponse;
use actix_web::http::header::ContentDisposition;
use serde::Deserialize;

use crate::web::context::RequestContext;
use crate::web::form::{Ply, Query};
use crate::web::open_game::OpenGame;
use crate::web::response::Response;

/// The other fields are the game's own.
#[derive(Deserialize)]
pub struct ExportQuery {
    ply: Option<Ply>,
}

pub async fn export(
    request: RequestContext,
    game: OpenGame,
    Query(query): Query<ExportQuery>,
) -> Response {
    let download = game
        .session
        .export(query.ply.map(|ply| ply.0), &request.query())?;
    // The name holds no key and none of the users' text.
    let name = format!("{}.{}", game.session.header().kind, download.extension);
    Ok(HttpResponse::Ok()
        .content_type(download.content_type)
        .insert_header(ContentDisposition::attachment(name))
        .body(download.bytes))
}
