//! The visitor's best times.

use askama::Template;
use serde::Deserialize;

use super::context::RequestContext;
use super::form::{Clamped, Query};
use super::language::Language;
use super::response::{Response, html};
use crate::games::Millis;
use crate::players::statistics;

#[derive(Template)]
#[template(path = "best-times.html")]
struct BestTimes {
    t: &'static Language,
    times: Vec<(&'static str, Millis)>,
}

#[derive(Template)]
#[template(path = "new-best-time.html")]
struct NewBestTime {
    t: &'static Language,
}

/// A game that has just been won.
#[derive(Deserialize)]
pub struct WinQuery {
    level: Option<String>,
    millis: Option<Clamped>,
}

pub async fn fragment(request: RequestContext, Query(win): Query<WinQuery>) -> Response {
    let (t, times) = (request.t(), load(&request, None).await);
    let millis = win.millis.and_then(|it| Millis::try_from(it.0).ok());
    let is_best = (win.level.as_deref().zip(millis)).is_some_and(|win| times.contains(&win));
    let mut body = BestTimes { t, times }.render()?;
    if is_best {
        NewBestTime { t }.render_into(&mut body)?;
    }
    Ok(html(body, None))
}

pub async fn render(request: &RequestContext) -> askama::Result<String> {
    let (t, times) = (request.t(), load(request, None).await);
    BestTimes { t, times }.render()
}

/// The id of each level's name, and its time, for one kind of game or for all. A failing store
/// leaves the list empty, and the page whole.
pub async fn load(request: &RequestContext, only: Option<&str>) -> Vec<(&'static str, Millis)> {
    let kinds = request
        .site
        .kinds
        .iter()
        .filter(|kind| only.is_none_or(|only| only == kind.name));
    let levels = Vec::from_iter(kinds.flat_map(|kind| &kind.timed_levels));
    let Some(player) = request.visitor.player().filter(|_| !levels.is_empty()) else {
        return Vec::new();
    };
    let stored = statistics::best_times(&*request.site.store, &player.id)
        .await
        .unwrap_or_default();
    let times = levels.into_iter().filter_map(|&level| {
        let (_, millis) = stored.iter().find(|(known, _)| known == level)?;
        Some((level, *millis))
    });
    times.collect()
}

/// Seconds, cut to two decimals.
pub fn hundredths(millis: Millis) -> String {
    format!("{}.{:02}", millis / 1000, millis % 1000 / 10)
}
