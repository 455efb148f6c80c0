//! Minesweeper's refusals and reasons, as phrases.

use crate::games::mines::formats::{Cause, FormatError, Place};
use crate::games::mines::{Advice, End, MAX_SIDE, Reason, Refusal, Size, SolveError, View};
use crate::web::error::HttpError;
use crate::web::games::{grid, runs};
use crate::web::language::{Language, Phrase};

pub fn refusal(refusal: Refusal) -> HttpError {
    match refusal {
        Refusal::MineCount { most } => HttpError::unreadable(phrase!("mines-count", most = most)),
        Refusal::NoSafeCell => HttpError::unreadable(phrase!("mines-no-safe-cell")),
        Refusal::NoSuchCell => HttpError::unreadable(phrase!("no-such-cell")),
        Refusal::TooDenseForNoGuess => HttpError::unreadable(phrase!("mines-too-dense")),
        Refusal::Solver(SolveError::TooLarge) => HttpError::unreadable(phrase!("solver-too-large")),
        Refusal::Solver(SolveError::Impossible) => {
            HttpError::unreadable(phrase!("solver-impossible"))
        }
        Refusal::Ended => HttpError::not_now(phrase!("game-over")),
        Refusal::Withheld => runs::withheld(),
        Refusal::Study => HttpError::not_now(phrase!("mines-study-note")),
        Refusal::NothingToUndo => HttpError::not_now(phrase!("nothing-to-undo")),
        Refusal::NothingToRetry => HttpError::not_now(phrase!("not-over")),
    }
}

/// A whole percentage that says 0 or 100 only when it is certain.
pub fn percent(chance: f64) -> usize {
    match chance {
        ..=0.0 => 0,
        1.0.. => 100,
        chance => ((chance * 100.0).round() as usize).clamp(1, 99),
    }
}

pub fn reason<'a>(advice: &Advice, place: impl Fn(usize) -> &'a str) -> Phrase {
    let Advice::Solver(hint) = advice else {
        return phrase!("reason-first-click");
    };
    let n = usize::from;
    let overlap = |id, number, other, shared, marked| {
        let [at, other_at] =
            [0, 1].map(|index| hint.proof.get(index).map_or("", |&cell| place(cell)));
        let [at, other_at] = [at, other_at].map(str::to_lowercase);
        phrase!(
            id,
            number = n(number),
            at = at,
            other = n(other),
            other_at = other_at,
            shared = n(shared),
            marked = n(marked)
        )
    };
    match hint.reason {
        Reason::HasAllMines { number } => phrase!("reason-has-all-mines", n = n(number)),
        Reason::OnlyCellsLeft { number } => phrase!("reason-only-cells-left", n = n(number)),
        Reason::OverlapSafe {
            number,
            other,
            shared,
        } => overlap(
            "reason-overlap-safe",
            number,
            other,
            shared,
            number.saturating_sub(shared),
        ),
        Reason::OverlapMine {
            number,
            other,
            shared,
        } => overlap(
            "reason-overlap-mine",
            number,
            other,
            shared,
            other.saturating_sub(shared),
        ),
        Reason::ArrangementsSafe => phrase!("reason-arrangements-safe"),
        Reason::ArrangementsMine => phrase!("reason-arrangements-mine"),
        Reason::AllMinesFound { total } => phrase!("reason-all-found", total = total),
        Reason::MineCountSafe { total, left } => {
            phrase!("reason-count-safe", total = total, left = left)
        }
        Reason::MineCountMine { total, left } => {
            phrase!("reason-count-mine", total = total, left = left)
        }
        Reason::Guess { risk } => phrase!("reason-guess", risk = percent(risk)),
        Reason::BoldGuess { risk, lowest } if percent(lowest) < percent(risk) => {
            phrase!(
                "reason-bold-guess",
                risk = percent(risk),
                lowest = percent(lowest)
            )
        }
        Reason::BoldGuess { risk, .. } => phrase!("reason-guess", risk = percent(risk)),
        Reason::ForcedGuess { risk } => phrase!("reason-forced-guess", risk = percent(risk)),
    }
}

