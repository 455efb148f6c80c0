//! The page of a set of homework, its stream, and a pupil's way in.

use askama::Template;

use super::open::OpenHomework;
use super::progress;
use crate::contests::homework::{Action, Refusal};
use crate::games::xiangqi::puzzle::{Puzzle, Setup, Source};
use crate::limits::RateLimit;
use crate::sessions::{ActError, Actor, AnySession, Player};
use crate::store::now;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Fields, Form, NoFields};
use crate::web::games::xiangqi::puzzle::words;
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::panel_stream::{self, Rendered};
use crate::web::response::{Response, html, see_other};
use crate::web::share::qr_code;

#[derive(Template)]
#[template(path = "homework/page.html")]
struct HomeworkPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    open: &'a OpenHomework,
    form: &'a Fields,
    tasks: usize,
    has_joined: bool,
    progress: String,
    loopback_only: Option<u16>,
}

pub async fn show(request: RequestContext, open: OpenHomework) -> Response {
    render(&request, &open, &Fields::default(), None).await
}

pub async fn qr(request: RequestContext, open: OpenHomework) -> Response {
    qr_code(&request, &open.path)
}

pub async fn events(request: RequestContext, open: OpenHomework) -> Response {
    panel_stream::open(
        &request,
        open.session.clone(),
        open.player.clone(),
        async move || {
            Ok(Rendered {
                html: progress::render(&open)?,
                outdated_in: None,
            })
        },
    )
}

/// Leads to the pupil's own puzzle: the same one if it is asked for again.
pub async fn join(request: RequestContext, open: OpenHomework, form: Form<NoFields>) -> Response {
    let joined = async {
        form.value?;
        let player = open
            .player
            .clone()
            .ok_or_else(|| HttpError::forbidden(phrase!("watching-only")))?;
        let name = open
            .session
            .mask(&request.remember_name(&form.fields)?.name);
        // A class has one address, and joins within a minute.
        request.spend(RateLimit::Moves)?;
        // Nobody acts, or the homework would be listed for the pupil, with both its keys.
        let actor = Actor {
            client: request.visitor.client.clone(),
            ..Actor::default()
        };
        let sessions = &request.site.sessions;
        let acted = sessions.act(
            open.session.clone(),
            actor,
            Action::Join(player.clone(), name),
        );
        acted.await.map_err(refusal)?;
        start_puzzle(&request, &open, &player).await
    };
    match joined.await {
        Ok(play_key) => Ok(see_other(&format!("/g/{play_key}"))),
        Err(error) if request.visitor.is_htmx => Err(error),
        Err(error) => render(&request, &open, &form.fields.refused(&error), Some(&error)).await,
    }
}

/// Gives the play key of the pupil's puzzle, which is started if there is none.
async fn start_puzzle(
    request: &RequestContext,
    open: &OpenHomework,
    player: &Player,
) -> Result<String, HttpError> {
    let (keys, set) = open.session.read(|state, _| {
        (
            state.game.pupil(player).map(|it| it.keys.clone()),
            state.game.setup.clone(),
        )
    });
    let (keys, sessions) = (
        keys.ok_or_else(HttpError::internal)?,
        &request.site.sessions,
    );
    if sessions.open(&keys.play_key).await?.is_none() {
        let source = Source::Homework {
            play_key: open.session.header().play_key.clone(),
            title: set.title,
        };
        let setup = Setup {
            source,
            tasks: set.tasks,
        };
        let bytes = serde_json::to_vec(&setup).map_or(0, |it| it.len());
        request
            .visitor
            .client
            .spend(RateLimit::StoredBytes, bytes)?;
        let puzzle = sessions
            .open_or_start::<Puzzle>(&keys, &[], |_| setup)
            .await?;
        // Signing in adopts a guest only for what is in their list.
        puzzle.store_visit(player, now()).await;
    }
    Ok(keys.play_key)
}

fn refusal(error: ActError<Refusal>) -> HttpError {
    match error {
        ActError::Refused(Refusal::NameMissing) => {
            HttpError::unreadable(phrase!("pupil-name-missing")).in_field("name")
        }
        ActError::Refused(Refusal::NameTaken) => {
            HttpError::not_now(phrase!("pupil-name-taken")).in_field("name")
        }
        ActError::Refused(Refusal::Full { most }) => {
            HttpError::not_now(phrase!("homework-full", most = most))
        }
        ActError::Session(error) => error.into(),
    }
}

async fn render(
    request: &RequestContext,
    open: &OpenHomework,
    form: &Fields,
    error: Option<&HttpError>,
) -> Response {
    let (set, has_joined) = open.session.read(|state, _| {
        (
            state.game.setup.clone(),
            open.player
                .as_ref()
                .is_some_and(|it| state.game.pupil(it).is_some()),
        )
    });
    let title = words::homework_title(&set.title, open.t);
    let page = HomeworkPage {
        layout: request.layout(title, open.path.clone(), error).await,
        t: open.t,
        open,
        form,
        tasks: set.tasks.len(),
        has_joined,
        progress: progress::render(open)?,
        loopback_only: request.site.address.loopback_only(),
    };
    Ok(html(page.render()?, error))
}
