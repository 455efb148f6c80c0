//! A game as a file.

use actix_web::HttpResponse;
use actix_web::http::header::ContentDisposition;
use serde::Deserialize;

use crate::store::Header;
use crate::web::context::RequestContext;
use crate::web::form::{Ply, Query};
use crate::web::open_game::OpenGame;
use crate::web::response::Response;
use crate::web::web_game::local_time;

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
    let (session, fields, t) = (game.session.clone(), request.query(), request.t());
    // A study can hold tens of thousands of moves.
    let export = move || session.export(query.ply.map(|ply| ply.0), &fields, t);
    let client = request.visitor.client.clone();
    let download = request.site.sessions.compute(client, export).await??;
    let started = local_time(game.session.metadata().started);
    let (day, hour, minute) = (started.date(), started.hour(), started.minute());
    let Header {
        kind, watch_key, ..
    } = game.session.header();
    // Enough of the key to tell games apart, and far too little to find one.
    let (tag, extension) = (watch_key.get(1..5).unwrap_or_default(), download.extension);
    let name = format!("{kind}-{day}-{hour:02}{minute:02}-{tag}.{extension}");
    Ok(HttpResponse::Ok()
        .content_type(download.content_type)
        .insert_header(ContentDisposition::attachment(name))
        .body(download.bytes))
}
