//! Clicks, a button or a line of chat.

use serde::Deserialize;

use super::answer::Answer;
use super::next_game::NextGameForm;
use super::page::{in_place, refuse};
use crate::limits::RateLimit;
use crate::sessions::{Actor, Receipt};
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Clamped, Fields, Form, Line};
use crate::web::open_game::OpenGame;
use crate::web::response::Response;
use crate::web::web_session::Acted;

#[derive(Deserialize)]
pub struct BatchForm {
    sender: Option<Clamped>,
    /// That of the first click.
    serial: Option<Clamped>,
}

/// The other fields are the game's own.
#[derive(Deserialize)]
struct ClickForm {
    version: Option<Clamped>,
    /// The code of a refusal that is to be answered like a click that does nothing.
    ignore: Option<String>,
}

pub async fn act(request: RequestContext, mut game: OpenGame, form: Form<BatchForm>) -> Response {
    if game.session.has_seats() {
        game.identify(&request);
    }
    let acted = async {
        game.require_right_to_send(&form.fields).await?;
        let answer = Answer::asked_for(&game, &form.fields)?;
        match take_clicks(&request, &game, &form.fields, form.value?).await? {
            Acted::Here { clicked_cell } => {
                answer.show(&request, &game, &form.fields, clicked_cell)
            }
            Acted::At {
                options,
                clicked_cell,
            } => {
                game.viewer.query = options;
                if request.visitor.is_htmx && form.fields.is("in_place", "on") {
                    drop(answer);
                    return Box::pin(in_place(&request, &game)).await;
                }
                answer.show(&request, &game, &Fields::default(), clicked_cell)
            }
            Acted::InNextGame { play_key } => {
                let next: NextGameForm = form.fields.parse()?;
                // Boxed, so that the future of a plain click stays small.
                Box::pin(next.answer(&request, &game, &form.fields, &play_key)).await
            }
        }
    };
    match acted.await {
        Err(error) => Box::pin(refuse(&request, game, &form.fields, error)).await,
        response => response,
    }
}

/// Each click is judged as if it had come alone. The first refusal is the answer.
async fn take_clicks(
    request: &RequestContext,
    game: &OpenGame,
    first: &Fields,
    batch: BatchForm,
) -> Result<Acted, HttpError> {
    let more = first.batch()?.skip(1);
    let receipt = |index: u64| {
        batch
            .sender
            .zip(batch.serial)
            .map(|(sender, serial)| Receipt {
                sender: sender.0 as u64,
                serial: (serial.0 as u64).saturating_add(index),
            })
    };
    let mut last = take_click(request, game, first, &game.viewer.query, receipt(0)).await;
    let (mut reached, mut refusal) = (None, None);
    for (click, index) in more.zip(1..) {
        game.require_right_to_send(&click).await?;
        match last {
            Ok(Acted::At { options, .. }) => reached = Some(options),
            Ok(_) => {}
            Err(error) => refusal = refusal.or(Some(error)),
        }
        let options = reached.as_ref().unwrap_or(&game.viewer.query);
        last = take_click(request, game, &click, options, receipt(index)).await;
    }
    refusal.map_or(last, Err)
}

async fn take_click(
    request: &RequestContext,
    game: &OpenGame,
    click: &Fields,
    options: &Fields,
    receipt: Option<Receipt>,
) -> Result<Acted, HttpError> {
    let ClickForm { version, ignore } = click.parse()?;
    let actor = Actor {
        version: version.map(|version| version.0 as u64),
        receipt,
        ..game.actor(request)
    };
    let (session, mut me) = (game.session.clone(), request.remember_name(click)?);
    // What is typed is read in the language of the page, also if that was never chosen.
    me.language = Some(request.t());
    match session
        .act(&request.site.sessions, actor, click, options, me)
        .await
    {
        Err(error) if ignore.as_deref() == Some(error.code()) => {
            Ok(Acted::Here { clicked_cell: None })
        }
        acted => acted,
    }
}

#[derive(Deserialize)]
pub struct ChatForm {
    text: Option<Line<500>>,
    mute: Option<bool>,
}

pub async fn chat(request: RequestContext, game: OpenGame, form: Form<ChatForm>) -> Response {
    if !game.session.has_chat() {
        return Err(HttpError::no_such_page());
    }
    let said = async {
        game.require_play_key()?;
        request.spend(RateLimit::Chat)?;
        let answer = Answer::asked_for(&game, &form.fields)?;
        let (session, actor) = (game.session.clone(), game.actor(&request));
        match form.value? {
            ChatForm { mute: Some(on), .. } => session.mute(actor, on).await?,
            ChatForm {
                text: Some(Line(text)),
                ..
            } => {
                session
                    .say(actor, &request.visitor.preferences.name, &text)
                    .await?
            }
            _ => return Err(HttpError::unreadable(phrase!("chat-empty")).in_field("text")),
        }
        answer.show(&request, &game, &form.fields, None)
    };
    match said.await {
        Err(error) => refuse(&request, game, &form.fields, error).await,
        response => response,
    }
}
