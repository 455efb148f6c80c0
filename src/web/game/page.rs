//! A game's page.

use actix_web::HttpResponse;
use actix_web::http::header::{HeaderName, HeaderValue};

use crate::web::best_times;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Fields, Query};
use crate::web::games::beside;
use crate::web::open_game::OpenGame;
use crate::web::page::{PageParts, PageQuery};
use crate::web::response::{Response, html, see_other};
use crate::web::tabs::ShowOption;

const REPLACE_URL: HeaderName = HeaderName::from_static("hx-replace-url");

pub async fn page(
    request: RequestContext,
    mut game: OpenGame,
    Query(query): Query<PageQuery>,
) -> Response {
    // A page gives out the cookie, so that two quick presses of Join come from one browser.
    game.identify(&request);
    game.pin_place();
    if game.session.minds_absence() {
        game.session.see(game.seats(), 0);
        // The page is right enough without it, as when the disk is full.
        let _ = game.session.check_absence().await;
    }
    request
        .site
        .sessions
        .forget_expired_next_game(&*game.session)
        .await?;
    render(&request, &game, query, &Fields::default(), None).await
}

/// The page as the answer to an action, which htmx is to morph into the open one.
pub async fn in_place(request: &RequestContext, game: &OpenGame) -> Response {
    let query = request.query().parse()?;
    let mut response = render(request, game, query, &Fields::default(), None).await?;
    for name in ["hx-retarget", "hx-reselect"].map(HeaderName::from_static) {
        (response.headers_mut()).insert(name, HeaderValue::from_static("#main"));
    }
    Ok(response)
}

/// A GET of an address that takes POSTs, as when a refusal's page is opened anew.
pub async fn back_to_page(game: OpenGame) -> HttpResponse {
    see_other(&format!("{}{}", game.path(), game.viewer.query))
}

/// Shows a refusal beside the board, with what was typed. htmx puts it there by itself.
pub async fn refuse(
    request: &RequestContext,
    mut game: OpenGame,
    form: &Fields,
    error: HttpError,
) -> Response {
    if request.visitor.is_htmx {
        return Err(error);
    }
    game.viewer.query = game.view_options_with(form);
    game.pin_place();
    render(
        request,
        &game,
        request.query().parse()?,
        &form.refused(&error),
        Some(&error),
    )
    .await
}

async fn render(
    request: &RequestContext,
    game: &OpenGame,
    query: PageQuery,
    form: &Fields,
    error: Option<&HttpError>,
) -> Response {
    let parts = PageParts {
        layout: request.layout("", game.path(), error).await,
        query,
        options: game.session.page_options(&request.query())?,
        show: request.query().pick::<ShowOption>()?,
        is_deepening: game.look(request),
        links: game.links(request).await?,
        beside: beside(request, game).await?,
        best_times: best_times::load(request, Some(&game.session.header().kind)).await,
        form,
    };
    let (body, here) = game.session.page(&game.viewer, parts)?;
    let mut response = html(body, error);
    // A replay that reaches the live board must not leave its move number in the address bar.
    if request.visitor.is_htmx
        && let Ok(here) = here.try_into()
    {
        response.headers_mut().insert(REPLACE_URL, here);
    }
    Ok(response)
}
