//! The whole page around a game's fragment: links to share, forms, and what it does without script.

use actix_web::http::header::HeaderName;

use super::best;
use super::call::{Call, Reply, Shell, html};
use super::fields::Fields;
use super::front::Front;
use super::problem::Problem;
use super::scene::{Scene, Visit};

const REPLACE_URL: HeaderName = HeaderName::from_static("hx-replace-url");

pub struct Page<'a> {
    pub shell: Shell<'a>,
    pub scene: &'a Scene<'a>,
    pub kind: &'static str,
    pub fragment: String,
    pub description: String,
    pub path: String,
    /// What the page's forms and stream add to their addresses.
    pub query: String,
    pub links: Links,
    pub best_times: String,
    /// Not so in a replay, which stays on its move.
    pub live: bool,
    pub your_turn: bool,
    /// Where a browser with no script goes by itself, and after how many seconds.
    pub refresh: Option<(u8, String)>,
    /// What was typed into a form that was refused.
    pub form: &'a Fields,
}

pub struct Links {
    pub play: Option<String>,
    pub watch: String,
    pub watch_key: String,
    pub seat: Option<String>,
    pub loopback_only: Option<u16>,
}

impl Links {
    pub fn new<G: Front>(call: &Call, visit: &Visit<G>) -> Links {
        let base = call.site.address.base(&call.request);
        let header = &visit.session.header;
        let play =
            (visit.key() == header.play_key).then(|| format!("{base}/g/{}", header.play_key));
        let seat = visit.session.read(|table, _| {
            let key = table.seat_key(visit.viewer.browser.as_ref()?)?;
            Some(format!("{}/seat/{key}", play.as_ref()?))
        });
        Links {
            watch: format!("{base}/g/{}", header.watch_key),
            watch_key: header.watch_key.clone(),
            play,
            seat,
            loopback_only: call.site.address.loopback_only(),
        }
    }
}

/// The page of a game, with a refused form and its problem if there is one.
pub async fn render<G: Front>(
    call: &Call,
    visit: &Visit<G>,
    form: &Fields,
    problem: Option<&Problem>,
) -> Reply {
    let (t, query) = (call.t(), &call.query);
    let ply = query.ply()?;
    let links = Links::new(call, visit);
    let best_times = match G::TIMED {
        true => best::table(call).await?,
        false => String::new(),
    };
    let (path, kept) = (visit.path(), &visit.viewer.kept);
    let (body, here) = visit.look(ply, |view, mut scene| {
        let summary = G::summary(view, t);
        let live = summary.ply == summary.moves;
        scene.flag_mode = query.is("mode", "flag") || form.is("mode", "flag");
        scene.playing_through = query.has("play") && !live;
        scene.focus_last = query.has("waiting");

        let waiting = summary.waiting || !scene.has_play_key;
        let refresh = if scene.playing_through {
            Some((1, format!("{path}?ply={}&play=1{kept}", summary.ply + 1)))
        } else if live && waiting && problem.is_none() && !query.has("still") {
            Some((3, format!("{path}?waiting=1{kept}")))
        } else {
            None
        };
        let here = match live {
            true => format!("{path}{}", visit.viewer.query()),
            false => format!("{path}?ply={}{kept}", summary.ply),
        };
        let title = format!("{} · {}", t.get(G::KIND), summary.detail);
        let invitation = t.get(if scene.has_play_key {
            "invited-to-play"
        } else {
            "invited-to-watch"
        });
        let page = Page {
            shell: call.shell(title, here.clone(), problem),
            scene: &scene,
            kind: G::KIND,
            fragment: G::fragment(view, &scene)?,
            description: format!("{invitation} {}", t.say(&summary.status)),
            path,
            query: visit.viewer.query(),
            links,
            best_times,
            live,
            your_turn: summary.your_turn,
            refresh,
            form,
        };
        G::page(view, &page).map(|body| (body, here))
    })?;
    let mut response = html(body, problem);
    // A replay that reaches the live board must not leave its move number in the address bar.
    if call.is_htmx()
        && let Ok(here) = here.try_into()
    {
        response.headers_mut().insert(REPLACE_URL, here);
    }
    Ok(response)
}

/// Shows a refusal beside the board. htmx puts it there by itself.
pub async fn refuse<G: Front>(
    call: &Call,
    visit: &Visit<G>,
    form: &Fields,
    problem: Problem,
) -> Reply {
    if call.is_htmx() {
        return Err(problem);
    }
    render(call, visit, form, Some(&problem)).await
}
