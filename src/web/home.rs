//! The home page, and the form of preferences, which it shows again when it is refused.

use actix_web::http::Uri;
use actix_web::http::header::REFERER;
use askama::Template;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::best_times;
use super::context::RequestContext;
use super::error::HttpError;
use super::form::{Fields, Form, Query};
use super::game_list::{self, ListedGame};
use super::language::Language;
use super::layout::Layout;
use super::response::{Response, back_or, html, see_other};
use super::web_game::Card;
use crate::sessions::Filter;

const MOST_ABOVE_CARDS: usize = 3;
/// Unless more than this wait for a move.
const MOST_RECENT: usize = 12;

#[derive(Template)]
#[template(path = "home.html")]
struct HomePage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    form: &'a Fields,
    saved: bool,
    cards: Vec<String>,
    recent: Vec<ListedGame>,
    best_times: String,
}

impl HomePage<'_> {
    fn waiting(&self) -> &[ListedGame] {
        let waiting = self.recent.partition_point(|game| game.listing.your_turn);
        &self.recent[..waiting.min(MOST_ABOVE_CARDS)]
    }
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
        import_form: &Fields::default(),
        has_lobby: request.site.lobby.is_some(),
        won: &request.categories_won().await.unwrap_or_default(),
        options: false,
        importing: false,
    };
    let cards = request.site.kinds.iter().map(|kind| (kind.card)(&card));
    let most = MOST_RECENT.max(request.count_waiting("/").await.unwrap_or(0));
    let recent = game_list::own(request, Filter::default(), 0, most).await;
    let home = HomePage {
        layout: request.layout(t.get("home-title"), "/".into(), error).await,
        t,
        form,
        saved,
        cards: cards.collect::<Result<_, _>>()?,
        recent: recent.unwrap_or_default(),
        best_times: best_times::render(request).await?,
    };
    Ok(html(home.render()?, error))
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
        .changed_by(&form.fields, &request.site.choice_pickers)
    {
        Ok(preferences) => {
            request.visitor.identify();
            request.visitor.remember(&preferences);
            Ok(see_other(back_or(&back.unwrap_or_default(), "/")))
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
