//! The extractors. Unlike actix-web's own, `Form` takes both encodings, and keeps what was typed.

use std::convert::Infallible;
use std::future::{Ready, ready};

use actix_multipart::Multipart;
use actix_web::dev::Payload;
use actix_web::web::Bytes;
use actix_web::{FromRequest, HttpMessage, HttpRequest};
use futures_util::future::LocalBoxFuture;
use futures_util::{StreamExt, stream};
use serde::de::DeserializeOwned;

use super::body::{self, Body, SMALL_BYTES};
use super::fields::Fields;
use crate::web::error::HttpError;

const FORM_BYTES: usize = 64 * 1024;
const MOST_PARTS: usize = 64;
/// A URL-encoded form is decoded in one go, on a web worker.
const MOST_URL_ENCODED: usize = 4 << 20;
/// How much of a multipart form is taken apart before other requests have their turn.
const SLICE_BYTES: usize = 256 * 1024;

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
    let content_type = request.content_type().to_ascii_lowercase();
    let is_multipart = content_type == "multipart/form-data";
    let upload = match request.app_data() {
        Some(&UploadLimit(bytes)) if is_multipart => bytes,
        Some(&UploadLimit(bytes)) => bytes.min(MOST_URL_ENCODED),
        None => 0,
    };
    let (most, room) = (upload.max(FORM_BYTES), upload + FORM_BYTES);
    let Body { bytes, permit } = body::read(request, payload, room, most).await?;
    let (fields, upload) = match content_type.as_str() {
        _ if bytes.is_empty() => Ok(Default::default()),
        _ if is_multipart => read_parts(request, bytes, most).await,
        "" | "application/x-www-form-urlencoded" => {
            let fields = Fields::decode(&bytes);
            let pasted = upload > 0 && fields.has("text");
            let text = pasted.then(|| fields.typed("text").to_owned().into());
            Ok((fields, text))
        }
        _ => Err(not_a_form()),
    }?;
    // A large file counts against the server's room for as long as anyone holds its bytes.
    let upload = upload.map(|bytes| Bytes::from_owner(Body { bytes, permit }));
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
    let slices = stream::unfold(body, async |mut rest| {
        tokio::task::yield_now().await;
        let slice = rest.split_to(rest.len().min(SLICE_BYTES));
        (!slice.is_empty()).then_some((Ok(slice), rest))
    });
    let mut parts = Multipart::new(request.headers(), slices.fuse()).take(MOST_PARTS);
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
            // Any more is too long for a field, and a pasted file is whole in the upload.
            let start = &bytes[..bytes.len().min(SMALL_BYTES)];
            pairs.push((name.to_owned(), String::from_utf8_lossy(start).into_owned()));
        }
    }
    Ok((pairs.into_iter().collect(), upload))
}

fn not_a_form() -> HttpError {
    HttpError::unreadable(phrase!("not-a-form"))
}
