//! Starting a game, from a form or from a file.

use actix_web::HttpResponse;
use actix_web::web::Bytes;
use askama::Template;
use serde::Deserialize;

use super::context::RequestContext;
use super::error::HttpError;
use super::form::{Fields, Form, NoFields};
use super::game;
use super::language::Language;
use super::layout::Layout;
use super::open_game::OpenGame;
use super::response::{Response, html, see_other};
use super::web_game::{Card, WebGame};
use crate::games::Seats;
use crate::limits::RateLimit;
use crate::store::Header;

#[derive(Template)]
#[template(path = "start.html")]
struct StartPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    card: String,
}

/// The key of the game whose page sent the form.
#[derive(Deserialize)]
struct Origin {
    after: Option<String>,
    from: Option<String>,
}

/// The other fields are those that start a game.
#[derive(Deserialize)]
pub struct PageForm {
    action: Option<PageAction>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum PageAction {
    New,
}

pub async fn form<G: WebGame>(request: RequestContext) -> Response {
    form_page::<G>(&request, &request.query(), false, None).await
}

pub async fn import_form<G: WebGame>(request: RequestContext) -> Response {
    form_page::<G>(&request, &request.query(), true, None).await
}

pub async fn create<G: WebGame>(request: RequestContext, form: Form<G::SetupForm>) -> Response {
    let origin = origin::<G>(&request, &form.fields).await?;
    let started = async {
        request.spend(RateLimit::Games)?;
        let (setup, seats) = G::setup(form.value?, &request.remember_name(&form.fields)?)?;
        start::<G>(&request, setup, seats, origin.as_ref(), "").await
    };
    match started.await {
        Err(error) => refuse::<G>(&request, origin, &form.fields, false, error).await,
        started => started,
    }
}

/// A game's own page posts its form here, so that a refusal leaves the address as it was.
pub async fn create_after(
    request: RequestContext,
    game: OpenGame,
    form: Form<PageForm>,
) -> Response {
    let created = async {
        let PageAction::New = form
            .value?
            .action
            .ok_or_else(|| HttpError::missing("action"))?;
        request.spend(RateLimit::Games)?;
        request.visitor.identify();
        let (actor, me) = (request.actor(), request.remember_name(&form.fields)?);
        game.session
            .create_another(&request.site.sessions, &actor, &form.fields, &me)
            .await
    };
    match created.await {
        Ok(header) => Ok(go_to_new_game(&request, &header, Some(&game), "").await),
        Err(error) => game::refuse(&request, game, &form.fields, error).await,
    }
}

pub async fn import<G: WebGame>(request: RequestContext, form: Form<NoFields>) -> Response {
    let read = async |file: Option<Bytes>, form: &Fields, _: Option<&OpenGame>| {
        let file = file.ok_or_else(nothing_to_import)?;
        let (field, form) = (upload_field(form), form.clone());
        request.spend(RateLimit::Imports)?;
        let client = request.visitor.client.clone();
        let setup = (request.site.sessions).compute(client, move || G::import(&file, &form));
        let setup = setup.await?.map_err(|error| error.in_field(field))?;
        Ok((setup, String::new()))
    };
    import_with::<G>(&request, form, read).await
}

/// `read` is given the file, the form and the game whose page sent them. It gives the setup, and
/// what is to follow the key in the address of the answer.
pub async fn import_with<G: WebGame>(
    request: &RequestContext,
    form: Form<NoFields>,
    read: impl AsyncFnOnce(
        Option<Bytes>,
        &Fields,
        Option<&OpenGame>,
    ) -> Result<(G::Setup, String), HttpError>,
) -> Response {
    let origin = origin::<G>(request, &form.fields).await?;
    let started = async {
        form.value?;
        let (setup, place) = read(form.upload, &form.fields, origin.as_ref()).await?;
        start::<G>(request, setup, Seats::NONE, origin.as_ref(), &place).await
    };
    match started.await {
        Err(error) => refuse::<G>(request, origin, &form.fields, true, error).await,
        started => started,
    }
}

pub fn nothing_to_import() -> HttpError {
    HttpError::unreadable(phrase!("nothing-to-import")).in_field("file")
}

/// The name of the field that brought the file.
pub fn upload_field(form: &Fields) -> &'static str {
    if form.has("text") { "text" } else { "file" }
}

async fn origin<G: WebGame>(
    request: &RequestContext,
    form: &Fields,
) -> Result<Option<OpenGame>, HttpError> {
    let Origin { after, from } = form.parse()?;
    let game = OpenGame::open(request, after.or(from).unwrap_or_default().trim()).await?;
    Ok(game.filter(|game| game.session.header().kind == G::KIND))
}

async fn start<G: WebGame>(
    request: &RequestContext,
    setup: G::Setup,
    seats: Seats,
    origin: Option<&OpenGame>,
    place: &str,
) -> Response {
    request.visitor.identify();
    let header = request
        .site
        .sessions
        .create::<G>(setup, &request.actor(), seats)
        .await?;
    Ok(go_to_new_game(request, &header, origin, place).await)
}

/// If the form came from a player of a game without seats, everyone there is offered the new one.
async fn go_to_new_game(
    request: &RequestContext,
    new: &Header,
    origin: Option<&OpenGame>,
    place: &str,
) -> HttpResponse {
    let client = request.visitor.client.clone();
    if let Some(origin) =
        origin.filter(|it| !it.session.has_seats() && it.require_play_key().is_ok())
        && let Err(error) = origin.session.clone().offer_next_game(new, client).await
    {
        tracing::debug!(%error, "a new game was not offered on the old board");
    }
    see_other(&format!("/g/{}{place}", new.play_key))
}

/// Shows the refusal on the page that sent the form.
async fn refuse<G: WebGame>(
    request: &RequestContext,
    origin: Option<OpenGame>,
    form: &Fields,
    importing: bool,
    error: HttpError,
) -> Response {
    match origin {
        Some(game) => game::refuse(request, game, form, error).await,
        None if request.visitor.is_htmx => Err(error),
        None => form_page::<G>(request, &form.refused(&error), importing, Some(&error)).await,
    }
}

async fn form_page<G: WebGame>(
    request: &RequestContext,
    form: &Fields,
    importing: bool,
    error: Option<&HttpError>,
) -> Response {
    let t = request.t();
    let empty = &Fields::default();
    let card = G::card(&Card {
        t,
        me: &request.visitor.preferences,
        form: if importing { empty } else { form },
        import_form: if importing { form } else { empty },
        has_lobby: request.site.lobby.is_some(),
        won: &request.categories_won().await.unwrap_or_default(),
        options: !importing,
        importing,
    })?;
    let path = format!("/{}{}", G::KIND, if importing { "/import" } else { "" });
    // The address keeps the form through a change of language, unless a pasted file makes it too long.
    let here = Some(format!("{path}{form}"))
        .filter(|here| here.len() <= 8_000)
        .unwrap_or(path);
    let layout = request.layout(t.get(G::KIND), here, error).await;
    Ok(html(StartPage { layout, t, card }.render()?, error))
}
