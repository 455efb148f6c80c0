//! The home page, and what belongs to a browser rather than to a game.

use std::collections::HashMap;

use actix_web::http::Uri;
use actix_web::http::header::REFERER;
use askama::Template;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use time::OffsetDateTime;

use super::best_times;
use super::context::RequestContext;
use super::error::HttpError;
use super::form::{Fields, Form, Query};
use super::language::{LANGUAGES, Language};
use super::layout::Layout;
use super::response::{Response, html, see_other};
use super::web_game::Card;
use super::web_session::WebSession;
use crate::games::{Millis, Seats};

const RECENT_GAMES: usize = 12;

#[derive(Template)]
#[template(path = "home.html")]
struct HomePage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    form: &'a Fields,
    saved: bool,
    cards: Vec<String>,
    recent: Vec<RecentGame>,
    best_times: String,
}

struct RecentGame {
    kind: String,
    key: String,
    ago: String,
    listing: Listing,
}

#[derive(Serialize, Deserialize)]
struct Listing {
    detail: String,
    status: String,
    your_turn: bool,
}

#[derive(Deserialize)]
pub struct HomeQuery {
    saved: Option<IgnoredAny>,
}

pub async fn page(request: RequestContext, Query(query): Query<HomeQuery>) -> Response {
    request.visitor.renew_cookies();
    render(&request, &Fields::default(), query.saved.is_some(), None).await
}

/// A failing store leaves the lists empty, and the page whole.
async fn render(
    request: &RequestContext,
    form: &Fields,
    saved: bool,
    error: Option<&HttpError>,
) -> Response {
    let t = request.t();
    let card = Card {
        t,
        me: &request.visitor.preferences,
        form: &Fields::default(),
        options: false,
        importing: false,
    };
    let cards = request.site.kinds.iter().map(|kind| (kind.card)(&card));
    let home = HomePage {
        layout: request.layout(t.get("home-title"), "/".into(), error),
        t,
        form,
        saved,
        cards: cards.collect::<Result<_, _>>()?,
        recent: recent(request).await.unwrap_or_default(),
        best_times: best_times::render(request, None).await?,
    };
    Ok(html(home.render()?, error))
}

/// A game's line in the list, in every language, as it is stored beside the game.
pub fn summarize(session: &dyn WebSession, seats: Seats) -> serde_json::Value {
    let your_turn = session.is_turn_of(seats);
    let listings = LANGUAGES.iter().map(|t| {
        let summary = session.summary(seats, t);
        (
            &t.code,
            Listing {
                detail: summary.detail,
                status: t.say(&summary.status),
                your_turn,
            },
        )
    });
    serde_json::to_value(HashMap::<_, _>::from_iter(listings)).unwrap_or_default()
}

async fn recent(request: &RequestContext) -> Option<Vec<RecentGame>> {
    let (t, browser) = (request.t(), request.visitor.browser()?);
    let games = request
        .site
        .sessions
        .recent(browser, RECENT_GAMES)
        .await
        .ok()?;
    let listed = games.into_iter().filter_map(|game| {
        // It may have been stored before this language was added.
        let listing = game.summary.get(&t.code).or(game.summary.get("en"))?;
        Some(RecentGame {
            listing: Listing::deserialize(listing).ok()?,
            kind: game.header.kind,
            key: game.header.play_key,
            ago: ago(t, game.visited),
        })
    });
    Some(listed.collect())
}

fn ago(t: &Language, at: Millis) -> String {
    let seconds = OffsetDateTime::now_utc().unix_timestamp() - at / 1000;
    match usize::try_from(seconds / 60).unwrap_or(0) {
        0 => t.get("just-now").into(),
        minutes @ 1..60 => t.count("minutes-ago", minutes),
        minutes @ 60..1440 => t.count("hours-ago", minutes / 60),
        minutes => t.count("days-ago", minutes / 1440),
    }
}

/// The other fields are the preferences.
#[derive(Deserialize)]
pub struct PreferencesForm {
    back: Option<String>,
}

pub async fn set_preferences(request: RequestContext, form: Form<PreferencesForm>) -> Response {
    let back = form.value?.back.or_else(|| referring_path(&request));
    match request
        .visitor
        .preferences
        .with(&form.fields, &request.site.choices)
    {
        Ok(preferences) => {
            request.visitor.identify();
            request.visitor.remember(&preferences);
            let back = back.as_deref().map(str::trim).filter(|path| is_local(path));
            Ok(see_other(back.unwrap_or("/")))
        }
        Err(error) => render(&request, &form.fields.refused(&error), false, Some(&error)).await,
    }
}

/// The page that sent the form, if it is one of this site's.
fn referring_path(request: &RequestContext) -> Option<String> {
    let url = Uri::try_from(request.http.headers().get(REFERER)?.as_bytes()).ok()?;
    let origin = format!("{}://{}", url.scheme()?, url.authority()?);
    let is_own = request.site.address.is_own(&request.http, &origin);
    url.path_and_query()
        .filter(|_| is_own)
        .map(ToString::to_string)
}

fn is_local(path: &str) -> bool {
    let plain = path
        .bytes()
        .all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    plain && path.starts_with('/') && !path.starts_with("//")
}
