//! Receiving a request's body, within limits on its size, its pace and the server's memory.

use std::time::Duration;

use actix_web::dev::Payload;
use actix_web::http::header::{ContentLength, Header};
use actix_web::web::Bytes;
use actix_web::{HttpMessage, HttpRequest, rt};
use futures_util::StreamExt;
use tokio::time::{Instant, timeout, timeout_at};

use crate::limits::{Client, UploadPermit};
use crate::web::error::HttpError;

/// A larger body needs a permit.
pub const SMALL_BYTES: usize = (1 << 20) + (64 << 10);

/// A body has this long to arrive, and a second more for each `SLOWEST_BYTES` that have come.
const READ_TIMEOUT: Duration = Duration::from_secs(60);
const SLOWEST_BYTES: usize = 16 * 1024;
const LONGEST_WAIT_FOR_ROOM: Duration = Duration::from_secs(30);
const LONGEST_DRAIN: Duration = Duration::from_secs(30);
const LONGEST_WAIT_FOR_DRAIN: Duration = Duration::from_secs(1);

pub struct Body {
    pub bytes: Bytes,
    pub permit: Option<UploadPermit>,
}

impl AsRef<[u8]> for Body {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Takes up to `room` bytes. Past that, the refusal names `stated` as the limit.
pub async fn read(
    request: &HttpRequest,
    mut payload: Payload,
    room: usize,
    stated: usize,
) -> Result<Body, HttpError> {
    let body = receive(request, &mut payload, room, stated).await;
    if body.is_err() {
        // A browser reads no answer until it has sent everything, and some programs fail on one.
        let drain = async move { while let Some(Ok(_)) = payload.next().await {} };
        let draining = rt::spawn(timeout(LONGEST_DRAIN, drain));
        let _ = timeout(LONGEST_WAIT_FOR_DRAIN, draining).await;
    }
    body
}

async fn receive(
    request: &HttpRequest,
    payload: &mut Payload,
    room: usize,
    stated: usize,
) -> Result<Body, HttpError> {
    let length = ContentLength::parse(request).map_or(room, |length| *length);
    if length > room {
        return Err(HttpError::too_large(stated));
    }
    let (mut bytes, mut permit, mut began) = (Vec::new(), None, Instant::now());
    loop {
        let earned = Duration::from_secs((bytes.len() / SLOWEST_BYTES) as u64);
        let chunk = match timeout_at(began + READ_TIMEOUT + earned, payload.next()).await {
            Ok(Some(Ok(chunk))) => chunk,
            Ok(None) => break,
            Ok(Some(Err(_))) | Err(_) => return Err(HttpError::unreadable(phrase!("cut-off"))),
        };
        if bytes.len() + chunk.len() > room {
            return Err(HttpError::too_large(stated));
        }
        bytes.extend_from_slice(&chunk);
        if bytes.len() > SMALL_BYTES && permit.is_none() {
            let client: Client = request.extensions().get().cloned().unwrap_or_default();
            permit = Some(client.start_upload(length, LONGEST_WAIT_FOR_ROOM).await?);
            bytes.reserve_exact(length.saturating_sub(bytes.len()));
            began = Instant::now();
        }
    }
    let bytes = bytes.into();
    Ok(Body { bytes, permit })
}
