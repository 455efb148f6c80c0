//! A tournament's terms, results and refusals, as phrases.

use crate::contests::Tournament;
use crate::contests::tournament::{Attendance, BoardResult, Finish, Refusal, Status, System};
use crate::web::error::HttpError;
pub use crate::web::games::xiangqi::words::{clock, clock_face, side, side_id, tournament};
use crate::web::language::Phrase;

/// The `data-status`.
pub fn status_code(tournament: &Tournament) -> &'static str {
    match tournament.status() {
        Status::Open => "open",
        Status::Running => "running",
        Status::Finished => "finished",
    }
}

pub fn status(tournament: &Tournament) -> Phrase {
    let round = tournament.rounds.len();
    match (tournament.finish, tournament.setup.system) {
        (Some(Finish::AllRoundsPlayed), _) => phrase!("finished-all-rounds", n = round),
        (Some(Finish::NoPairing), System::Swiss { .. }) => phrase!("finished-no-pairing"),
        (Some(Finish::NoPairing), System::RoundRobin) => phrase!("finished-all-met"),
        (Some(Finish::TooFewPlayers), _) => phrase!("finished-too-few"),
        (Some(Finish::ByOrganiser), _) => phrase!("finished-by-organiser"),
        _ if round == 0 => phrase!("open-for-entries"),
        (None, System::Swiss { rounds }) => phrase!("round-of", round = round, rounds = rounds),
        (None, System::RoundRobin) => phrase!("round-number", n = round),
    }
}

/// The `data-reason` of a finished tournament.
pub fn reason(finish: &Finish) -> &'static str {
    match finish {
        Finish::AllRoundsPlayed => "all-rounds-played",
        Finish::NoPairing => "no-pairing",
        Finish::TooFewPlayers => "too-few-players",
        Finish::ByOrganiser => "by-organiser",
    }
}

pub fn system(system: &System) -> Phrase {
    match *system {
        System::Swiss { rounds } => phrase!("swiss-rounds", n = rounds),
        System::RoundRobin => phrase!("round-robin"),
    }
}

/// As forms and `data-result` name it.
pub fn result_code(result: &BoardResult) -> &'static str {
    match result {
        BoardResult::RedWins => "red-wins",
        BoardResult::Draw => "draw",
        BoardResult::BlackWins => "black-wins",
        BoardResult::BothLose => "both-lose",
    }
}

pub fn result(result: &BoardResult) -> &'static str {
    match result {
        BoardResult::RedWins => "1–0",
        BoardResult::Draw => "½–½",
        BoardResult::BlackWins => "0–1",
        BoardResult::BothLose => "0–0",
    }
}

/// The `data-attendance`.
pub fn attendance(attendance: &Attendance) -> &'static str {
    match attendance {
        Attendance::Present => "present",
        Attendance::Paused => "paused",
        Attendance::Withdrawn => "withdrawn",
        Attendance::Removed => "removed",
    }
}

pub fn refusal(refusal: Refusal) -> HttpError {
    match refusal {
        Refusal::NotOrganiser => HttpError::forbidden(phrase!("not-organiser")),
        Refusal::Removed => HttpError::forbidden(phrase!("you-are-removed")),
        Refusal::AccountNeeded => HttpError::forbidden(phrase!("account-needed")),
        Refusal::NoSuchSeat => HttpError::no_such_game(),
        Refusal::NoName => HttpError::unreadable(phrase!("entrant-name-missing")).in_field("name"),
        Refusal::NoSuchEntrant => HttpError::unreadable(phrase!("no-such-entrant")),
        Refusal::NoSuchBoard => HttpError::unreadable(phrase!("no-such-board")),
        Refusal::NameTaken => HttpError::not_now(phrase!("entrant-name-taken")).in_field("name"),
        Refusal::NotEntered => HttpError::not_now(phrase!("not-entered")),
        Refusal::Full { most } => HttpError::not_now(phrase!("tournament-full", most = most)),
        Refusal::Rated => HttpError::not_now(phrase!("rated-tournament")),
        Refusal::AlreadyEntered => HttpError::not_now(phrase!("already-entered")),
        Refusal::TooFewPlayers => HttpError::not_now(phrase!("too-few-entrants")),
        Refusal::RoundIsRunning => HttpError::not_now(phrase!("round-is-running")),
        Refusal::Finished => HttpError::not_now(phrase!("tournament-over")),
    }
}
