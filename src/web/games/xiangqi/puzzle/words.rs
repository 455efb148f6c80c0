//! A puzzle's names, statuses and refusals, as phrases.

use crate::games::xiangqi::mate::{BUDGET, LONGEST_MATE};
use crate::games::xiangqi::puzzle::{Puzzle, Refusal, Source, Status, Task};
use crate::games::xiangqi::{self, Move, Notation, Position, notation};
use crate::web::error::HttpError;
use crate::web::games::xiangqi::words;
use crate::web::language::{Language, Phrase};

pub fn refusal(refusal: Refusal) -> HttpError {
    match refusal {
        Refusal::Illegal(why) => words::refusal(xiangqi::Refusal::Illegal(why)),
        Refusal::Typed(text, why) => words::refusal(xiangqi::Refusal::Typed(text, why)),
        Refusal::Solved => HttpError::not_now(phrase!("already-solved")),
        Refusal::Failed => HttpError::not_now(phrase!("retry-first")),
        Refusal::NoSuchTask => HttpError::unreadable(phrase!("no-such-task")).in_field("task"),
    }
}

pub fn no_mate() -> Phrase {
    phrase!(
        "no-mate",
        most = LONGEST_MATE,
        millions = BUDGET as usize / 1_000_000
    )
}

pub fn title(puzzle: &Puzzle, t: &Language) -> String {
    match (&puzzle.setup.source, puzzle.lesson()) {
        (_, Some(lesson)) => t.get(lesson.id).into(),
        (Source::Homework { title, .. }, _) => homework_title(title, t).into(),
        _ => t.say(&goal(&puzzle.setup.tasks[0])),
    }
}

pub fn homework_title<'a>(title: &'a str, t: &'a Language) -> &'a str {
    if title.is_empty() {
        t.get("homework")
    } else {
        title
    }
}

pub fn goal(task: &Task) -> Phrase {
    task.mate_in.map_or(phrase!("follow-line"), |moves| {
        phrase!("mate-in", n = moves)
    })
}

/// The `data-status`.
pub fn status_code(puzzle: &Puzzle) -> &'static str {
    match puzzle.attempt().status {
        Status::Playing => "playing",
        Status::Missed | Status::Revealed => "failed",
        Status::Solved => "solved",
    }
}

pub fn status(puzzle: &Puzzle) -> Phrase {
    let side = words::side(puzzle.task().start.turn());
    match (puzzle.attempt().status, puzzle.moves_left()) {
        (Status::Playing, Some(left)) => phrase!("to-mate", side = side, n = left),
        (Status::Playing, None) => phrase!("your-move", side = side),
        (Status::Missed, _) => phrase!("task-missed"),
        (Status::Revealed, _) => phrase!("task-revealed"),
        (Status::Solved, _) if puzzle.attempts.len() > 1 && puzzle.next_task().is_none() => {
            phrase!("all-solved")
        }
        (Status::Solved, _) => phrase!("task-solved"),
    }
}

pub fn written(mut position: Position, moves: &[Move], notation: Notation) -> Vec<String> {
    let write = |&mv: &Move| {
        let text = notation::write(&position, mv, notation);
        position.play_unchecked(mv);
        text
    };
    moves.iter().map(write).collect()
}
