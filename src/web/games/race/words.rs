//! A race's refusals and states, as phrases.

use crate::contests::race::Refusal;
use crate::contests::{Race, Terms};
use crate::web::error::HttpError;
use crate::web::games::standings;
use crate::web::language::{Language, Phrase};

pub fn refusal(refusal: Refusal) -> HttpError {
    match refusal {
        Refusal::NotHost => HttpError::forbidden(phrase!("not-host")),
        Refusal::Running => HttpError::not_now(phrase!("race-is-running")),
        Refusal::NameTaken => HttpError::not_now(phrase!("race-name-taken")).in_field("name"),
        Refusal::Full { most } => HttpError::not_now(phrase!("race-full", most = most)),
        Refusal::Alone => HttpError::not_now(phrase!("race-alone")),
        Refusal::LastHeat { most } => HttpError::not_now(phrase!("race-last", most = most)),
        Refusal::NoBoard => HttpError::unreadable(phrase!("race-no-board")),
    }
}

/// As a fixed word, and as a phrase.
pub fn status(race: &Race) -> (&'static str, Phrase) {
    match race.heats.len() {
        0 => ("open", phrase!("race-open")),
        n if race.is_idle() => ("finished", phrase!("race-finished", n = n)),
        n => ("running", phrase!("race-running", n = n)),
    }
}

pub fn board(terms: Terms, t: &Language) -> String {
    format!("{} · {}", t.get(terms.kind()), standings::board(terms, t))
}
