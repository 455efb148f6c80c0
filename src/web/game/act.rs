//! A click, a button or a line of chat.

use actix_web::HttpResponse;
use serde::Deserialize;

use super::page::refuse;
use crate::games::Seats;
use crate::limits::RateLimit;
use crate::sessions::Actor;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Clamped, Fields, Form, Line};
use crate::web::open_game::OpenGame;
use crate::web::page::PageQuery;
use crate::web::response::{Response, html, see_other};
use crate::web::web_session::Acted;

/// The other fields are the game's own.
#[derive(Deserialize)]
pub struct MoveForm {
    version: Option<Clamped>,
    /// The code of a refusal that is to be answered like a click that does nothing.
    ignore: Option<String>,
}

pub async fn act(request: RequestContext, mut game: OpenGame, form: Form<MoveForm>) -> Response {
    if game.session.has_seats() {
        game.identify(&request);
    }
    let acted = async {
        game.require_play_key()?;
        let MoveForm { version, ignore } = form.value?;
        let version = version.map(|version| version.0 as u64);
        let actor = Actor {
            version,
            ..request.actor()
        };
        let me = request.remember_name(&form.fields)?;
        let session = game.session.clone();
        match session
            .act(&request.site.sessions, actor, &form.fields, me)
            .await
        {
            Err(error) if ignore.as_deref() == Some(error.code()) => {
                Ok(Acted::Here { clicked_cell: None })
            }
            acted => acted,
        }
    };
    match acted.await {
        Ok(Acted::Here { clicked_cell }) => show_board(&request, &game, &form.fields, clicked_cell),
        Ok(Acted::InNextGame { play_key }) => Ok(go_to(&request, &format!("/g/{play_key}"))),
        Err(error) => refuse(&request, game, &form.fields, error).await,
    }
}

#[derive(Deserialize)]
pub struct ChatForm {
    text: Option<Line<500>>,
}

pub async fn chat(request: RequestContext, game: OpenGame, form: Form<ChatForm>) -> Response {
    if !game.session.has_chat() {
        return Err(HttpError::no_such_page());
    }
    let said = async {
        game.require_play_key()?;
        request.spend(RateLimit::Chat)?;
        let empty = || HttpError::unreadable(phrase!("chat-empty")).in_field("text");
        let Line(text) = form.value?.text.ok_or_else(empty)?;
        let name = &request.visitor.preferences.name;
        Ok(game
            .session
            .clone()
            .say(request.actor(), name, &text)
            .await?)
    };
    match said.await {
        Ok(()) => show_board(&request, &game, &form.fields, None),
        Err(error) => refuse(&request, game, &form.fields, error).await,
    }
}

fn show_board(
    request: &RequestContext,
    game: &OpenGame,
    form: &Fields,
    focus: Option<usize>,
) -> Response {
    if request.visitor.is_htmx {
        return Ok(html(game.session.fragment(&game.viewer)?, None));
    }
    let anchor = focus.map(|cell| format!("#c{cell}")).unwrap_or_default();
    let (path, options) = (game.path(), game.view_options_with(form));
    // The reader stays at an earlier position, unless a takeback has reached it.
    if let Ok(PageQuery { ply: Some(ply), .. }) = request.query().parse()
        && ply.0 < game.session.summary(Seats::NONE, request.t()).moves
    {
        let query = options.query_with(&[("ply", &ply.0.to_string())]);
        return Ok(see_other(&format!("{path}{query}{anchor}")));
    }
    Ok(see_other(&format!("{path}{options}{anchor}")))
}

/// Sends the whole window to another page.
fn go_to(request: &RequestContext, path: &str) -> HttpResponse {
    match request.visitor.is_htmx {
        true => HttpResponse::Ok()
            .insert_header(("hx-redirect", path))
            .finish(),
        false => see_other(path),
    }
}
