//! A race's own page, where its entrants gather and come back to.

use askama::Template;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::open::OpenRace;
use super::panel::{PanelQuery, RacePanel};
use super::words;
use crate::sessions::AnySession;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Fields, Query};
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::response::{Response, html, see_other};
use crate::web::share::qr_code;

#[derive(Deserialize)]
pub struct PageQuery {
    /// With no script: do not refresh.
    still: Option<IgnoredAny>,
}

#[derive(Template)]
#[template(path = "race/page.html")]
struct RacePage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    path: String,
    watch_path: String,
    form: &'a Fields,
    board: String,
    minutes: usize,
    has_play_key: bool,
    loopback_only: Option<u16>,
    panel: RacePanel,
    stream: String,
    /// With no script, after how many seconds.
    refresh: Option<u8>,
}

pub async fn show(
    request: RequestContext,
    open: OpenRace,
    Query(query): Query<PanelQuery>,
    Query(page): Query<PageQuery>,
) -> Response {
    let panel = RacePanel::of(
        &open,
        PanelQuery {
            beside: false,
            ..query
        },
    );
    match panel.new_board() {
        Some(game) => Ok(see_other(game)),
        None => {
            render(
                &request,
                &open,
                panel,
                query,
                page.still.is_none(),
                &Fields::default(),
                None,
            )
            .await
        }
    }
}

pub async fn qr(request: RequestContext, open: OpenRace) -> Response {
    qr_code(&request, &open.path())
}

pub async fn render(
    request: &RequestContext,
    open: &OpenRace,
    panel: RacePanel,
    query: PanelQuery,
    refreshes: bool,
    form: &Fields,
    error: Option<&HttpError>,
) -> Response {
    let (t, path) = (open.t, open.path());
    let (terms, limit) = open
        .session
        .read(|state, _| (state.game.setup.terms, state.game.setup.limit));
    let heat = query.race.map(|it| it.0.to_string());
    let shown = Fields::from_iter(heat.map(|it| ("race", it)));
    // Whoever loads the page just as a board opens must still be taken there.
    let after = query.after.map_or(panel.begun, |it| it.0.min(panel.begun));
    // A refresh would wipe a name that is being typed.
    let is_typing = open.player.is_some() && !panel.is_entered;
    let page = RacePage {
        layout: request
            .layout(t.get("race"), format!("{path}{shown}"), error)
            .await,
        t,
        stream: format!(
            "{path}/events{}",
            shown.query_with(&[("after", &after.to_string())])
        ),
        path,
        watch_path: format!("/r/{}", open.session.header().watch_key),
        form,
        board: words::board(terms, t),
        minutes: limit as usize / 60_000,
        has_play_key: open.player.is_some(),
        loopback_only: request.site.address.loopback_only(),
        refresh: (refreshes && !is_typing && query.race.is_none())
            .then_some(if panel.countdown.is_some() { 1 } else { 2 }),
        panel,
    };
    Ok(html(page.render()?, error))
}
