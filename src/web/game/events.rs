//! A game's stream: the viewer's whole fragment at once, and then every change.

use actix_web::HttpResponse;
use actix_web::http::Method;
use futures_util::stream::{empty, unfold};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::sessions::Signal;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::Query;
use crate::web::open_game::OpenGame;
use crate::web::response::Response;
use crate::web::site::Site;
use crate::web::{gzip, sse};

pub async fn events(request: RequestContext, game: OpenGame) -> Response {
    if request.http.method() == Method::HEAD {
        return Ok(sse::response(empty(), false));
    }
    let permit = request.visitor.client.open_stream();
    let permit = permit.ok_or_else(|| HttpError::too_often(phrase!("too-many-streams")))?;
    let streams = game.session.streams();
    let (present, changes) = (streams.connect(game.seats()), streams.broadcast.subscribe());
    let updates = request.http.headers().contains_key("qipan-updates");
    let compress = updates && gzip::is_accepted(&request.http);
    let stream = (changes, None, game, request.site, (permit, present));
    let events = unfold(stream, move |mut stream| async move {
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
    });
    Ok(sse::response(events, compress))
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
