//! Plays a draft's moves through, settling what the text leaves open by what is legal.

use std::{collections::HashSet, iter};

use super::{
    Cause, Place, Record, RecordError,
    draft::{Draft, Ply},
};
use crate::games::xiangqi::{
    Move, MoveError, Position,
    notation::{Dialect, Written, likely_dialects},
};

/// How many readings of ambiguous moves are followed at once.
const MAX_READINGS: usize = 32;

pub fn record(mut draft: Draft) -> Result<Record, RecordError> {
    if let Some(fault) = draft.fault {
        return Err(fault);
    }
    let (start, moves) = main_line(&draft)?;
    let mut seen = HashSet::new();
    draft.tags.reverse();
    draft.tags.retain(|(name, _)| seen.insert(name.clone()));
    draft.tags.reverse();
    Ok(Record {
        tags: draft.tags,
        start,
        moves,
        comments: draft.comments,
        result: draft.result,
        variations: draft.variations,
    })
}

/// Tries each start in each dialect. If all fail, the one that got furthest names the fault.
fn main_line(draft: &Draft) -> Result<(Position, Vec<Move>), RecordError> {
    let moves: Vec<(Written, &str)> = (draft.plies.iter())
        .filter_map(|ply| Some((ply.written?, ply.text.as_str())))
        .collect();
    let dialects = likely_dialects(&moves);
    let usual = Position::start();
    let likeliest = draft.starts.first().unwrap_or(&usual);
    let mut furthest = (likeliest, None);
    for start in iter::once(likeliest).chain(draft.starts.iter().skip(1)) {
        for dialect in dialects {
            match follow(start, &draft.plies, dialect) {
                Ok(moves) => return Ok((start.clone(), moves)),
                Err(stop) if stop.outdoes(furthest.1.as_ref()) => furthest = (start, Some(stop)),
                Err(_) => {}
            }
        }
    }
    let (start, stop) = furthest;
    Err(stop.map_or(RecordError::of_file(Cause::NoGame), |stop| {
        stop.report(draft, start)
    }))
}

/// Where a way of reading the game came to an end.
struct Stop {
    ply: usize,
    error: MoveError,
    /// How many plies were legal, which is more than `ply` for an ambiguity.
    reached: usize,
}

impl Stop {
    fn outdoes(&self, other: Option<&Stop>) -> bool {
        // One move may well be legal by chance in the wrong dialect.
        other.is_none_or(|other| self.reached > other.reached + 1)
    }

    fn report(self, draft: &Draft, start: &Position) -> RecordError {
        let ply = &draft.plies[self.ply];
        let number = draft.skipped_moves + (self.ply + start.turn().index()) / 2 + 1;
        let place = match ply.line {
            Some(line) => Place::MoveOnLine { number, line },
            None => Place::Move(number),
        };
        RecordError::new(place, &ply.text, Cause::Move(self.error))
    }
}

/// One legal way to read the moves so far.
struct Reading {
    position: Position,
    moves: Vec<Move>,
}

/// Follows every reading side by side. Those that reach the same position become one.
fn follow(start: &Position, plies: &[Ply], dialect: Dialect) -> Result<Vec<Move>, Stop> {
    let mut readings = vec![Reading {
        position: start.clone(),
        moves: Vec::new(),
    }];
    for (index, ply) in plies.iter().enumerate() {
        let written = ply.written.ok_or(MoveError::Unreadable);
        readings = written
            .and_then(|written| advance(readings, written, dialect))
            .map_err(|error| Stop {
                ply: index,
                error,
                reached: index,
            })?;
        if readings.len() > MAX_READINGS {
            break;
        }
    }
    match &readings[..] {
        [one, another, ..] => Err(parting(&one.moves, &another.moves)),
        _ => Ok(readings.pop().map(|only| only.moves).unwrap_or_default()),
    }
}

fn advance(
    readings: Vec<Reading>,
    written: Written,
    dialect: Dialect,
) -> Result<Vec<Reading>, MoveError> {
    let mut next: Vec<Reading> = Vec::new();
    let mut first_error = None;
    for reading in readings {
        let options = written.legal_moves(&reading.position, dialect);
        let options = options.unwrap_or_else(|error| {
            first_error.get_or_insert(error);
            Vec::new()
        });
        let copies = iter::repeat_n(reading.moves, options.len());
        for (mv, mut moves) in options.into_iter().zip(copies) {
            let position = reading.position.after(mv);
            if next
                .iter()
                .all(|other| other.position.key() != position.key())
            {
                moves.push(mv);
                next.push(Reading { position, moves });
            }
        }
    }
    match first_error {
        Some(error) if next.is_empty() => Err(error),
        _ => Ok(next),
    }
}

/// The first move on which two different readings disagree.
fn parting(one: &[Move], another: &[Move]) -> Stop {
    let ply = one.iter().zip(another).take_while(|(a, b)| a == b).count();
    Stop {
        ply,
        error: MoveError::Ambiguous(vec![one[ply], another[ply]]),
        reached: one.len(),
    }
}
