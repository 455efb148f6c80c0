//! Asking for today's board, and choosing to be listed.

use std::sync::Arc;

use serde::Deserialize;

use super::calendar::{asked_day, day_of, end_of_day};
use super::page;
use crate::contests::daily::{self, Action, Refusal, Setup, TERMS};
use crate::contests::{DailyBoard, Terms, start_or_release_run};
use crate::limits::RateLimit;
use crate::sessions::{ActError, Actor, Session};
use crate::store;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Fields, Form};
use crate::web::response::{Response, see_other};

#[derive(Deserialize)]
pub struct ListingForm {
    #[serde(default)]
    listed: bool,
}

impl ListingForm {
    /// Empty unless it is to be listed.
    fn name(&self, request: &RequestContext, fields: &Fields) -> Result<String, HttpError> {
        match request.remember_name(fields)?.name {
            _ if !self.listed => Ok(String::new()),
            name if name.is_empty() => {
                Err(HttpError::unreadable(phrase!("daily-name-missing")).in_field("name"))
            }
            name => Ok(name),
        }
    }
}

pub async fn play(request: RequestContext, form: Form<ListingForm>) -> Response {
    let entered = async {
        let terms = TERMS
            .into_iter()
            .find(|it| it.kind() == request.http.match_info().query("kind"));
        let (terms, name) = (
            terms.ok_or_else(HttpError::no_such_page)?,
            form.value?.name(&request, &form.fields)?,
        );
        request.spend(RateLimit::DailyEntries)?;
        let (sessions, player) = (&request.site.sessions, request.visitor.identify());
        let board = todays_board(&request, terms).await?;
        act(&request, &board, Action::Enter(player.clone(), name)).await?;
        let own = board.read(|state, _| {
            let lane = state.game.heat.lane_of(player)?;
            Some((lane, state.game.heat.lanes[lane].keys.play_key.clone()))
        });
        let (lane, key) = own.ok_or_else(HttpError::internal)?;
        start_or_release_run(sessions, &board, 1, lane, false).await?;
        // With a game in their list, a guest who signs up keeps this try, and gets no other.
        let (game, _) = sessions
            .open(&key)
            .await?
            .ok_or_else(HttpError::no_such_game)?;
        game.store_visit(player, store::now()).await;
        Ok(see_other(&format!("/g/{key}")))
    };
    page::refuse(&request, &form.fields, entered.await).await
}

pub async fn list(request: RequestContext, form: Form<ListingForm>) -> Response {
    let listed = async {
        let today = day_of(store::now());
        let (day, name) = (
            asked_day(&form.fields, today)?,
            form.value?.name(&request, &form.fields)?,
        );
        request.spend(RateLimit::DailyEntries)?;
        for terms in TERMS {
            if let Some((board, _)) = request
                .site
                .sessions
                .open_as(&daily::keys(day, terms).play_key)
                .await?
            {
                act(
                    &request,
                    &board,
                    Action::Rename(request.visitor.identify().clone(), name.clone()),
                )
                .await?;
            }
        }
        Ok(see_other(&page::path(day, today)))
    };
    page::refuse(&request, &form.fields, listed.await).await
}

/// Of two servers that deal it at once, one stores its board, and the other finds that.
async fn todays_board(
    request: &RequestContext,
    terms: Terms,
) -> Result<Arc<Session<DailyBoard>>, HttpError> {
    let (sessions, now) = (&request.site.sessions, store::now());
    let keys = daily::keys(day_of(now), terms);
    if let Some((board, _)) = sessions.open_as(&keys.play_key).await? {
        return Ok(board);
    }
    let dealt = sessions.compute(request.visitor.client.clone(), move || {
        terms.deal(&mut rand::rng())
    });
    let setup = Setup {
        puzzle: dealt.await?.ok_or_else(HttpError::internal)?,
        ends: end_of_day(now, day_of),
    };
    Ok(sessions.open_or_start(&keys, &[], |_| setup).await?)
}

/// The actor has no player, or the board's log would join their list of games.
async fn act(
    request: &RequestContext,
    board: &Arc<Session<DailyBoard>>,
    action: Action,
) -> Result<(), HttpError> {
    let actor = Actor {
        client: request.visitor.client.clone(),
        ..Actor::default()
    };
    match request
        .site
        .sessions
        .act(board.clone(), actor, action)
        .await
    {
        Ok(_) => Ok(()),
        Err(ActError::Refused(Refusal::Over)) => Err(HttpError::not_now(phrase!("daily-over"))),
        Err(ActError::Refused(Refusal::Full { most })) => {
            Err(HttpError::not_now(phrase!("daily-full", most = most)))
        }
        Err(ActError::Session(error)) => Err(error.into()),
    }
}
