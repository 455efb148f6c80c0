//! Reading a tournament's forms, and acting on them.

use serde::Deserialize;

use super::open::OpenTournament;
use super::words;
use crate::contests::tournament::{Action, Attendance, BoardResult, Order};
use crate::limits::RateLimit;
use crate::sessions::{ActError, Actor};
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Fields, Line, Within};
use crate::web::preferences::Preferences;

/// Rounds, boards and entrants are numbered from 1.
pub type Number = Within<1, 1_000_000>;

#[derive(Deserialize)]
pub struct ActionForm {
    action: Option<Button>,
    text: Option<Line<500>>,
    entrant: Option<Number>,
    round: Option<Number>,
    board: Option<Number>,
    result: Option<BoardResult>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Button {
    Join,
    Withdraw,
    Start,
    Finish,
    Notice,
    Enter,
    Pause,
    Resume,
    Remove,
    SeatLink,
    Result,
}

impl ActionForm {
    fn action(
        self,
        request: &RequestContext,
        open: &OpenTournament,
        fields: &Fields,
    ) -> Result<Action, HttpError> {
        let player = open.require_player()?.clone();
        let place = |number: Option<Number>, name| {
            number
                .map(|it| it.0 - 1)
                .ok_or_else(|| HttpError::missing(name))
        };
        let entrant = place(self.entrant, "entrant");
        let mask = |text: &str| open.session.mask(text);
        Ok(Action::Organise(
            match self.action.ok_or_else(|| HttpError::missing("action"))? {
                Button::Join => {
                    return Ok(Action::Join(
                        player,
                        mask(&request.remember_name(fields)?.name),
                    ));
                }
                Button::Withdraw => return Ok(Action::Withdraw(player)),
                Button::Start => Order::Start,
                Button::Finish => Order::Finish,
                Button::Notice => Order::Notice(self.text.map_or(String::new(), |it| mask(&it.0))),
                Button::Enter => Order::Enter(mask(
                    &Preferences::default()
                        .named(fields)?
                        .unwrap_or_default()
                        .name,
                )),
                Button::Pause => Order::Attendance(entrant?, Attendance::Paused),
                Button::Resume => Order::Attendance(entrant?, Attendance::Present),
                Button::Remove => Order::Attendance(entrant?, Attendance::Removed),
                Button::SeatLink => Order::NewSeatLink(entrant?),
                Button::Result => Order::Result {
                    round: match self.round {
                        Some(round) => round.0 - 1,
                        None => open.read(|it| it.rounds.len().saturating_sub(1)),
                    },
                    board: place(self.board, "board")?,
                    result: self.result.ok_or_else(|| HttpError::missing("result"))?,
                },
            },
        ))
    }
}

/// Returns once any games that the action calls for have been started.
pub async fn act(
    request: &RequestContext,
    open: &OpenTournament,
    action: Action,
) -> Result<(), HttpError> {
    request.spend(RateLimit::Moves)?;
    let actor = Actor {
        player: open.player.clone(),
        ..request.actor()
    };
    match request
        .site
        .sessions
        .act(open.session.clone(), actor, action)
        .await
    {
        Err(ActError::Refused(refusal)) => Err(words::refusal(refusal)),
        Err(ActError::Session(error)) => Err(error.into()),
        Ok(_) => {
            request.site.contests.bring_up_to_date(&open.session).await;
            Ok(())
        }
    }
}

pub async fn act_on_form(
    request: &RequestContext,
    open: &OpenTournament,
    form: Result<ActionForm, HttpError>,
    fields: &Fields,
) -> Result<(), HttpError> {
    act(request, open, form?.action(request, open, fields)?).await
}
