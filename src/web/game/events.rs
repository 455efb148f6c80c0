//! Server-sent events: the viewer's whole fragment, at once and on every change.

use actix_web::HttpResponse;
use actix_web::http::Method;
use actix_web::http::header::ContentEncoding;
use actix_web::web::Bytes;
use futures_util::stream::unfold;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::sessions::Signal;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::Query;
use crate::web::open_game::OpenGame;
use crate::web::response::Response;
use crate::web::site::Site;

/// An `EventSource` drops an event that has no data field.
const PING: Bytes = Bytes::from_static(b"event: ping\ndata:\n\n");

pub async fn events(request: RequestContext, game: OpenGame) -> Response {
    let mut response = HttpResponse::Ok();
    response
        .content_type("text/event-stream")
        // A compressor for each stream would cost four times the memory of all the rest.
        .insert_header(ContentEncoding::Identity)
        .insert_header(("x-accel-buffering", "no"));
    if request.http.method() == Method::HEAD {
        return Ok(response.streaming(futures_util::stream::empty::<Result<_, HttpError>>()));
    }
    let permit = request.visitor.client.open_stream();
    let permit = permit.ok_or_else(|| HttpError::too_often(phrase!("too-many-streams")))?;
    let streams = game.session.streams();
    let (present, changes) = (streams.connect(game.seats()), streams.broadcast.subscribe());
    let stream = (changes, game, request.site, (permit, present));
    Ok(response.streaming(unfold(stream, async |mut stream| {
        let (changes, game, site, _) = &mut stream;
        let event = match changes.next().await? {
            Signal::Changed => fragment_event(site, game),
            Signal::Ping => Ok(PING),
        };
        Some((event, stream))
    })))
}

fn fragment_event(site: &Site, game: &OpenGame) -> Result<Bytes, HttpError> {
    let cache_key = game.viewer.cache_key(game.seats());
    game.session.streams().broadcast.render_once(cache_key, || {
        if let Some(metrics) = &site.metrics {
            metrics.renderings.inc();
        }
        Ok(event(&game.session.fragment(&game.viewer)?))
    })
}

/// Either kind of line end, in anyone's text, would otherwise end the field.
fn event(fragment: &str) -> Bytes {
    let mut event = String::with_capacity(fragment.len() + 1024);
    for line in fragment
        .split(['\r', '\n'])
        .filter(|line| !line.trim_ascii().is_empty())
    {
        event.extend(["data: ", line, "\n"]);
    }
    event.push('\n');
    event.into()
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
