//! Starting a puzzle: the next one for a player, the day's, or one from a position.

use askama::Template;
use serde::Deserialize;

use super::words;
use crate::games::Seats;
use crate::games::xiangqi::Position;
use crate::games::xiangqi::puzzle::{Puzzle, SHIPPED, Setup, Shipped, Source, Task, of_the_day};
use crate::limits::RateLimit;
use crate::players::puzzles::{PuzzleHistory, give};
use crate::store::{StoreError, now};
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Fields, Form};
use crate::web::games::xiangqi::forms::is_playable;
use crate::web::games::xiangqi::words as game_words;
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::open_game::OpenGame;
use crate::web::response::{Response, html, see_other};
use crate::web::web_game::local_time;

#[derive(Deserialize)]
pub struct PuzzleForm {
    fen: Option<String>,
    #[serde(default)]
    daily: bool,
}

#[derive(Template)]
#[template(path = "puzzle/new.html")]
struct FormPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    form: &'a Fields,
    history: PuzzleHistory,
}

#[derive(Template)]
#[template(path = "puzzle/rating.html")]
struct RatingLine {
    t: &'static Language,
    history: PuzzleHistory,
}

pub async fn form(request: RequestContext) -> Response {
    render(&request, &request.query(), None).await
}

pub async fn create(request: RequestContext, form: Form<PuzzleForm>) -> Response {
    let started = async {
        let asked = form.value?;
        request.spend(RateLimit::Games)?;
        request.visitor.identify();
        match asked.fen {
            Some(fen) => from_fen(&request, &fen).await,
            None if asked.daily => todays(&request).await,
            None => {
                let next = history(&request).await?.next(&mut rand::rng());
                start_shipped(&request, next.ok_or_else(HttpError::internal)?).await
            }
        }
    };
    match started.await {
        Ok(play_key) => Ok(see_other(&format!("/g/{play_key}"))),
        Err(error) if request.visitor.is_htmx => Err(error),
        Err(error) => render(&request, &form.fields.refused(&error), Some(&error)).await,
    }
}

/// The viewer's rating, beside a shipped puzzle that they can play.
pub async fn rating_beside(request: &RequestContext, game: &OpenGame) -> Result<String, HttpError> {
    let puzzle = game
        .session_of::<Puzzle>()
        .filter(|_| game.viewer.player.is_some());
    if !puzzle.is_some_and(|it| it.read(|state, _| state.game.setup.source == Source::Shipped)) {
        return Ok(String::new());
    }
    Ok(RatingLine {
        t: request.t(),
        history: history(request).await?,
    }
    .render()?)
}

async fn history(request: &RequestContext) -> Result<PuzzleHistory, StoreError> {
    match request.visitor.player() {
        Some(player) => PuzzleHistory::of(&*request.site.store, &player.id).await,
        None => Ok(PuzzleHistory::default()),
    }
}

async fn from_fen(request: &RequestContext, fen: &str) -> Result<String, HttpError> {
    let start = Position::from_fen(fen.trim())
        .map_err(game_words::unusable_fen)?
        .afresh();
    let refusal = |phrase| HttpError::unreadable(phrase).in_field("fen");
    if !is_playable(&start) {
        return Err(refusal(phrase!("fen-already-over")));
    }
    let (sessions, client) = (&request.site.sessions, request.visitor.client.clone());
    let task = sessions
        .compute(client, move || Task::find_mate(&start))
        .await?;
    let setup = Setup {
        source: Source::Given,
        tasks: [task.ok_or_else(|| refusal(words::no_mate()))?].into(),
    };
    Ok(sessions
        .create::<Puzzle>(setup, &request.actor(), Seats::NONE)
        .await?
        .play_key)
}

/// The same game, if it is asked for again.
async fn todays(request: &RequestContext) -> Result<String, HttpError> {
    let today = local_time(now()).date();
    let puzzle = of_the_day(today.to_julian_day() as usize).ok_or_else(HttpError::internal)?;
    let history = history(request).await?;
    let begun = history
        .last_of(puzzle)
        .filter(|it| local_time(it.at).date() == today);
    match begun.and_then(|it| it.play_key.clone()) {
        Some(play_key) => Ok(play_key),
        None => start_shipped(request, puzzle).await,
    }
}

async fn start_shipped(request: &RequestContext, puzzle: &Shipped) -> Result<String, HttpError> {
    let (player, actor) = (&request.visitor.identify().id, request.actor());
    let setup = Setup {
        source: Source::Shipped,
        tasks: [puzzle.task.clone()].into(),
    };
    let created = request
        .site
        .sessions
        .create_with::<Puzzle>(setup, &actor, Seats::NONE, |game| {
            vec![give(player, game, puzzle)]
        });
    Ok(created.await?.play_key)
}

async fn render(request: &RequestContext, form: &Fields, error: Option<&HttpError>) -> Response {
    let (t, here) = (request.t(), format!("/xiangqi/puzzle{}", request.query()));
    let page = FormPage {
        layout: request.layout(t.get("puzzles"), here, error).await,
        t,
        form,
        history: history(request).await?,
    };
    Ok(html(page.render()?, error))
}
