//! A race's stream.

use std::time::Duration;

use askama::Template;

use super::open::OpenRace;
use super::panel::{PanelQuery, RacePanel};
use crate::web::context::RequestContext;
use crate::web::form::Query;
use crate::web::panel_stream::{self, Rendered};
use crate::web::response::Response;

pub async fn events(
    request: RequestContext,
    open: OpenRace,
    Query(query): Query<PanelQuery>,
) -> Response {
    let contests = request.site.contests.clone();
    panel_stream::open(
        &request,
        open.session.clone(),
        open.player.clone(),
        async move || {
            let panel = RacePanel::of(&open, query);
            if panel.new_board().is_some() {
                // Nobody is sent to a game that is still being started.
                contests.bring_up_to_date(&open.session).await;
            }
            let to_next_second = panel
                .countdown
                .map(|left| ((left - 1) % 1000 + 1).unsigned_abs());
            Ok(Rendered {
                html: panel.render()?,
                outdated_in: to_next_second.map(Duration::from_millis),
            })
        },
    )
}
