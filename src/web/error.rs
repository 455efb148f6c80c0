//! A refusal: its status, and the phrase that names its cause.

use actix_web::ResponseError;
use actix_web::http::StatusCode;

use super::language::{Phrase, Value};
use crate::limits::{RateLimit, UploadError};
use crate::players::SignInError;
use crate::sessions::SessionError;
use crate::store::StoreError;

/// The middleware words it, since only the request tells the language.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{status}: {}", phrase.id)]
pub struct HttpError {
    pub status: StatusCode,
    pub phrase: Phrase,
    /// The name of the form field at fault.
    pub field: Option<String>,
}

impl ResponseError for HttpError {
    fn status_code(&self) -> StatusCode {
        self.status
    }
}

impl HttpError {
    pub fn new(status: StatusCode, phrase: Phrase) -> HttpError {
        HttpError {
            status,
            phrase,
            field: None,
        }
    }

    pub fn forbidden(phrase: Phrase) -> HttpError {
        HttpError::new(StatusCode::FORBIDDEN, phrase)
    }

    pub fn no_such_page() -> HttpError {
        HttpError::new(StatusCode::NOT_FOUND, phrase!("no-such-page"))
    }

    pub fn no_such_game() -> HttpError {
        HttpError::new(StatusCode::NOT_FOUND, phrase!("no-such-game"))
    }

    pub fn no_such_player() -> HttpError {
        HttpError::new(StatusCode::NOT_FOUND, phrase!("no-such-player"))
    }

    pub fn not_now(phrase: Phrase) -> HttpError {
        HttpError::new(StatusCode::CONFLICT, phrase)
    }

    pub fn unreadable(phrase: Phrase) -> HttpError {
        HttpError::new(StatusCode::UNPROCESSABLE_ENTITY, phrase)
    }

    pub fn missing(fields: &str) -> HttpError {
        HttpError::unreadable(phrase!("field-missing", field = fields))
    }

    pub fn too_large(bytes: usize) -> HttpError {
        let limit = match bytes >> 20 {
            0 | 1 => format!("{} KiB", bytes >> 10),
            mib => format!("{mib} MiB"),
        };
        HttpError::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            phrase!("too-large", limit = limit),
        )
    }

    pub fn too_often(phrase: Phrase) -> HttpError {
        HttpError::new(StatusCode::TOO_MANY_REQUESTS, phrase)
    }

    pub fn internal() -> HttpError {
        HttpError::new(StatusCode::INTERNAL_SERVER_ERROR, phrase!("server-fault"))
    }

    /// Blames a field, unless one is blamed already.
    pub fn in_field(mut self, name: &str) -> HttpError {
        self.field.get_or_insert_with(|| name.into());
        self
    }

    /// The `data-code`: the id of the innermost cause, whatever the message says around it.
    pub fn code(&self) -> &'static str {
        let mut phrase = &self.phrase;
        while let Some((_, Value::Phrase(cause))) =
            phrase.values.iter().find(|(name, _)| *name == "cause")
        {
            phrase = cause;
        }
        phrase.id
    }

    /// Whether the same request may work in a moment.
    pub fn is_temporary(&self) -> bool {
        [
            StatusCode::TOO_MANY_REQUESTS,
            StatusCode::SERVICE_UNAVAILABLE,
        ]
        .contains(&self.status)
    }
}

impl From<StoreError> for HttpError {
    fn from(error: StoreError) -> HttpError {
        match error {
            StoreError::Gone => HttpError::no_such_game(),
            StoreError::Damaged(_) => {
                HttpError::new(StatusCode::INTERNAL_SERVER_ERROR, phrase!("damaged"))
            }
            StoreError::Conflict | StoreError::Unavailable(_) => {
                tracing::warn!(%error, "a request was refused");
                HttpError::new(StatusCode::SERVICE_UNAVAILABLE, phrase!("store-failing"))
            }
        }
    }
}

impl From<RateLimit> for HttpError {
    fn from(limit: RateLimit) -> HttpError {
        HttpError::too_often(match limit {
            RateLimit::Games | RateLimit::Imports | RateLimit::DailyEntries => {
                phrase!("too-many-games")
            }
            RateLimit::Moves => phrase!("too-many-moves"),
            RateLimit::Chat => phrase!("too-much-chat"),
            RateLimit::CpuMillis => phrase!("too-much-work"),
            RateLimit::StoredBytes => phrase!("too-much-stored"),
            RateLimit::SignUps => phrase!("too-many-signups"),
            RateLimit::Guesses => phrase!("too-many-guesses"),
        })
    }
}

impl From<UploadError> for HttpError {
    fn from(error: UploadError) -> HttpError {
        match error {
            UploadError::NotTheOnlyOne => HttpError::too_often(phrase!("too-many-uploads")),
            UploadError::NoRoom => SessionError::Busy.into(),
        }
    }
}

impl From<SessionError> for HttpError {
    fn from(error: SessionError) -> HttpError {
        match error {
            SessionError::Store(error) => error.into(),
            SessionError::Limit(limit) => limit.into(),
            SessionError::Busy => HttpError::new(StatusCode::SERVICE_UNAVAILABLE, phrase!("busy")),
            SessionError::Panicked => HttpError::internal(),
            SessionError::Stale => HttpError::not_now(phrase!("stale")),
            SessionError::LogFull => HttpError::unreadable(phrase!("game-full")),
            SessionError::ChatFull => HttpError::unreadable(phrase!("chat-full")),
            SessionError::NoSeat => HttpError::forbidden(phrase!("no-seat")),
            SessionError::OtherSeat => HttpError::not_now(phrase!("other-seat")),
            SessionError::RatedSeat => HttpError::forbidden(phrase!("rated-seat")),
            SessionError::Blocked => HttpError::forbidden(phrase!("blocked")),
        }
    }
}

impl From<askama::Error> for HttpError {
    fn from(error: askama::Error) -> HttpError {
        tracing::error!(%error, "a template failed");
        HttpError::internal()
    }
}

impl From<SignInError> for HttpError {
    fn from(error: SignInError) -> HttpError {
        match error {
            SignInError::NameTaken => HttpError::not_now(phrase!("name-taken")).in_field("name"),
            SignInError::Wrong => {
                HttpError::forbidden(phrase!("wrong-password")).in_field("password")
            }
            SignInError::Other(error) => error.into(),
        }
    }
}
