//! Server-sent events: the viewer's whole fragment, at once and on every change.

use actix_web::HttpResponse;
use actix_web::http::header::ContentEncoding;
use actix_web::web::Bytes;
use futures_util::stream::unfold;

use super::call::{Call, Reply};
use super::front::Front;
use super::scene::Visit;

const PING: Bytes = Bytes::from_static(b"event: ping\n\n");

pub fn open<G: Front>(call: &Call, visit: Visit<G>) -> Reply {
    let counted = call.site.limits.open_stream(call.client)?;
    let watcher = visit.session.watch(visit.seats());
    let state = (watcher, visit, call.site.clone(), counted);
    let frames = unfold(state, |mut state| async move {
        let (watcher, visit, site, _) = &mut state;
        let frame = if watcher.changed().await? {
            watcher.frame(visit.viewer.likeness(visit.seats()), || {
                site.metrics
                    .iter()
                    .for_each(|metrics| _ = metrics.renderings.inc());
                visit.fragment().map(|fragment| event(&fragment))
            })
        } else {
            Ok(PING)
        };
        Some((frame, state))
    });
    Ok(HttpResponse::Ok()
        .content_type("text/event-stream")
        // A compressor for each stream would cost four times the memory of all the rest.
        .insert_header(ContentEncoding::Identity)
        .insert_header(("x-accel-buffering", "no"))
        .streaming(frames))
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
