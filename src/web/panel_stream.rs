//! The stream of a page with one live panel: the panel at once, and again whenever it would differ.

use std::sync::Arc;
use std::time::Duration;

use futures_util::stream::unfold;
use tokio::time::sleep;

use super::context::RequestContext;
use super::response::Response;
use super::sign_outs::SignOuts;
use super::sse;
use crate::games::Seats;
use crate::sessions::{AnySession, Player, PresenceGuard, Signal, Subscription};

pub struct Rendered {
    pub html: String,
    /// When it will differ although nothing has changed, as in a countdown.
    pub outdated_in: Option<Duration>,
}

pub fn open(
    request: &RequestContext,
    session: Arc<dyn AnySession>,
    player: Option<Player>,
    render: impl AsyncFn() -> askama::Result<Rendered> + 'static,
) -> Response {
    sse::open(request, |_| {
        let stream = PanelStream {
            changes: session.streams().broadcast.subscribe(),
            _present: session.streams().connect(Seats::NONE),
            sign_outs: SignOuts::of(request, player.as_ref()),
            session,
            player,
            render,
            sent: Rendered {
                html: String::new(),
                outdated_in: None,
            },
        };
        unfold(stream, async |mut it| Some((it.next().await?, it)))
    })
}

struct PanelStream<Render> {
    session: Arc<dyn AnySession>,
    player: Option<Player>,
    render: Render,
    changes: Subscription,
    _present: PresenceGuard,
    sign_outs: SignOuts,
    sent: Rendered,
}

impl<Render: AsyncFn() -> askama::Result<Rendered>> PanelStream<Render> {
    async fn next(&mut self) -> Option<sse::Event> {
        loop {
            let wait = self.sent.outdated_in;
            let signal = tokio::select! {
                biased;
                // The page connects again, as whoever it is now.
                () = self.sign_outs.next(&*self.session, self.player.as_ref()) => return None,
                signal = self.changes.next() => signal?,
                () = sleep(wait.unwrap_or_default()), if wait.is_some() => Signal::Changed,
            };
            let rendered = match (self.render)().await {
                Ok(rendered) => rendered,
                Err(error) => return Some(Err(error.into())),
            };
            let is_new = rendered.html != self.sent.html;
            self.sent = rendered;
            if is_new {
                return Some(Ok(Arc::new(sse::event(&self.sent.html, 0))));
            }
            if let Signal::Ping = signal {
                return Some(Ok(sse::PING.clone()));
            }
        }
    }
}