fn cause(cause: Cause) -> Phrase {
    match cause {
        Cause::Grid(cause) => grid::cause(cause),
        Cause::Character(mark) => phrase!("format-character", mark = mark.to_string()),
        Cause::Size { cols, rows } => {
            phrase!("format-size", cols = cols, rows = rows, most = MAX_SIDE)
        }
        Cause::Rows { expected, found } => {
            phrase!("format-rows", expected = expected, found = found)
        }
        Cause::Digits { expected, found } => {
            phrase!("format-digits", expected = expected, found = found)
        }
        Cause::Bytes { expected, found } => {
            phrase!("format-bytes", expected = expected, found = found)
        }
        Cause::MineOffBoard => phrase!("format-off-board"),
        Cause::RepeatedMine => phrase!("format-repeated"),
        Cause::FirstClick => phrase!("format-first-click"),
        Cause::Seed => phrase!("format-seed"),
        Cause::Field(field) => phrase!("format-field", field = field),
        Cause::NoTotal => phrase!("format-no-total"),
        Cause::WrongTotal { stated, found } => {
            phrase!("format-wrong-total", stated = stated, found = found)
        }
        Cause::TooManyMines { mines, hidden } => {
            phrase!("format-too-many", mines = mines, hidden = hidden)
        }
        Cause::Number { number, hidden } => phrase!(
            "format-number",
            number = usize::from(number),
            hidden = hidden
        ),
        Cause::NoSafeCell => phrase!("mines-no-safe-cell"),
        Cause::ReplayDamaged => phrase!("recording-damaged"),
        Cause::ReplayVersion => phrase!("recording-version"),
        Cause::ReplayHeader { key, stated, found } => {
            phrase!(
                "recording-header",
                key = key,
                stated = stated,
                found = found
            )
        }
        Cause::ReplayEvent => phrase!("recording-event"),
        Cause::ReplayClicks { most } => phrase!("recording-clicks", most = most),
        Cause::ReplayEnd => phrase!("recording-no-end"),
        Cause::ReplayEmpty => phrase!("recording-empty"),
    }
}

pub fn unreadable_replay(error: FormatError) -> HttpError {
    let cause = cause(error.cause);
    HttpError::unreadable(match error.place {
        Place::File => phrase!("recording-unreadable", cause = cause),
        Place::Text { line, .. } => {
            phrase!("recording-unreadable-line", line = line, cause = cause)
        }
        Place::Byte(byte) => phrase!("recording-unreadable-byte", byte = byte, cause = cause),
    })
}

pub fn unreadable(error: FormatError) -> HttpError {
    let cause = cause(error.cause);
    HttpError::unreadable(match error.place {
        Place::File => phrase!("board-unreadable", cause = cause),
        Place::Text { line, column } => grid::at(line, column, cause),
        Place::Byte(byte) => phrase!("board-unreadable-byte", byte = byte, cause = cause),
    })
}

/// The `data-status`.
pub fn status_code(view: &View) -> &'static str {
    match view.outcome.as_ref().map(|outcome| outcome.end) {
        Some(End::Won) => "won",
        Some(End::Lost { .. }) => "lost",
        Some(End::Unfinished) if view.is_run => "stopped",
        Some(End::Unfinished) => "record",
        None if view.study => "record",
        None => view.secrecy.map_or("playing", |it| it.status.name()),
    }
}

/// A board in a few words: its level, or else its size.
pub fn board(level: Option<&str>, Size { rows, cols }: Size, mines: usize, t: &Language) -> String {
    match level {
        Some(level) => t.get(level).into(),
        None => t.say(&phrase!("mines-size", cols = cols, rows = rows, n = mines)),
    }
}
