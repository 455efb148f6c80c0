//! The answer to Again, Retry and a rematch: the way to the next game, or its page at once.

use actix_web::HttpResponse;
use actix_web::http::header::HeaderName;
use serde::Deserialize;

use super::page::in_place;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::Fields;
use crate::web::open_game::OpenGame;
use crate::web::response::{Response, see_other};

#[derive(Deserialize)]
pub struct NextGameForm {
    #[serde(default)]
    in_place: bool,
}

impl NextGameForm {
    pub async fn answer(
        self,
        request: &RequestContext,
        old: &OpenGame,
        form: &Fields,
        play_key: &str,
    ) -> Response {
        let path = format!("/g/{play_key}");
        if !request.visitor.is_htmx {
            // Only the address keeps a puzzle's switches here. In a rematch the sides change.
            return Ok(see_other(&match old.session.has_seats() {
                true => path,
                false => format!("{path}{}", old.view_options_with(form)),
            }));
        }
        if self.in_place {
            return page_in_place(request, play_key).await;
        }
        Ok(HttpResponse::Ok()
            .insert_header(("hx-redirect", path))
            .finish())
    }
}

/// The game's page, which htmx is to morph into the open one, with a new entry in the history.
async fn page_in_place(request: &RequestContext, key: &str) -> Response {
    let game = OpenGame::open(request, key).await?;
    let game = game.ok_or_else(HttpError::no_such_game)?;
    let mut response = in_place(request, &game).await?;
    let headers = response.headers_mut();
    if let Some(address) = headers.remove("hx-replace-url").next() {
        headers.insert(HeaderName::from_static("hx-push-url"), address);
    }
    Ok(response)
}
