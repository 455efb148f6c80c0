//! Server-sent events, as they go on the wire.

use std::sync::{Arc, LazyLock};

use actix_web::HttpResponse;
use actix_web::http::Method;
use actix_web::http::header::ContentEncoding;
use actix_web::web::Bytes;
use flate2::Crc;
use futures_util::stream::{empty, iter, unfold};
use futures_util::{Stream, StreamExt};

use super::context::RequestContext;
use super::error::HttpError;
use super::gzip;
use super::response::Response;
use crate::sessions::Rendering;

pub const UPDATES: &str = "qipan-updates";

pub type Event = Result<Arc<Rendering>, HttpError>;

/// An `EventSource` drops an event that has no data field.
pub static PING: LazyLock<Arc<Rendering>> = LazyLock::new(|| {
    Arc::new(Rendering {
        bytes: Bytes::from_static(b"event: ping\ndata:\n\n"),
        ..Rendering::default()
    })
});

/// Either kind of line end, in anyone's text, would otherwise end the field.
pub fn event(fragment: &str, digest: u64) -> Rendering {
    let mut event = String::with_capacity(fragment.len() + 1024);
    for line in fragment
        .split(['\r', '\n'])
        .filter(|line| !line.trim_ascii().is_empty())
    {
        event.extend(["data: ", line, "\n"]);
    }
    event.push('\n');
    Rendering {
        bytes: event.into(),
        digest,
        ..Rendering::default()
    }
}

/// Answers with a stream, which counts against its client's limit. `events` is told whether
/// updates were asked for.
pub fn open<S: Stream<Item = Event> + 'static>(
    request: &RequestContext,
    events: impl FnOnce(bool) -> S,
) -> Response {
    if request.http.method() == Method::HEAD {
        return Ok(response(empty(), false));
    }
    let permit = request.visitor.client.open_stream();
    let permit = permit.ok_or_else(|| HttpError::too_often(phrase!("too-many-streams")))?;
    let updates = request.http.headers().contains_key(UPDATES);
    let events = events(updates).inspect(move |_| {
        let _held = &permit;
    });
    let compress = updates && gzip::is_accepted(&request.http);
    Ok(response(events, compress))
}

fn response(events: impl Stream<Item = Event> + 'static, compress: bool) -> HttpResponse {
    let mut response = HttpResponse::Ok();
    response
        .content_type("text/event-stream")
        .insert_header(("x-accel-buffering", "no"));
    if !compress {
        let events = events.map(|event| event.map(|it| it.bytes.clone()));
        // This keeps actix-web's compressor away.
        return response
            .insert_header(ContentEncoding::Identity)
            .streaming(events);
    }
    let pieces = unfold(Some((Box::pin(events), Crc::new())), async |stream| {
        let (mut events, mut crc) = stream?;
        let Some(event) = events.next().await else {
            return Some((Ok(gzip::trailer(&crc).into()), None));
        };
        let piece = event.map(|event| {
            crc.update(&event.bytes);
            event
                .deflated
                .get_or_init(|| gzip::deflate(&event.bytes))
                .clone()
        });
        Some((piece, Some((events, crc))))
    });
    let header = iter([Ok(Bytes::from_static(gzip::HEADER))]);
    response
        .insert_header(ContentEncoding::Gzip)
        .streaming(header.chain(pieces))
}
