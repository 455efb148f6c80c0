//! The organiser's own page, which is not for the projector: results, entrants and links.

use askama::Template;
use serde::Deserialize;

use super::act::{ActionForm, Number, act_on_form};
use super::open::OpenTournament;
use super::words;
use crate::contests::Tournament;
use crate::contests::tournament::{Attendance, Board, BoardResult, Refusal};
use crate::games::xiangqi::Side;
use crate::sessions::AnySession;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Fields, Form};
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::response::{Response, back_or, html, see_other};

#[derive(Deserialize)]
struct RoundQuery {
    round: Option<Number>,
}

#[derive(Template)]
#[template(path = "tournament/organise.html")]
struct OrganiserPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    path: String,
    form: &'a Fields,
    tournament: &'a Tournament,
    /// The one whose results are shown, from 1.
    round: usize,
    own_link: Option<String>,
    watch_link: String,
    is_entrant: bool,
}

impl OrganiserPage<'_> {
    fn name(&self, board: &Board, side: Side) -> &str {
        &self.tournament.entrants[board.entrants[side.index()]].name
    }

    fn boards(&self) -> &[Board] {
        self.round
            .checked_sub(1)
            .map_or(&[], |it| &self.tournament.rounds[it].boards)
    }
}

pub async fn show(request: RequestContext, open: OpenTournament) -> Response {
    render(&request, &open, &Fields::default(), None).await
}

pub async fn act(
    request: RequestContext,
    open: OpenTournament,
    form: Form<ActionForm>,
) -> Response {
    match act_on_form(&request, &open, form.value, &form.fields).await {
        Ok(()) => Ok(see_other(back_or(
            form.fields.typed("back"),
            &format!("{}/organise", open.path()),
        ))),
        Err(error) => render(&request, &open, &form.fields.refused(&error), Some(&error)).await,
    }
}

async fn render(
    request: &RequestContext,
    open: &OpenTournament,
    form: &Fields,
    error: Option<&HttpError>,
) -> Response {
    let organiser = open.player.as_ref().filter(|_| open.is_organiser());
    let organiser = organiser.ok_or_else(|| words::refusal(Refusal::NotOrganiser))?;
    let RoundQuery { round } = request.query().parse()?;
    let seat_key = request
        .site
        .sessions
        .seat_link(&*open.session, organiser)
        .await?;
    let (t, path) = (open.t, open.path());
    let query = round.map_or(String::new(), |it| format!("?round={}", it.0));
    let layout = request
        .layout(t.get("organise"), format!("{path}/organise{query}"), error)
        .await;
    let is_entrant = open.entrant().is_some();
    let body = open.read(|tournament| {
        OrganiserPage {
            layout,
            t,
            form,
            tournament,
            round: round
                .map_or(usize::MAX, |it| it.0)
                .min(tournament.rounds.len()),
            own_link: seat_key.map(|key| format!("{path}/seat/{key}")),
            watch_link: format!("/t/{}", open.session.header().watch_key),
            path,
            is_entrant,
        }
        .render()
    });
    Ok(html(body?, error))
}
