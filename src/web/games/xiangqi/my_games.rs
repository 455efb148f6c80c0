//! All of a player's Xiangqi games as one PGN file, which is written as it is sent.

use actix_web::HttpResponse;
use actix_web::http::header::ContentDisposition;
use actix_web::web::{self, Bytes, Data};
use futures_util::{StreamExt, stream};

use super::files::ExportQuery;
use crate::games::Game;
use crate::games::xiangqi::Xiangqi;
use crate::limits::RateLimit;
use crate::store::{GameId, StoreError};
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Fields, Query};
use crate::web::language::Language;
use crate::web::response::Response;
use crate::web::site::Site;

pub async fn download(request: RequestContext, _: Query<ExportQuery>) -> Response {
    request.spend(RateLimit::Imports)?;
    let ids = match request.visitor.player() {
        Some(player) => {
            request
                .site
                .sessions
                .ids_of_games(&player.id, Xiangqi::KIND)
                .await?
        }
        None => Vec::new(),
    };
    let (site, query, t) = (
        request.site.clone(),
        request.query().without("format"),
        request.t(),
    );
    Ok(HttpResponse::Ok()
        .content_type("text/plain; charset=utf-8")
        .insert_header(ContentDisposition::attachment("xiangqi-games.pgn"))
        .streaming(stream::iter(ids).then(move |id| one_game(site.clone(), id, query.clone(), t))))
}

/// A game that is damaged, or has just expired, must not cost the player the others.
async fn one_game(
    site: Data<Site>,
    id: GameId,
    query: Fields,
    t: &'static Language,
) -> Result<Bytes, HttpError> {
    let mut pgn = match site.sessions.peek(id).await {
        Err(StoreError::Damaged(_) | StoreError::Gone) => Vec::new(),
        session => {
            let session = session?.into_game().ok_or_else(HttpError::internal)?;
            let export = web::block(move || session.export(None, &query, t));
            export.await.map_err(|_| HttpError::internal())??.bytes
        }
    };
    pgn.push(b'\n');
    Ok(pgn.into())
}
