//! The players whom the visitor keeps out of their games.

use askama::Template;
use serde::Deserialize;

use crate::limits::RateLimit;
use crate::players::blocks::{self, MOST_BLOCKS};
use crate::players::{AccountName, ratings};
use crate::sessions::PlayerId;
use crate::store::StoreError;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Fields, Form};
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::open_game::OpenGame;
use crate::web::response::{Response, back_or, html, see_other};

#[derive(Template)]
#[template(path = "players/blocks.html")]
struct BlocksPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    form: &'a Fields,
    blocked: Vec<(PlayerId, String)>,
    /// The game from which the visitor came, or nothing.
    back: &'a str,
}

#[derive(Deserialize)]
pub struct BlockForm {
    /// The play key of a game, whose other player is meant.
    game: Option<String>,
    name: Option<String>,
    unblock: Option<String>,
}

pub async fn page(request: RequestContext) -> Response {
    render(&request, &request.query(), None).await
}

pub async fn change(request: RequestContext, form: Form<BlockForm>) -> Response {
    let changed = async {
        request.spend(RateLimit::Chat)?;
        apply(&request, form.value?).await
    };
    match changed.await {
        Ok(()) => {
            let back = Fields::from_iter([("back", back_or(form.fields.typed("back"), ""))]);
            Ok(see_other(&format!("/me/blocks{back}")))
        }
        Err(error) => render(&request, &form.fields.refused(&error), Some(&error)).await,
    }
}

async fn apply(request: &RequestContext, form: BlockForm) -> Result<(), HttpError> {
    let (db, player) = (&*request.site.store, &request.visitor.identify().id);
    let (other, name) = match form {
        BlockForm {
            unblock: Some(id), ..
        } => {
            let other = PlayerId::parse(&id).ok_or_else(HttpError::no_such_player)?;
            return Ok(blocks::unblock(db, player, &other).await?);
        }
        BlockForm {
            game: Some(key), ..
        } => mute_opponent(request, key.trim()).await?,
        BlockForm {
            name: Some(name), ..
        } => {
            let unknown = || HttpError::no_such_player().in_field("name");
            let name = AccountName::parse(&name).ok_or_else(unknown)?;
            let profile = ratings::profile(db, &name).await?.ok_or_else(unknown)?;
            (profile.id, profile.name)
        }
        _ => return Err(HttpError::missing("name").in_field("name")),
    };
    match blocks::block(db, player, &other, &name).await {
        Err(StoreError::Conflict) => Err(HttpError::unreadable(phrase!(
            "too-many-blocks",
            most = MOST_BLOCKS
        ))),
        blocked => Ok(blocked?),
    }
}

/// Also tells who that is, and by what name.
async fn mute_opponent(
    request: &RequestContext,
    key: &str,
) -> Result<(PlayerId, String), HttpError> {
    let game = OpenGame::open(request, key)
        .await?
        .ok_or_else(HttpError::no_such_game)?;
    game.session.refresh().await?;
    let theirs = game.seats().swapped();
    let opponent = game.session.metadata().seating.owner(theirs).cloned();
    let opponent = opponent.filter(|_| game.session.has_seats() && theirs != game.seats());
    let opponent = opponent.ok_or_else(|| HttpError::not_now(phrase!("no-opponent")))?;
    // The block must hold even if the game has no room for this.
    let _ = game.session.clone().mute(game.actor(request), true).await;
    Ok((
        opponent,
        game.session
            .seat_name(theirs, request.t())
            .unwrap_or_default(),
    ))
}

async fn render(request: &RequestContext, form: &Fields, error: Option<&HttpError>) -> Response {
    let blocked = match request.visitor.player() {
        Some(player) => blocks::blocked_by(&*request.site.store, &player.id).await?,
        None => Vec::new(),
    };
    let (t, back) = (request.t(), back_or(form.typed("back"), ""));
    let here = format!("/me/blocks{}", Fields::from_iter([("back", back)]));
    let layout = request.layout(t.get("blocked-players"), here, error).await;
    Ok(html(
        BlocksPage {
            layout,
            t,
            form,
            blocked,
            back,
        }
        .render()?,
        error,
    ))
}
