//! Every game of the visitor, and how many of them wait for a move.

use actix_web::HttpResponse;
use askama::Template;
use serde::{Deserialize, Serialize};

use crate::games::GameResult;
use crate::sessions::Filter;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Fields, Form, Query};
use crate::web::game_list::{self, ListedGame};
use crate::web::kind::Kind;
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::pager::{PageNumber, Pager};
use crate::web::response::{Response, back_or, html, see_other};

#[derive(Serialize, Deserialize)]
pub struct FilterQuery {
    game: Option<String>,
    result: Option<GameResult>,
    hidden: Option<bool>,
}

#[derive(Template)]
#[template(path = "players/games.html")]
struct GamesPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    kinds: &'a [Kind],
    form: Fields,
    hidden: bool,
    games: Vec<ListedGame>,
    pager: Pager,
}

impl GamesPage<'_> {
    /// What each game's button does.
    fn verb(&self) -> &'static str {
        if self.hidden { "show" } else { "hide" }
    }
}

pub async fn page(
    request: RequestContext,
    Query(query): Query<FilterQuery>,
    Query(number): Query<PageNumber>,
) -> Response {
    let (t, kinds) = (request.t(), &request.site.kinds);
    let names = kinds.iter().map(|kind| kind.name);
    let filter = Filter {
        kind: request.query().choice("game", names)?,
        result: query.result,
        hidden: query.hidden == Some(true),
    };
    let form = Fields::of(&query);
    let mut pager = Pager::new(t, number, form.clone());
    let games = pager.cut(game_list::own(&request, filter, pager.skipped(), Pager::FETCHED).await?);
    let layout = request
        .layout(
            t.get("my-games"),
            format!("/me/games{}", pager.query()),
            None,
        )
        .await;
    let hidden = filter.hidden;
    Ok(html(
        GamesPage {
            layout,
            t,
            kinds,
            form,
            hidden,
            games,
            pager,
        }
        .render()?,
        None,
    ))
}

/// Each names a game by its play key.
#[derive(Deserialize)]
pub struct HideForm {
    hide: Option<String>,
    show: Option<String>,
}

pub async fn hide(request: RequestContext, form: Form<HideForm>) -> Response {
    let HideForm { hide, show } = form.value?;
    let hidden = hide.is_some();
    let key = hide
        .or(show)
        .ok_or_else(|| HttpError::missing("hide, show"))?;
    let player = request
        .visitor
        .player()
        .ok_or_else(HttpError::no_such_game)?;
    request
        .site
        .sessions
        .hide(&player.id, key.trim(), hidden)
        .await?;
    Ok(see_other(back_or(form.fields.typed("back"), "/me/games")))
}

/// What an open page asks now and then. `here` is its path.
pub async fn count_waiting(request: RequestContext) -> Response {
    let count = request.count_waiting(request.query().typed("here")).await?;
    Ok(HttpResponse::Ok()
        .content_type("text/plain")
        .body(count.to_string()))
}
