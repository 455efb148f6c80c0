//! Joining and leaving a race, and the host's buttons.

use askama::Template;
use serde::Deserialize;

use super::open::OpenRace;
use super::panel::{PanelQuery, RacePanel};
use super::{page, words};
use crate::contests::race::Action;
use crate::limits::RateLimit;
use crate::sessions::ActError;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::Form;
use crate::web::response::{Response, back_or, html, see_other};

#[derive(Deserialize)]
pub struct ActionForm {
    action: Option<Button>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Button {
    Join,
    Leave,
    Start,
    End,
}

pub async fn act(request: RequestContext, open: OpenRace, form: Form<ActionForm>) -> Response {
    let acted = async {
        let player = open
            .player
            .clone()
            .ok_or_else(|| HttpError::forbidden(phrase!("watching-only")))?;
        let (action, limit) = match form
            .value?
            .action
            .ok_or_else(|| HttpError::missing("action"))?
        {
            Button::Join => (
                Action::Join(
                    player,
                    open.session
                        .mask(&request.remember_name(&form.fields)?.name),
                ),
                RateLimit::Moves,
            ),
            Button::Leave => (Action::Leave(player), RateLimit::Moves),
            Button::Start => (Action::Start, RateLimit::Games),
            Button::End => (Action::End, RateLimit::Moves),
        };
        request.spend(limit)?;
        let acted = request
            .site
            .sessions
            .act(open.session.clone(), request.actor(), action);
        acted.await.map_err(|error| match error {
            ActError::Refused(refusal) => words::refusal(refusal),
            ActError::Session(error) => error.into(),
        })?;
        request.site.contests.bring_up_to_date(&open.session).await;
        Ok::<_, HttpError>(())
    };
    let query = PanelQuery::default();
    match acted.await {
        Ok(()) if request.visitor.is_htmx => Ok(html(RacePanel::of(&open, query).render()?, None)),
        Ok(()) => Ok(see_other(back_or(form.fields.typed("back"), &open.path()))),
        Err(error) if request.visitor.is_htmx => Err(error),
        Err(error) => {
            page::render(
                &request,
                &open,
                RacePanel::of(&open, query),
                query,
                false,
                &form.fields.refused(&error),
                Some(&error),
            )
            .await
        }
    }
}
