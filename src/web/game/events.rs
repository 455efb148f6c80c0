//! A game's stream: the viewer's whole fragment at once, and then every change.

use actix_web::HttpResponse;
use futures_util::stream::unfold;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::sessions::Signal;
use crate::web::context::RequestContext;
use crate::web::form::Query;
use crate::web::open_game::OpenGame;
use crate::web::response::Response;
use crate::web::site::Site;
use crate::web::sse;

pub async fn events(request: RequestContext, game: OpenGame) -> Response {
    sse::open(&request, |updates| {
        let streams = game.session.streams();
        let (present, changes) = (streams.connect(game.seats()), streams.broadcast.subscribe());
        let stream = (changes, None, game, request.site.clone(), present);
        unfold(stream, move |mut stream| async move {
            let (changes, sent, game, site, _) = &mut stream;
            let event = match changes.next().await? {
                Signal::Changed => {
                    let event = fragment_event(site, game, *sent);
                    *sent = event.as_ref().ok().filter(|_| updates).map(|it| it.digest);
                    event
                }
                Signal::Ping => Ok(sse::PING.clone()),
            };
            Some((event, stream))
        })
    })
}

/// `sent` is the digest of the stream's last event, if only the changes are wanted.
fn fragment_event(site: &Site, game: &OpenGame, sent: Option<u64>) -> sse::Event {
    let broadcast = &game.session.streams().broadcast;
    broadcast.render_once((game.viewer.cache_key(game.seats()), sent), || {
        if let Some(metrics) = &site.metrics {
            metrics.renderings.inc();
        }
        let base = sent.and_then(|digest| broadcast.snapshots.find(digest));
        let (fragment, snapshot) = game.session.fragment(&game.viewer, base)?;
        let event = sse::event(&fragment, snapshot.digest);
        broadcast.snapshots.keep(snapshot);
        Ok(event)
    })
}

#[derive(Deserialize)]
pub struct TurnQuery {
    closed: Option<IgnoredAny>,
}

/// What a hidden tab asks now and then, in place of holding a stream, and once more as it closes.
pub async fn turn(game: OpenGame, Query(query): Query<TurnQuery>) -> HttpResponse {
    let seats = game.seats();
    game.session.streams().poll(seats, query.closed.is_none());
    let yours = game.session.is_turn_of(seats);
    HttpResponse::Ok()
        .content_type("text/plain")
        .body(if yours { "yours" } else { "not yours" })
}
