//! The routes under `/g/{key}`.

use actix_web::HttpResponse;
use actix_web::http::header::ContentDisposition;
use actix_web::web::Payload;
use askama::Template;
use qrcode::QrCode;
use qrcode::render::svg;

use super::call::{Call, Reply, Shell, html, see_other};
use super::fields::{FORM_BYTES, Fields, missing};
use super::front::Front;
use super::language::Language;
use super::limits::Spending;
use super::page::{self, Links};
use super::problem::Problem;
use super::scene::Visit;
use super::{games, stream};
use crate::sessions::{Access, Door, Failure};

const CHAT_LETTERS: usize = 500;

#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    Page,
    /// A GET of an address that takes POSTs, as when a refusal's page is opened anew.
    Back,
    Move,
    Chat,
    Events,
    Turn,
    Export,
    Qr,
    Seat,
    TakeSeat,
}

pub async fn serve(route: Route, mut call: Call, body: Payload) -> HttpResponse {
    let reply = async {
        let form = match route {
            Route::Move | Route::Chat | Route::TakeSeat => {
                Fields::read(&call.request, body, FORM_BYTES).await
            }
            _ => Ok(Fields::default()),
        };
        let key = call.request.match_info().query("key");
        let door = call
            .site
            .sessions
            .open(key)
            .await?
            .ok_or_else(Problem::no_such_game)?;
        (games::of(&door)?.serve)(route, &mut call, door, form).await
    }
    .await;
    call.finish(reply)
}

pub async fn serve_game<G: Front>(
    route: Route,
    call: &mut Call,
    door: Door,
    form: Result<Fields, Problem>,
) -> Reply {
    // A page gives out the cookie, so that two quick presses of Join come from one browser.
    if matches!(route, Route::Page | Route::Seat | Route::TakeSeat)
        || form.as_ref().is_ok_and(|form| form.is("action", "join"))
    {
        call.visitor.identify();
    }
    let visit = Visit::<G>::through(&door, call)?.ok_or_else(Problem::no_such_game)?;
    let form = match form {
        Ok(form) => form,
        Err(problem) => return page::refuse(call, &visit, &Fields::default(), problem).await,
    };
    // A change looks at the store for itself.
    if !matches!(route, Route::Move | Route::Chat) {
        visit.session.refresh().await?;
    }
    let changed = match route {
        Route::Page => return page::render(call, &visit, &form, None).await,
        Route::Back => return Ok(see_other(&visit.path())),
        Route::Events => return stream::open(call, visit),
        Route::Turn => return Ok(turn(call, &visit)),
        Route::Export => return export(call, &visit),
        Route::Qr => return qr(call, &visit),
        Route::Seat | Route::TakeSeat => return seat(call, &visit, route == Route::TakeSeat).await,
        _ if door.access == Access::Watch => Err(Problem::forbidden(phrase!("watching-only"))),
        Route::Move => act(call, &visit, &form).await,
        Route::Chat => chat(call, &visit, &form).await.map(|()| None),
    };
    match changed {
        Ok(Some(next)) => Ok(call.go_to(&format!("/g/{next}"))),
        Ok(None) if call.is_htmx() => Ok(html(visit.fragment()?, None)),
        Ok(None) => Ok(see_other(&back_to_the_board(&visit, &form))),
        Err(problem) => page::refuse(call, &visit, &form, problem).await,
    }
}

/// The way of a click. Returns the key of a new game, if it leads to one.
async fn act<G: Front>(
    call: &mut Call,
    visit: &Visit<G>,
    form: &Fields,
) -> Result<Option<String>, Problem> {
    let asks = |action| form.is("action", action);
    call.spend(if asks("again") || asks("retry") {
        Spending::Games
    } else if asks("review") {
        Spending::Imports
    } else {
        Spending::Moves
    })?;
    let session = &visit.session;
    let action = G::action(form, &call.visitor.preferences, &|text| session.mask(text))?;
    call.visitor.remember_name(form)?;
    let (site, client) = (call.site.clone(), call.client);
    let may_work = move || site.limits.spend(client, Spending::Work).is_ok();
    let browser = visit.viewer.browser.clone();
    (call
        .site
        .sessions
        .act(session, browser, action, may_work)
        .await)
        .map_err(|failure| match failure {
            Failure::Refused(refusal) => G::refusal(refusal),
            Failure::Trouble(trouble) => trouble.into(),
        })
}

