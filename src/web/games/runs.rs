//! What both puzzles say of a run.

use crate::games::{Millis, RunStatus, Secrecy};
use crate::web::best_times::hundredths;
use crate::web::error::HttpError;
use crate::web::language::{Language, Phrase};

pub fn withheld() -> HttpError {
    HttpError::not_now(phrase!("withheld"))
}

pub fn status(status: RunStatus) -> Phrase {
    match status {
        RunStatus::Playing => phrase!("in-progress"),
        RunStatus::Won => phrase!("solved"),
        RunStatus::Lost => phrase!("lost"),
        RunStatus::Stopped => phrase!("run-stopped"),
    }
}

/// All that is told of a run's end while its contest goes on.
pub fn headline(secrecy: Option<Secrecy>, time: Option<Millis>, t: &Language) -> Option<String> {
    let secrecy = secrecy.filter(|it| !it.is_veiled)?;
    match secrecy.status {
        RunStatus::Won => Some(t.say(&phrase!("run-won", time = hundredths(time?)))),
        RunStatus::Lost => Some(t.get("you-lose").into()),
        RunStatus::Playing | RunStatus::Stopped => None,
    }
}
