//! Starting a race.

use askama::Template;
use serde::Deserialize;

use super::words;
use crate::contests::race::{HOST, Refusal, Setup};
use crate::contests::{Entrant, Race, Terms};
use crate::games::Millis;
use crate::games::mines::LEVELS;
use crate::limits::RateLimit;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Fields, Form, Within};
use crate::web::games::{lights, mines};
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::response::{Response, html, see_other};

const USUAL_MINUTES: usize = 10;

/// The size and the variant are read as for a game.
#[derive(Deserialize)]
pub struct RaceForm {
    game: Option<Choice>,
    minutes: Option<Within<1, 60>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Choice {
    Mines,
    Lights,
}

impl RaceForm {
    fn terms(&self, fields: &Fields) -> Result<Terms, HttpError> {
        Ok(match self.game {
            Some(Choice::Mines) | None => {
                Terms::Mines(fields.parse::<mines::forms::SetupForm>()?.deal()?)
            }
            Some(Choice::Lights) => {
                let form: lights::forms::SetupForm = fields.parse()?;
                let [rows, cols] = form.size();
                Terms::Lights {
                    rows,
                    cols,
                    variant: form.variant(),
                }
            }
        })
    }
}

#[derive(Template)]
#[template(path = "race/new.html")]
struct FormPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    game: &'static str,
    form: &'a Fields,
}

pub async fn form(request: RequestContext) -> Response {
    render(&request, &request.query(), None).await
}

pub async fn create(request: RequestContext, form: Form<RaceForm>) -> Response {
    let created = async {
        let asked = form.value?;
        let (terms, name) = (
            asked.terms(&form.fields)?,
            request.remember_name(&form.fields)?.name,
        );
        request.spend(RateLimit::Games)?;
        let sessions = &request.site.sessions;
        // Better to learn now that this size has no board than when everybody has come.
        let trial = sessions.compute(request.visitor.client.clone(), move || {
            terms.deal(&mut rand::rng())
        });
        trial
            .await?
            .ok_or_else(|| words::refusal(Refusal::NoBoard).in_field("mines"))?;
        let setup = Setup {
            terms,
            limit: 60_000 * asked.minutes.map_or(USUAL_MINUTES, |it| it.0) as Millis,
            host: Entrant::new(request.visitor.identify(), name),
        };
        Ok(sessions
            .create::<Race>(setup, &request.actor(), HOST)
            .await?)
    };
    match created.await {
        Ok(header) => Ok(see_other(&format!("/r/{}", header.play_key))),
        Err(error) if request.visitor.is_htmx => Err(error),
        Err(error) => render(&request, &form.fields.refused(&error), Some(&error)).await,
    }
}

async fn render(request: &RequestContext, form: &Fields, error: Option<&HttpError>) -> Response {
    let (t, game) = (
        request.t(),
        if form.is("game", "lights") {
            "lights"
        } else {
            "mines"
        },
    );
    let layout = request
        .layout(t.get("race-a-friend"), format!("/races?game={game}"), error)
        .await;
    Ok(html(
        FormPage {
            layout,
            t,
            game,
            form,
        }
        .render()?,
        error,
    ))
}
