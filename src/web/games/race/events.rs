//! A race's stream: its panel at once, and again whenever that would differ.

use std::sync::Arc;
use std::time::Duration;

use actix_web::web::Data;
use askama::Template;
use futures_util::stream::unfold;
use tokio::time::sleep;

use super::open::OpenRace;
use super::panel::{PanelQuery, RacePanel};
use crate::games::{Millis, Seats};
use crate::sessions::{AnySession, PresenceGuard, Signal, Subscription};
use crate::web::context::RequestContext;
use crate::web::form::Query;
use crate::web::response::Response;
use crate::web::sign_outs::SignOuts;
use crate::web::site::Site;
use crate::web::sse;

pub async fn events(
    request: RequestContext,
    open: OpenRace,
    Query(query): Query<PanelQuery>,
) -> Response {
    sse::open(&request, |_| {
        let streams = open.session.streams();
        let stream = RaceStream {
            site: request.site.clone(),
            changes: streams.broadcast.subscribe(),
            _present: streams.connect(Seats::NONE),
            sign_outs: SignOuts::of(&request, open.player.as_ref()),
            open,
            query,
            sent: String::new(),
            countdown: None,
        };
        unfold(stream, async |mut it| Some((it.next().await?, it)))
    })
}

struct RaceStream {
    site: Data<Site>,
    open: OpenRace,
    query: PanelQuery,
    changes: Subscription,
    _present: PresenceGuard,
    sign_outs: SignOuts,
    sent: String,
    /// As of the last rendering.
    countdown: Option<Millis>,
}

impl RaceStream {
    async fn next(&mut self) -> Option<sse::Event> {
        loop {
            let to_next_second = self.countdown.map_or(0, |left| (left - 1) % 1000 + 1);
            let signal = tokio::select! {
                biased;
                // The page connects again, as whoever it is now.
                () = self.sign_outs.next(&*self.open.session, self.open.player.as_ref()) => return None,
                signal = self.changes.next() => signal?,
                () = sleep(Duration::from_millis(to_next_second.unsigned_abs())), if self.countdown.is_some() => Signal::Changed,
            };
            let panel = RacePanel::of(&self.open, self.query);
            self.countdown = panel.countdown;
            if panel.new_board().is_some() {
                // Nobody is sent to a game that is still being started.
                self.site
                    .contests
                    .bring_up_to_date(&self.open.session)
                    .await;
            }
            let html = match panel.render() {
                Ok(html) => html,
                Err(error) => return Some(Err(error.into())),
            };
            if html != self.sent {
                self.sent = html;
                return Some(Ok(Arc::new(sse::event(&self.sent, 0))));
            }
            if let Signal::Ping = signal {
                return Some(Ok(sse::PING.clone()));
            }
        }
    }
}
