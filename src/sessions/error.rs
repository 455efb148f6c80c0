//! Why a change was not made.

use crate::jobs::JobError;
use crate::limits::RateLimit;
use crate::store::StoreError;

/// What can go wrong with any game, whatever its rules.
#[derive(Debug, Clone, thiserror::Error)]
pub enum SessionError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Limit(#[from] RateLimit),
    #[error("there is too much work waiting")]
    Busy,
    #[error("a task panicked")]
    Panicked,
    #[error("the game is no longer at the version that the action names")]
    Stale,
    #[error("the game's log is full")]
    LogFull,
    #[error("the game's chat is full")]
    ChatFull,
    #[error("only players may do that")]
    NoSeat,
    #[error("this browser sits on the other side")]
    OtherSeat,
    #[error("only its own account may hold a seat in a rated game")]
    RatedSeat,
    #[error("one of the players has blocked the other")]
    Blocked,
}

impl From<JobError> for SessionError {
    fn from(error: JobError) -> Self {
        match error {
            JobError::Limit(limit) => limit.into(),
            JobError::Busy => SessionError::Busy,
            JobError::Panicked => SessionError::Panicked,
        }
    }
}

#[derive(Debug)]
pub enum ActError<Refusal> {
    Refused(Refusal),
    Session(SessionError),
}

impl<Refusal, E: Into<SessionError>> From<E> for ActError<Refusal> {
    fn from(error: E) -> Self {
        ActError::Session(error.into())
    }
}
