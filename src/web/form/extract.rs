//! The extractors. Unlike actix-web's own, `Form` takes both encodings, and keeps what was typed.

use std::convert::Infallible;
use std::future::{Ready, ready};
use std::time::Duration;

use actix_multipart::Multipart;
use actix_web::dev::Payload;
use actix_web::http::header::{ContentLength, Header};
use actix_web::web::Bytes;
use actix_web::{FromRequest, HttpMessage, HttpRequest, body};
use futures_util::future::LocalBoxFuture;
use futures_util::{StreamExt, stream};
use serde::de::DeserializeOwned;

use super::fields::Fields;
use crate::web::error::HttpError;

const FORM_BYTES: usize = 64 * 1024;
const MOST_PARTS: usize = 64;
const READ_TIMEOUT: Duration = Duration::from_secs(60);

pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequest for Query<T> {
    type Error = HttpError;
    type Future = Ready<Result<Self, HttpError>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(
            Fields::decode(request.query_string().as_bytes())
                .parse()
                .map(Query),
        )
    }
}

/// The size of the file that a route takes beside its form.
#[derive(Clone, Copy)]
pub struct UploadLimit(pub usize);

/// Extracting it never fails, so that a handler can show a refusal beside what was typed.
pub struct Form<T> {
    pub value: Result<T, HttpError>,
    pub fields: Fields,
    /// The bytes of the part `file`, or failing that of `text`.
    pub upload: Option<Bytes>,
}

impl<T: DeserializeOwned + 'static> FromRequest for Form<T> {
    type Error = Infallible;
    type Future = LocalBoxFuture<'static, Result<Self, Infallible>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let (request, payload) = (request.clone(), payload.take());
        Box::pin(async move {
            Ok(match read(&request, payload).await {
                Ok((fields, upload)) => Form {
                    value: fields.parse(),
                    fields,
                    upload,
                },
                Err(error) => Form {
                    value: Err(error),
                    fields: Fields::default(),
                    upload: None,
                },
            })
        })
    }
}

async fn read(
    request: &HttpRequest,
    payload: Payload,
) -> Result<(Fields, Option<Bytes>), HttpError> {
    let upload = request.app_data().map_or(0, |&UploadLimit(bytes)| bytes);
    let (most, room) = (upload.max(FORM_BYTES), upload + FORM_BYTES);
    if ContentLength::parse(request).is_ok_and(|length| *length > 4 * room) {
        return Err(HttpError::too_large(most));
    }
    let bytes = body::to_bytes_limited(body::BodyStream::new(payload), room);
    let bytes = match tokio::time::timeout(READ_TIMEOUT, bytes).await {
        Ok(Ok(Ok(bytes))) => bytes,
        Ok(Err(_)) => return Err(HttpError::too_large(most)),
        _ => return Err(not_a_form()),
    };
    let (fields, upload) = match request.content_type().to_ascii_lowercase().as_str() {
        _ if bytes.is_empty() => Ok(Default::default()),
        "" | "application/x-www-form-urlencoded" => {
            let fields = Fields::decode(&bytes);
            let pasted = upload > 0 && fields.has("text");
            let text = pasted.then(|| fields.typed("text").to_owned().into());
            Ok((fields, text))
        }
        "multipart/form-data" => read_parts(request, bytes, most).await,
        _ => Err(not_a_form()),
    }?;
    let beside_the_file = fields.iter().filter(|(name, _)| *name != "text");
    match beside_the_file.map(|(_, value)| value.len()).sum() {
        ..=FORM_BYTES => Ok((fields, upload)),
        _ => Err(HttpError::too_large(FORM_BYTES)),
    }
}

async fn read_parts(
    request: &HttpRequest,
    body: Bytes,
    most: usize,
) -> Result<(Fields, Option<Bytes>), HttpError> {
    let mut parts = Multipart::new(request.headers(), stream::iter([Ok(body)])).take(MOST_PARTS);
    let (mut pairs, mut upload) = (Vec::new(), None);
    while let Some(part) = parts.next().await {
        let mut part = part.map_err(|_| not_a_form())?;
        let bytes = part
            .bytes(most)
            .await
            .map_err(|_| HttpError::too_large(most))?;
        let bytes = bytes.map_err(|_| not_a_form())?;
        let name = part.name().unwrap_or_default();
        let is_text = name == "text" && !bytes.trim_ascii().is_empty();
        if (name == "file" && !bytes.is_empty()) || (is_text && upload.is_none()) {
            upload = Some(bytes.clone());
        }
        if name != "file" {
            pairs.push((
                name.to_owned(),
                String::from_utf8_lossy(&bytes).into_owned(),
            ));
        }
    }
    Ok((pairs.into_iter().collect(), upload))
}

fn not_a_form() -> HttpError {
    HttpError::unreadable(phrase!("not-a-form"))
}
