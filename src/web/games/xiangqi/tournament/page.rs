//! A tournament's page, and the way from it to a player's board.

use actix_web::HttpResponse;
use askama::Template;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::act::{ActionForm, act_on_form};
use super::open::OpenTournament;
use super::{parts, wall, words};
use crate::contests::tournament::{Setup, Status};
use crate::games::Seats;
use crate::games::xiangqi::Xiangqi;
use crate::sessions::AnySession;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Clamped, Fields, Form, Query};
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::response::{Response, back_or, html, see_other};
use crate::web::web_session::with_view;

#[derive(Default, Deserialize)]
pub struct PageQuery {
    /// The last round that the reader has seen. A board in a later one is where they belong.
    after: Option<Clamped>,
    /// The page is not to update itself.
    still: Option<IgnoredAny>,
}

#[derive(Template)]
#[template(path = "tournament/page.html")]
struct TournamentPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    open: &'a OpenTournament,
    path: String,
    form: &'a Fields,
    setup: Setup,
    round: usize,
    is_live: bool,
    takes_entries: bool,
    loopback_only: Option<u16>,
    tables: String,
    me: String,
    wall: String,
}

impl TournamentPage<'_> {
    fn may_join(&self) -> bool {
        self.takes_entries && self.open.entrant().is_none()
    }

    /// With no script. A refresh would wipe a name that is being typed.
    fn refreshes(&self) -> bool {
        self.is_live
            && self.layout.error.is_none()
            && (!self.may_join() || self.open.is_organiser())
    }
}

pub async fn show(
    request: RequestContext,
    open: OpenTournament,
    Query(query): Query<PageQuery>,
) -> Response {
    match new_board(&request, &open, &query).await {
        Some(path) => Ok(see_other(&path)),
        None => render(&request, &open, &query, &Fields::default(), None).await,
    }
}

pub async fn act(
    request: RequestContext,
    open: OpenTournament,
    form: Form<ActionForm>,
) -> Response {
    match act_on_form(&request, &open, form.value, &form.fields).await {
        Ok(()) if request.visitor.is_htmx => {
            Ok(html(parts::tables(&open, true)? + &parts::me(&open)?, None))
        }
        Ok(()) => Ok(see_other(back_or(form.fields.typed("back"), &open.path()))),
        Err(error) if request.visitor.is_htmx => Err(error),
        Err(error) => {
            render(
                &request,
                &open,
                &PageQuery::default(),
                &form.fields.refused(&error),
                Some(&error),
            )
            .await
        }
    }
}

/// What a waiting player's page asks now and then.
pub async fn next_board(
    request: RequestContext,
    open: OpenTournament,
    Query(query): Query<PageQuery>,
) -> HttpResponse {
    let is_over = open.read(|it| it.finish.is_some());
    match (
        new_board(&request, &open, &query).await,
        request.visitor.is_htmx,
        is_over,
    ) {
        (Some(path), true, _) => HttpResponse::Ok()
            .insert_header(("hx-redirect", path))
            .finish(),
        (Some(path), false, _) => see_other(&path),
        (None, false, false) => see_other(back_or(request.query().typed("back"), &open.path())),
        // Nothing takes the place of the element that asked.
        (None, true, true) => html("", None),
        (None, ..) => HttpResponse::NoContent().finish(),
    }
}

/// The player's game, until they have moved in it. For a wooden board, the page that names it.
async fn new_board(
    request: &RequestContext,
    open: &OpenTournament,
    query: &PageQuery,
) -> Option<String> {
    let (after, entrant) = (query.after?.0, open.entrant()?);
    let (keys, moves_before_theirs) = open.read(|tournament| {
        let (_, board) = tournament.board_of(entrant)?;
        let is_new = tournament.rounds.len() > after && board.result().is_none();
        is_new.then(|| {
            (
                board.keys.clone(),
                usize::from(board.entrants[1] == entrant),
            )
        })
    })?;
    let Some(keys) = keys else {
        return Some(open.path());
    };
    let (game, _) = request
        .site
        .sessions
        .open_as::<Xiangqi>(&keys.play_key)
        .await
        .ok()??;
    game.refresh().await.ok()?;
    let moves = with_view(&game, Seats::NONE, None, |view| view.moves);
    (moves <= moves_before_theirs).then(|| format!("/g/{}", keys.play_key))
}

async fn render(
    request: &RequestContext,
    open: &OpenTournament,
    query: &PageQuery,
    form: &Fields,
    error: Option<&HttpError>,
) -> Response {
    let (setup, round, status) = open.read(|it| (it.setup.clone(), it.rounds.len(), it.status()));
    let (boards, _) = wall::boards(&request.site, open).await?;
    let is_live = query.still.is_none();
    let page = TournamentPage {
        layout: request
            .layout(words::tournament(&setup.name, open.t), open.path(), error)
            .await,
        t: open.t,
        open,
        path: open.path(),
        form,
        setup,
        round,
        is_live,
        takes_entries: status != Status::Finished && open.player.is_some(),
        loopback_only: request.site.address.loopback_only(),
        tables: parts::tables(open, is_live)?,
        me: parts::me(open)?,
        wall: wall::render(&boards, open)?,
    };
    Ok(html(page.render()?, error))
}
