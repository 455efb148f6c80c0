//! Finding an opponent: taking the free seat of an open game, or else opening one.

use super::{lobby, render};
use crate::games::xiangqi::{Action, Person, Refusal, Side, Xiangqi};
use crate::games::{Game, Progress, Seats};
use crate::limits::RateLimit;
use crate::players::{Lobby, MOST_OPEN_GAMES, Seek};
use crate::sessions::{ActError, Actor, SessionError};
use crate::store::StoreError;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Fields, Form};
use crate::web::games::xiangqi::forms::{SetupForm, person};
use crate::web::games::xiangqi::words;
use crate::web::open_game::OpenGame;
use crate::web::response::{Response, see_other};
use crate::web::start;

/// Each further try means that another seeker has got on.
const MOST_TRIES: usize = 1_000;

/// Any other game is started as those of every kind are.
pub async fn start_game(request: RequestContext, form: Form<SetupForm>) -> Response {
    let fields = &form.fields;
    if !fields.is("opponent", "anyone") && !fields.has("seek") {
        return match OpenGame::open(&request, fields.typed("withdraw").trim()).await? {
            Some(open) => start_instead_of(open, request, form).await,
            None => start::create::<Xiangqi>(request, form).await,
        };
    }
    let seated = async {
        let (lobby, asked) = (lobby(&request)?, form.value?);
        request.spend(RateLimit::Games)?;
        match fields.has("seek") {
            true => take_listed(&request, lobby, fields).await,
            false => seek(&request, lobby, fields, asked).await,
        }
    };
    match seated.await {
        Ok(play_key) => Ok(see_other(&format!("/g/{play_key}"))),
        Err(error) if request.visitor.is_htmx || request.site.lobby.is_none() => Err(error),
        Err(error) => render(&request, &fields.refused(&error), Some(&error)).await,
    }
}

/// Returns the play key.
async fn take_listed(
    request: &RequestContext,
    lobby: &Lobby,
    form: &Fields,
) -> Result<String, HttpError> {
    let (me, player) = (
        person(&request.remember_name(form)?),
        request.visitor.identify(),
    );
    let taken = || HttpError::not_now(phrase!("seek-taken"));
    let game = OpenGame::open(request, form.typed("seek").trim())
        .await?
        .ok_or_else(taken)?;
    let listed = lobby.find(game.session.id()).await?.ok_or_else(taken)?;
    if listed.owner == player.id {
        return Err(HttpError::not_now(phrase!("seek-own")));
    }
    match join(request, &listed.play_key, me, None).await? {
        true => Ok(listed.play_key),
        false => Err(taken()),
    }
}

/// Returns the play key.
async fn seek(
    request: &RequestContext,
    lobby: &Lobby,
    form: &Fields,
    asked: SetupForm,
) -> Result<String, HttpError> {
    let me = request.remember_name(form)?;
    let ((setup, seats), wanted) = (asked.setup_for(&me, true)?, asked.wanted_side());
    let seek = Seek {
        owner: request.visitor.identify().id.clone(),
        terms: serde_json::json!(asked.terms()?).to_string(),
        shown: serde_json::json!(person(&me)).to_string(),
        seats: wanted.map_or(Seats::BOTH, |side| Seats::only(side.index())),
    };
    for _ in 0..MOST_TRIES {
        let version = lobby.version().await?;
        for game in lobby.matches(&seek).await? {
            if join(request, &game.play_key, person(&me), wanted).await? {
                return Ok(game.play_key);
            }
        }
        let own = lobby.open_games_of(&seek.owner).await?;
        if let Some(same) = own
            .iter()
            .find(|it| it.terms == seek.terms && it.free_seats() == seek.seats.swapped())
        {
            return Ok(same.play_key.clone());
        } else if own.len() >= MOST_OPEN_GAMES {
            return Err(HttpError::not_now(phrase!(
                "too-many-seeks",
                most = MOST_OPEN_GAMES
            )));
        }
        let list = |game: &_| Lobby::list(&seek, game, version);
        match request
            .site
            .sessions
            .create_with::<Xiangqi>(setup.clone(), &request.actor(), seats, list)
            .await
        {
            Err(SessionError::Store(StoreError::Conflict)) => {}
            created => return Ok(created?.play_key),
        }
    }
    Err(SessionError::Busy.into())
}

/// Tells whether the seat was still to be had. Nobody is told that they were blocked.
async fn join(
    request: &RequestContext,
    play_key: &str,
    me: Person,
    side: Option<Side>,
) -> Result<bool, HttpError> {
    let game = OpenGame::open(request, play_key).await?;
    let Some((session, game)) = game.and_then(|game| Some((game.session_of::<Xiangqi>()?, game)))
    else {
        return Ok(false);
    };
    let joined = request
        .site
        .sessions
        .act(session, game.actor(request), Action::Join(me, side));
    match joined.await {
        Ok(_) => Ok(true),
        Err(
            ActError::Refused(Refusal::SeatsTaken | Refusal::Ended)
            | ActError::Session(SessionError::Blocked),
        ) => Ok(false),
        Err(ActError::Refused(refusal)) => Err(words::refusal(refusal)),
        Err(ActError::Session(error)) => Err(error.into()),
    }
}

/// For one who would rather play the computer than wait. If somebody has just joined, they play them.
async fn start_instead_of(
    open: OpenGame,
    request: RequestContext,
    form: Form<SetupForm>,
) -> Response {
    let Some(session) = open
        .session_of::<Xiangqi>()
        .filter(|_| open.seats() != Seats::NONE)
    else {
        return start::create::<Xiangqi>(request, form).await;
    };
    let (progress, version) =
        session.read(|state, _| (state.game.progress(), state.metadata.version));
    if let Progress::Playing(_) = progress {
        return Ok(see_other(&open.path()));
    }
    let started = start::create::<Xiangqi>(request.clone(), form).await?;
    if started.status().is_redirection() {
        let actor = Actor {
            version: Some(version),
            ..open.actor(&request)
        };
        let aborted = request
            .site
            .sessions
            .act(session, actor, Action::Abort)
            .await;
        if let Err(ActError::Session(SessionError::Stale)) = aborted {
            return Ok(see_other(&open.path()));
        }
    }
    Ok(started)
}
