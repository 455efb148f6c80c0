//! Starting a tournament.

use askama::Template;
use serde::Deserialize;

use crate::contests::Tournament;
use crate::contests::tournament::{MOST_ROUNDS, ORGANISER, Setup, System};
use crate::games::Millis;
use crate::limits::RateLimit;
use crate::sessions::mask;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Decimal, Fields, Form, Line, Within};
use crate::web::games::xiangqi::forms::{MOST_DAYS, PRESETS, SetupForm, Terms};
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::response::{Response, html, see_other};

const USUAL_ROUNDS: usize = 5;
const USUAL_FIRST_MOVE: Millis = 120_000;
const MOST_SECONDS: usize = MOST_DAYS * 24 * 60 * 60;

/// The clock and `rated` are read as for a game.
#[derive(Deserialize)]
pub struct TournamentForm {
    name: Option<Line<80>>,
    system: Option<SystemChoice>,
    rounds: Option<Within<1, MOST_ROUNDS>>,
    pause: Option<Decimal<MOST_SECONDS>>,
    first_move: Option<Within<1, MOST_SECONDS>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum SystemChoice {
    Swiss,
    RoundRobin,
}

impl TournamentForm {
    fn setup(self, Terms { time, rated }: Terms) -> Setup {
        let rounds = self.rounds.map_or(USUAL_ROUNDS, |it| it.0);
        let usual_first_move = time
            .filter(|it| it.per_move)
            .map_or(USUAL_FIRST_MOVE, |it| it.base);
        Setup {
            name: self.name.map_or(String::new(), |it| mask(&it.0, [])),
            system: match self.system {
                Some(SystemChoice::RoundRobin) => System::RoundRobin,
                Some(SystemChoice::Swiss) | None => System::Swiss { rounds },
            },
            time,
            rated,
            pause: self.pause.map(|seconds| (seconds.0 * 1000.0) as Millis),
            first_move: self
                .first_move
                .map_or(usual_first_move, |seconds| seconds.0 as Millis * 1000),
        }
    }
}

#[derive(Template)]
#[template(path = "tournament/new.html")]
struct FormPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    form: &'a Fields,
}

pub async fn form(request: RequestContext) -> Response {
    let usual = Fields::from_iter([("clock", "10+5"), ("rounds", &*USUAL_ROUNDS.to_string())]);
    render(&request, &request.query().or(&usual), None).await
}

pub async fn create(request: RequestContext, form: Form<TournamentForm>) -> Response {
    let created = async {
        let setup = form
            .value?
            .setup(form.fields.parse::<SetupForm>()?.terms()?);
        request.spend(RateLimit::Games)?;
        request.visitor.identify();
        let (sessions, actor) = (&request.site.sessions, request.actor());
        Ok(sessions
            .create::<Tournament>(setup, &actor, ORGANISER)
            .await?)
    };
    match created.await {
        Ok(header) => Ok(see_other(&format!("/t/{}", header.play_key))),
        Err(error) if request.visitor.is_htmx => Err(error),
        Err(error) => render(&request, &form.fields.refused(&error), Some(&error)).await,
    }
}

async fn render(request: &RequestContext, form: &Fields, error: Option<&HttpError>) -> Response {
    let t = request.t();
    let layout = request
        .layout(t.get("new-tournament"), "/tournaments".into(), error)
        .await;
    Ok(html(FormPage { layout, t, form }.render()?, error))
}
