//! This browser's best times.

use actix_web::HttpResponse;
use askama::Template;

use super::call::{Call, html};
use super::language::Language;
use super::problem::Problem;
use crate::games::Millis;
use crate::games::mines::LEVELS;

#[derive(Template)]
#[template(path = "best.html")]
struct BestTimes {
    t: &'static Language,
    /// The id of each level's name, and its time.
    times: Vec<(&'static str, String)>,
}

/// A failing store leaves the table empty, and the page around it whole.
pub async fn table(call: &Call) -> askama::Result<String> {
    let stored = match &call.visitor.browser {
        Some(browser) => call
            .site
            .sessions
            .best_times(browser)
            .await
            .unwrap_or_default(),
        None => Vec::new(),
    };
    let levels = LEVELS
        .iter()
        .flat_map(|level| [level.name, level.no_guess_name]);
    let times = levels.filter_map(|name| {
        let best = stored.iter().find(|best| best.level == name)?;
        Some((name, hundredths(best.millis)))
    });
    let (t, times) = (call.t(), times.collect());
    BestTimes { t, times }.render()
}

pub async fn serve(call: Call) -> HttpResponse {
    let table = table(&call).await;
    call.finish(table.map(|table| html(table, None)).map_err(Problem::from))
}

/// Seconds, cut to two decimals.
pub fn hundredths(millis: Millis) -> String {
    format!("{}.{:02}", millis / 1000, millis % 1000 / 10)
}
