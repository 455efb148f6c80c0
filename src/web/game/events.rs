//! A game's stream: the viewer's whole fragment at once, and then every change.

use std::sync::Arc;
use std::time::Duration;

use actix_web::HttpResponse;
use actix_web::web::Data;
use futures_util::stream::unfold;
use serde::Deserialize;
use serde::de::IgnoredAny;
use tokio::time::timeout;

use crate::games::Millis;
use crate::limits::Client;
use crate::sessions::{
    Access, Answered, LastAnswer, Look, Looker, PresenceGuard, Signal, Subscription,
};
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::Query;
use crate::web::open_game::OpenGame;
use crate::web::response::Response;
use crate::web::sign_outs::SignOuts;
use crate::web::site::Site;
use crate::web::sse;

/// A slow request, such as for a hint, keeps friends' clicks from its page no longer than this.
const LONGEST_WAIT_FOR_ANSWER: Duration = Duration::from_millis(100);
/// A browser may slow a hidden tab's timers to one a minute, which must not make its player absent.
const POLL_GRACE: Millis = 15_000;

pub async fn events(request: RequestContext, game: OpenGame) -> Response {
    let sender = request.http.headers().get(sse::UPDATES);
    let sender = sender.and_then(|it| it.to_str().ok()?.parse().ok());
    let sender = sender.filter(|_| game.viewer.access == Access::Play);
    sse::open(&request, |updates| {
        let streams = game.session.streams();
        game.session.see(game.seats(), 0);
        let stream = GameStream {
            present: streams.connect(game.seats()),
            sign_outs: SignOuts::of(&request, game.viewer.player.as_ref()),
            changes: streams.broadcast.subscribe(),
            last_answer: sender.map(|sender| streams.broadcast.senders.add(sender)),
            site: request.site.clone(),
            game,
            updates,
            sent: None,
            client: request.visitor.client.clone(),
            look: None,
        };
        unfold(stream, async |mut it| Some((it.next().await?, it)))
    })
}

struct GameStream {
    site: Data<Site>,
    game: OpenGame,
    changes: Subscription,
    present: PresenceGuard,
    sign_outs: SignOuts,
    updates: bool,
    /// The digest of what the page was last sent, if it takes updates.
    sent: Option<u64>,
    last_answer: Option<Arc<LastAnswer>>,
    client: Client,
    /// Keeps the analysis that it shows going.
    look: Option<Look>,
}

impl GameStream {
    async fn next(&mut self) -> Option<sse::Event> {
        loop {
            let signal = tokio::select! {
                biased;
                () = self.sign_outs.next(&*self.game.session, self.game.viewer.player.as_ref()) => match self.sign_outs.leaves_as_before(&self.site, &mut self.game).await {
                    true => continue,
                    // The page connects again, as whoever it is now.
                    false => return None,
                },
                signal = self.changes.next() => signal?,
            };
            if let Signal::Ping = signal {
                return Some(Ok(sse::PING.clone()));
            }
            // In the lobby, whoever joins may take the colour that the owner had.
            if self.game.session.has_seats() && self.present.seats != self.game.seats() {
                self.present = self.game.session.streams().connect(self.game.seats());
            }
            let looker = || Looker::Stream(self.client.clone());
            self.look = self.game.session.look(&self.game.viewer, &looker);
            let Some(answered) = self.answer_that_fits().await else {
                return Some(self.render());
            };
            self.sent = Some(answered.digest);
            self.changes.skip_to(answered.revision);
        }
    }

    /// The page drops an answer that this stream has overtaken.
    async fn answer_that_fits(&self) -> Option<Answered> {
        let answered = timeout(LONGEST_WAIT_FOR_ANSWER, self.last_answer.as_ref()?.lock());
        let answered = answered.await.ok()?.take();
        answered.filter(|it| Some(it.base) == self.sent)
    }

    fn render(&mut self) -> sse::Event {
        let (game, broadcast) = (&self.game, &self.game.session.streams().broadcast);
        self.changes.skip_to(broadcast.revision());
        let event =
            broadcast.render_once((game.viewer.cache_key(game.seats()), self.sent), || {
                if let Some(metrics) = &self.site.metrics {
                    metrics.renderings.inc();
                }
                let base = self
                    .sent
                    .and_then(|digest| broadcast.snapshots.find(digest));
                let (fragment, snapshot) = game.session.fragment(&game.viewer, base)?;
                let event = sse::event(&fragment, snapshot.digest);
                if self.updates {
                    broadcast.snapshots.keep(snapshot);
                }
                Ok::<_, HttpError>(event)
            })?;
        self.sent = self.updates.then_some(event.digest);
        Ok(event)
    }
}

#[derive(Deserialize)]
pub struct TurnQuery {
    closed: Option<IgnoredAny>,
}

/// What a hidden tab asks now and then, in place of holding a stream, and once more as it closes.
pub async fn turn(game: OpenGame, Query(query): Query<TurnQuery>) -> HttpResponse {
    let seats = game.seats();
    game.session.streams().poll(seats, query.closed.is_none());
    game.session.see(
        seats,
        if query.closed.is_none() {
            POLL_GRACE
        } else {
            0
        },
    );
    let yours = game.session.is_turn_of(seats);
    HttpResponse::Ok()
        .content_type("text/plain")
        .body(if yours { "yours" } else { "not yours" })
}
