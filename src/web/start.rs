//! Starting a game, from a form or from a file.

use actix_web::HttpResponse;
use actix_web::web::{self, Bytes, Payload, ServiceConfig};
use askama::Template;

use super::call::{Call, Reply, Shell, html, see_other};
use super::fields::{FORM_BYTES, Fields};
use super::front::Front;
use super::language::Language;
use super::limits::Spending;
use super::page;
use super::problem::Problem;
use super::scene::Visit;
use super::visitor::Preferences;
use crate::games::Seats;
use crate::sessions::Access;

const BYTES_PER_IMPORT: usize = 128 * 1024;

pub struct Card<'a> {
    pub t: &'static Language,
    pub me: &'a Preferences,
    pub form: &'a Fields,
    /// Whether the options, and the form for a file, are folded out.
    pub options: bool,
    pub importing: bool,
}

#[derive(Template)]
#[template(path = "start.html")]
struct StartPage<'a> {
    shell: Shell<'a>,
    t: &'static Language,
    card: String,
}

pub fn mount<G: Front>(routes: &mut ServiceConfig) {
    for (path, importing) in [("", false), ("/import", true)] {
        let show = move |call: Call| async move {
            call.finish(form_page::<G>(&call, &call.query, importing, None))
        };
        let post = move |call, body| serve::<G>(call, body, importing);
        routes.service(
            web::resource(format!("/{}{path}", G::KIND))
                .get(show)
                .post(post),
        );
    }
}

fn form_page<G: Front>(
    call: &Call,
    form: &Fields,
    importing: bool,
    problem: Option<&Problem>,
) -> Reply {
    let t = call.t();
    let card = G::card(&Card {
        t,
        me: &call.visitor.preferences,
        form,
        options: !importing,
        importing,
    })?;
    let shell = call.shell(t.get(G::KIND).into(), format!("/{}", G::KIND), problem);
    Ok(html(StartPage { shell, t, card }.render()?, problem))
}

async fn serve<G: Front>(mut call: Call, body: Payload, importing: bool) -> HttpResponse {
    let reply = async {
        let most = if importing { G::FILE_BYTES } else { FORM_BYTES };
        let form = match Fields::read(&call.request, body, most).await {
            Ok(form) => form,
            Err(problem) => return refuse::<G>(&call, &Fields::default(), importing, problem),
        };
        let before = visit::<G>(&call, form.get("after").or(form.get("from"))).await?;
        match (
            start(&mut call, &form, importing, before.as_ref()).await,
            before,
        ) {
            (Ok(key), _) => Ok(see_other(&format!("/g/{key}"))),
            (Err(problem), Some(before)) => page::refuse(&call, &before, &form, problem).await,
            (Err(problem), None) => refuse::<G>(&call, &form, importing, problem),
        }
    }
    .await;
    call.finish(reply)
}

fn refuse<G: Front>(call: &Call, form: &Fields, importing: bool, problem: Problem) -> Reply {
    if call.is_htmx() {
        return Err(problem);
    }
    form_page::<G>(call, form, importing, Some(&problem))
}

/// `before` is the game whose page sent the form. If a player of a puzzle did, everyone there is
/// offered the new game.
async fn start<G: Front>(
    call: &mut Call,
    form: &Fields,
    importing: bool,
    before: Option<&Visit<G>>,
) -> Result<String, Problem> {
    let (setup, seats) = if importing {
        call.spend(Spending::Imports)?;
        (import(call, form, before).await?, Seats::NONE)
    } else {
        call.spend(Spending::Games)?;
        G::setup(form, &call.visitor.preferences)?
    };
    call.visitor.identify();
    call.visitor.remember_name(form)?;
    let sessions = &call.site.sessions;
    let header = sessions
        .create::<G>(setup, call.visitor.browser.clone(), seats)
        .await?;
    if let Some(before) = before.filter(|before| !G::SEATED && before.viewer.access == Access::Play)
        && let Err(error) = before.session.continue_with(&header).await
    {
        tracing::debug!(%error, "a new game was not offered on the old board");
    }
    Ok(header.play_key)
}

async fn import<G: Front>(
    call: &Call,
    form: &Fields,
    before: Option<&Visit<G>>,
) -> Result<G::Setup, Problem> {
    let pasted = || {
        form.has("text")
            .then(|| Bytes::from(form.typed("text").to_owned()))
    };
    let earlier = || before?.look(None, |view, _| G::imported_file(view));
    let file = form.upload.clone().or_else(pasted).or_else(earlier);
    let file = file.ok_or_else(|| Problem::unreadable(phrase!("nothing-to-import")))?;
    // A large file counts as several, since it is kept.
    (0..file.len() / BYTES_PER_IMPORT).try_for_each(|_| call.spend(Spending::Imports))?;
    let form = form.clone();
    call.site
        .sessions
        .compute(move || G::import(&file, &form))
        .await?
}

async fn visit<G: Front>(call: &Call, key: Option<&str>) -> Result<Option<Visit<G>>, Problem> {
    let Some(door) = call.site.sessions.open(key.unwrap_or_default()).await? else {
        return Ok(None);
    };
    Visit::through(&door, call)
}
