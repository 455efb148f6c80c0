//! What anyone may see of accounts: each one's page, and the leaderboard.

use actix_web::web::Path;
use askama::Template;
use askama::filters::urlencode_strict;

use crate::games::Millis;
use crate::players::AccountName;
use crate::players::ratings::{self, Profile};
use crate::store;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Fields, Query};
use crate::web::game_list::{self, ListedGame};
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::pager::{PageNumber, Pager};
use crate::web::plot::Plot;
use crate::web::response::{Response, html};
use crate::web::web_game::local_time;

const RATINGS_PLOTTED: usize = 500;

#[derive(Template)]
#[template(path = "players/profile.html")]
struct ProfilePage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    now: Millis,
    profile: Profile,
    is_own: bool,
    plot: Option<Plot>,
    games: Vec<ListedGame>,
    pager: Pager,
}

#[derive(Template)]
#[template(path = "players/leaderboard.html")]
struct LeaderboardPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    now: Millis,
    profiles: Vec<Profile>,
    pager: Pager,
}

pub async fn page(
    request: RequestContext,
    name: Path<String>,
    Query(number): Query<PageNumber>,
) -> Response {
    let (site, t) = (&request.site, request.t());
    let name = AccountName::parse(&name).ok_or_else(HttpError::no_such_player)?;
    let profile = ratings::profile(&*site.store, &name)
        .await?
        .ok_or_else(HttpError::no_such_player)?;
    let history = ratings::history(&*site.store, &profile, RATINGS_PLOTTED).await?;
    let mut pager = Pager::new(t, number, Fields::default());
    let games = pager.cut(
        site.sessions
            .public_games_of(&profile.id, pager.skipped(), Pager::FETCHED)
            .await?,
    );
    let Ok(encoded) = urlencode_strict(&profile.name);
    let here = format!("/players/{encoded}{}", pager.query());
    let page = ProfilePage {
        layout: request.layout(&profile.name, here, None).await,
        t,
        now: store::now(),
        is_own: request
            .visitor
            .player()
            .is_some_and(|it| it.id == profile.id),
        plot: Plot::new(t.get("rating-plot").into(), &history, |points| {
            points.to_string()
        }),
        games: game_list::public(&request, games).await?,
        profile,
        pager,
    };
    Ok(html(page.render()?, None))
}

pub async fn leaderboard(request: RequestContext, Query(number): Query<PageNumber>) -> Response {
    let t = request.t();
    let mut pager = Pager::new(t, number, Fields::default());
    let profiles = pager
        .cut(ratings::leaderboard(&*request.site.store, pager.skipped(), Pager::FETCHED).await?);
    let layout = request
        .layout(
            t.get("leaderboard"),
            format!("/players{}", pager.query()),
            None,
        )
        .await;
    Ok(html(
        LeaderboardPage {
            layout,
            t,
            now: store::now(),
            profiles,
            pager,
        }
        .render()?,
        None,
    ))
}
