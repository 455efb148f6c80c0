//! The home page, and what belongs to a browser rather than to a game.

use actix_web::HttpResponse;
use actix_web::http::StatusCode;
use actix_web::http::header::REFERER;
use actix_web::web::Payload;
use askama::Template;
use time::OffsetDateTime;

use super::best;
use super::call::{Call, Reply, Shell, html, see_other};
use super::fields::{FORM_BYTES, Fields};
use super::front::Summary;
use super::games;
use super::language::Language;
use super::problem::Problem;
use super::start::Card;
use super::visitor::header;
use crate::games::Millis;

const RECENT_GAMES: usize = 12;

#[derive(Template)]
#[template(path = "home.html")]
struct Home<'a> {
    shell: Shell<'a>,
    t: &'static Language,
    form: &'a Fields,
    cards: Vec<String>,
    recent: Vec<Recent>,
    best: String,
}

struct Recent {
    kind: &'static str,
    key: String,
    summary: Summary,
    ago: String,
}

pub async fn home(call: Call) -> HttpResponse {
    call.finish(render(&call, &Fields::default(), None).await)
}

/// A failing store leaves the lists empty, and the page whole.
async fn render(call: &Call, form: &Fields, problem: Option<&Problem>) -> Reply {
    let t = call.t();
    let card = Card {
        t,
        me: &call.visitor.preferences,
        form: &Fields::default(),
        options: false,
        importing: false,
    };
    let home = Home {
        shell: call.shell(t.get("home-title").into(), "/".into(), problem),
        t,
        form,
        cards: games::ALL
            .iter()
            .map(|game| (game.card)(&card))
            .collect::<Result<_, _>>()?,
        recent: recent(call).await.unwrap_or_default(),
        best: best::table(call).await?,
    };
    Ok(html(home.render()?, problem))
}

async fn recent(call: &Call) -> Option<Vec<Recent>> {
    let doors = call
        .site
        .sessions
        .recent(call.visitor.browser.as_ref()?, RECENT_GAMES)
        .await
        .ok()?;
    let listed = doors.into_iter().filter_map(|(door, at)| {
        let game = games::of(&door).ok()?;
        Some(Recent {
            kind: game.name,
            summary: (game.summary)(call, &door)?,
            key: door.game.header().play_key.clone(),
            ago: ago(call.t(), at),
        })
    });
    Some(listed.collect())
}

fn ago(t: &Language, at: Millis) -> String {
    match usize::try_from((OffsetDateTime::now_utc().unix_timestamp() * 1000 - at) / 60_000)
        .unwrap_or(0)
    {
        0 => t.get("just-now").into(),
        minutes @ 1..60 => t.count("minutes-ago", minutes),
        minutes @ 60..1440 => t.count("hours-ago", minutes / 60),
        minutes => t.count("days-ago", minutes / 1440),
    }
}

pub async fn set_preferences(mut call: Call, body: Payload) -> HttpResponse {
    let reply = async {
        let form = Fields::read(&call.request, body, FORM_BYTES).await?;
        let mut before = call.visitor.preferences.clone();
        // An empty field counts as absent, so clearing a name has to be asked for.
        if form.has("rename") {
            (before.name, before.rank) = Default::default();
        }
        match before.with(&form) {
            Ok(preferences) => {
                call.visitor.identify();
                call.visitor.remember(preferences);
                Ok(see_other(back(&call, &form).unwrap_or("/")))
            }
            Err(problem) => render(&call, &form, Some(&problem)).await,
        }
    }
    .await;
    call.finish(reply)
}

/// The page that sent the form, if it is one of this site's.
fn back<'a>(call: &'a Call, form: &'a Fields) -> Option<&'a str> {
    let referred = || {
        let url = header(&call.request, REFERER)?;
        let host = url.find("://")? + 3;
        let (origin, path) = url.split_at(host + url[host..].find('/')?);
        call.site
            .address
            .is_own(&call.request, origin)
            .then_some(path)
    };
    form.get("back").or_else(referred).filter(|path| {
        let plain = path
            .bytes()
            .all(|byte| byte.is_ascii_graphic() && byte != b'\\');
        plain && path.starts_with('/') && !path.starts_with("//")
    })
}

pub async fn not_found(call: Call) -> HttpResponse {
    call.finish(Err(Problem::new(
        StatusCode::NOT_FOUND,
        phrase!("no-such-page"),
    )))
}
