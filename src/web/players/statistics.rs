//! The visitor's wins, draws, losses and times.

use askama::Template;

use crate::players::statistics::{self, Tally, Times};
use crate::sessions::PlayerId;
use crate::store::StoreError;
use crate::web::best_times::hundredths;
use crate::web::context::RequestContext;
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::plot::Plot;
use crate::web::response::{Response, html};
use crate::web::web_game::local_time;

const TIMES_PLOTTED: usize = 200;
const TIMES_LISTED: usize = 10;

#[derive(Template)]
#[template(path = "players/statistics.html")]
struct StatisticsPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    categories: Vec<Category>,
}

struct Category {
    kind: &'static str,
    name: &'static str,
    tally: Tally,
    /// Absent for a category that keeps no times.
    times: Option<Times>,
    plot: Option<Plot>,
}

pub async fn page(request: RequestContext) -> Response {
    let categories = match request.visitor.player() {
        Some(player) => played_categories(&request, &player.id).await?,
        None => Vec::new(),
    };
    let t = request.t();
    let layout = request
        .layout(t.get("statistics"), "/me/stats".into(), None)
        .await;
    Ok(html(
        StatisticsPage {
            layout,
            t,
            categories,
        }
        .render()?,
        None,
    ))
}

async fn played_categories(
    request: &RequestContext,
    player: &PlayerId,
) -> Result<Vec<Category>, StoreError> {
    let (db, t) = (&*request.site.store, request.t());
    request.site.sessions.fill_old_games(player).await?;
    let mut played = Vec::new();
    for kind in &request.site.kinds {
        for &name in kind.categories.iter().chain(&kind.timed_levels) {
            let tally = statistics::tally(db, player, name).await?;
            let times = match kind.timed_levels.contains(&name) {
                true => Some(statistics::times(db, player, name, TIMES_PLOTTED).await?),
                false => None,
            };
            if tally.games() > 0 || times.as_ref().is_some_and(|it| it.best.is_some()) {
                let plot = times.as_ref().and_then(|times| plot(times, t));
                played.push(Category {
                    kind: kind.name,
                    name,
                    tally,
                    times,
                    plot,
                });
            }
        }
    }
    Ok(played)
}

fn plot(times: &Times, t: &Language) -> Option<Plot> {
    let series = Vec::from_iter(
        times
            .recent
            .iter()
            .rev()
            .filter_map(|it| Some((it.at?, it.millis))),
    );
    Plot::new(t.get("times-plot").into(), &series, |millis| {
        t.say(&phrase!("seconds", time = hundredths(millis)))
    })
}