async fn chat<G: Front>(call: &Call, visit: &Visit<G>, form: &Fields) -> Result<(), Problem> {
    call.spend(Spending::Chat)?;
    let text = form
        .line("text", CHAT_LETTERS)?
        .ok_or_else(|| missing("text"))?;
    let browser = visit.viewer.browser.clone();
    Ok(visit
        .session
        .say(browser, &call.visitor.preferences.name, &text)
        .await?)
}

/// With no script, the address carries the dig/flag switch, and puts the focus back on the cell.
fn back_to_the_board<G: Front>(visit: &Visit<G>, form: &Fields) -> String {
    let mode = if form.is("mode", "flag") {
        "&mode=flag"
    } else {
        ""
    };
    let query = format!("{}{mode}", visit.viewer.kept).replacen('&', "?", 1);
    let cell = ["cell", "flag", "chord"]
        .into_iter()
        .find_map(|name| form.cell(name).ok()?);
    let anchor = cell.map(|cell| format!("#c{cell}")).unwrap_or_default();
    format!("{}{query}{anchor}", visit.path())
}

/// What a hidden tab asks now and then, in place of holding a stream.
fn turn<G: Front>(call: &Call, visit: &Visit<G>) -> HttpResponse {
    visit.session.poll(visit.seats());
    let yours = visit.look(None, |view, _| G::summary(view, call.t()).your_turn);
    HttpResponse::Ok()
        .content_type("text/plain")
        .body(if yours { "yours" } else { "not yours" })
}

fn export<G: Front>(call: &Call, visit: &Visit<G>) -> Reply {
    let ply = call.query.ply()?;
    let started = visit.session.read(|table, _| table.started);
    let download = visit.look(ply, |view, _| G::export(view, &call.query, started))?;
    // The name holds no key and none of the users' text.
    let name = format!("{}.{}", G::KIND, download.extension);
    Ok(HttpResponse::Ok()
        .content_type(download.content_type)
        .insert_header(ContentDisposition::attachment(name))
        .body(download.bytes))
}

fn qr<G: Front>(call: &Call, visit: &Visit<G>) -> Reply {
    let links = Links::new(call, visit);
    let code = QrCode::new(links.play.unwrap_or(links.watch));
    let code = code.map_err(|_| Problem::unreadable(phrase!("link-too-long")))?;
    let picture = code.render::<svg::Color>().module_dimensions(1, 1).build();
    Ok(HttpResponse::Ok()
        .content_type("image/svg+xml")
        .body(picture))
}

#[derive(Template)]
#[template(path = "seat.html")]
struct SeatPage<'a> {
    shell: Shell<'a>,
    t: &'static Language,
}

async fn seat<G: Front>(call: &Call, visit: &Visit<G>, take: bool) -> Reply {
    let key = call.request.match_info().query("seat");
    let known = visit
        .session
        .read(|table, _| table.seats_behind(key).is_some());
    let browser = visit
        .viewer
        .browser
        .as_ref()
        .filter(|_| known)
        .ok_or_else(Problem::no_such_game)?;
    if take {
        call.spend(Spending::Games)?;
        visit.session.share_seat(browser, key).await?;
        return Ok(see_other(&visit.path()));
    }
    let t = call.t();
    let shell = call.shell(t.get("seat-title").into(), call.request.path().into(), None);
    Ok(html(SeatPage { shell, t }.render()?, None))
}
