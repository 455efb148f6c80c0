//! This browser's best times.

use askama::Template;

use super::context::RequestContext;
use super::language::Language;
use super::response::{Response, html};
use crate::games::Millis;

#[derive(Template)]
#[template(path = "best-times.html")]
struct BestTimes {
    t: &'static Language,
    /// The id of each level's name, and its time.
    times: Vec<(&'static str, String)>,
}

pub async fn fragment(request: RequestContext) -> Response {
    Ok(html(render(&request, None).await?, None))
}

/// Of one kind of game, or of all. A failing store leaves the table empty, and the page whole.
pub async fn render(request: &RequestContext, only: Option<&str>) -> askama::Result<String> {
    let kinds = request
        .site
        .kinds
        .iter()
        .filter(|kind| only.is_none_or(|only| only == kind.name));
    let levels = Vec::from_iter(kinds.flat_map(|kind| &kind.timed_levels));
    let Some(browser) = request.visitor.browser().filter(|_| !levels.is_empty()) else {
        return Ok(String::new());
    };
    let stored = request
        .site
        .sessions
        .best_times(browser)
        .await
        .unwrap_or_default();
    let times = levels.into_iter().filter_map(|&level| {
        let best = stored.iter().find(|best| best.level == level)?;
        Some((level, hundredths(best.millis)))
    });
    BestTimes {
        t: request.t(),
        times: times.collect(),
    }
    .render()
}

/// Seconds, cut to two decimals.
pub fn hundredths(millis: Millis) -> String {
    format!("{}.{:02}", millis / 1000, millis % 1000 / 10)
}
