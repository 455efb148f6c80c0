//! A refusal: its status, and the phrase that names its cause.

use actix_web::http::StatusCode;

use super::language::Phrase;
use crate::sessions::Trouble;
use crate::store::StoreError;

#[derive(Debug)]
pub struct Problem {
    pub status: StatusCode,
    pub phrase: Phrase,
}

impl Problem {
    pub fn new(status: StatusCode, phrase: Phrase) -> Problem {
        Problem { status, phrase }
    }

    pub fn forbidden(phrase: Phrase) -> Problem {
        Problem::new(StatusCode::FORBIDDEN, phrase)
    }

    pub fn no_such_game() -> Problem {
        Problem::new(StatusCode::NOT_FOUND, phrase!("no-such-game"))
    }

    pub fn not_now(phrase: Phrase) -> Problem {
        Problem::new(StatusCode::CONFLICT, phrase)
    }

    pub fn unreadable(phrase: Phrase) -> Problem {
        Problem::new(StatusCode::UNPROCESSABLE_ENTITY, phrase)
    }

    pub fn too_large(bytes: usize) -> Problem {
        Problem::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            phrase!("too-large", kib = bytes / 1024),
        )
    }

    pub fn too_often(phrase: Phrase) -> Problem {
        Problem::new(StatusCode::TOO_MANY_REQUESTS, phrase)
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

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Problem {
        match error {
            StoreError::Gone => Problem::no_such_game(),
            StoreError::Damaged(_) => {
                Problem::new(StatusCode::INTERNAL_SERVER_ERROR, phrase!("damaged"))
            }
            StoreError::Conflict | StoreError::Unavailable(_) => {
                tracing::warn!(%error, "a request was refused");
                Problem::new(StatusCode::SERVICE_UNAVAILABLE, phrase!("store-failing"))
            }
        }
    }
}

impl From<Trouble> for Problem {
    fn from(trouble: Trouble) -> Problem {
        match trouble {
            Trouble::Store(error) => error.into(),
            Trouble::Busy => Problem::new(StatusCode::SERVICE_UNAVAILABLE, phrase!("busy")),
            Trouble::TooMuchWork => Problem::too_often(phrase!("too-much-work")),
            Trouble::Full => Problem::unreadable(phrase!("game-full")),
            Trouble::NoSeat => Problem::forbidden(phrase!("no-seat")),
            Trouble::OtherSeat => Problem::not_now(phrase!("other-seat")),
        }
    }
}

impl From<askama::Error> for Problem {
    fn from(error: askama::Error) -> Problem {
        tracing::error!(%error, "a template failed");
        Problem::new(StatusCode::INTERNAL_SERVER_ERROR, phrase!("server-fault"))
    }
}
