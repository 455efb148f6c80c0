//! Plays a draft's moves through, settling what the text leaves open by what is legal.

use std::{collections::HashSet, iter, mem};

use super::{Cause, Cut, Place, Record, RecordError, draft::Draft};
use crate::games::xiangqi::{
    Move, MoveError, Position, Tree,
    notation::{Dialect, Written, likely_dialects},
};

/// How many readings of ambiguous moves are followed at once.
const MAX_READINGS: usize = 32;

pub fn record(mut draft: Draft) -> Result<Record, RecordError> {
    if let Some(fault) = draft.fault {
        return Err(fault);
    }
    let main = line(&draft, draft.next(Tree::START));
    let (mut tree, dialect) = main_line(&draft, &main)?;
    // What each node of the draft is in the tree. One that was cut off is nothing.
    let mut placed = vec![None; draft.plies.len() + 1];
    for (node, &read) in iter::once(&Tree::START).chain(&main).enumerate() {
        placed[read] = Some(node);
    }
    let mut cuts = Vec::new();
    for &first in &draft.variations {
        let Some(mut node) = placed[draft.parent(first)] else {
            continue;
        };
        let line = line(&draft, Some(first));
        let moves = follow(&tree.position(node), &draft, &line, dialect);
        let moves = moves.unwrap_or_else(|stop| stop.sure);
        for (&read, &mv) in line.iter().zip(&moves) {
            node = tree.push(node, mv);
            placed[read] = Some(node);
        }
        cuts.extend(line.get(moves.len()).map(|&read| Cut {
            after: node,
            text: draft.ply(read).text.clone(),
        }));
    }
    for (read, annotation) in draft.annotations {
        if let Some(node) = placed[read].filter(|_| !annotation.is_empty()) {
            *tree.annotate(node) = annotation;
        }
    }
    let mut seen = HashSet::new();
    draft.tags.reverse();
    draft.tags.retain(|(name, _)| seen.insert(name.clone()));
    draft.tags.reverse();
    Ok(Record {
        tags: draft.tags,
        tree,
        result: draft.result,
        cuts,
        dropped_variations: draft.dropped_variations,
    })
}

fn line(draft: &Draft, first: Option<usize>) -> Vec<usize> {
    iter::successors(first, |&node| draft.next(node)).collect()
}

/// Tries each start in each dialect. If all fail, the one that got furthest names the fault.
fn main_line(draft: &Draft, line: &[usize]) -> Result<(Tree, Dialect), RecordError> {
    let moves: Vec<(Written, &str)> = (line.iter().map(|&node| draft.ply(node)))
        .filter_map(|ply| Some((ply.written?, ply.text.as_str())))
        .collect();
    let dialects = likely_dialects(&moves, draft.is_vietnamese);
    let usual = draft.starts.is_empty().then(Position::start);
    let mut furthest: Option<(&Position, Stop)> = None;
    for start in draft.starts.iter().chain(&usual) {
        for &dialect in &dialects {
            match follow(start, draft, line, dialect) {
                Ok(moves) => return Ok((Tree::from_line(start.clone(), &moves), dialect)),
                Err(stop) if furthest.as_ref().is_none_or(|it| stop.outdoes(&it.1)) => {
                    furthest = Some((start, stop))
                }
                Err(_) => {}
            }
        }
    }
    let (start, stop) = furthest.ok_or(RecordError::of_file(Cause::NoGame))?;
    let ply = draft.ply(line[stop.ply]);
    let number = draft.skipped_moves + (stop.ply + start.turn().index()) / 2 + 1;
    let place = match ply.line {
        Some(line) => Place::MoveOnLine { number, line },
        None => Place::Move(number),
    };
    Err(RecordError::new(place, &ply.text, Cause::Move(stop.error)))
}

/// Where a way of reading a line came to an end.
struct Stop {
    ply: usize,
    error: MoveError,
    /// How many plies were legal, which is more than `ply` for an ambiguity.
    reached: usize,
    /// The moves on which all readings agree.
    sure: Vec<Move>,
}

impl Stop {
    fn outdoes(&self, other: &Stop) -> bool {
        // One move may well be legal by chance in the wrong dialect.
        self.reached > other.reached + 1
    }
}

/// Every legal way to read a line so far. Those that reach the same position become one.
struct Readings {
    /// Each reading's position, and its last move in `moves`.
    ends: Vec<(Position, Option<usize>)>,
    /// Each with the move before it, so that readings share their beginnings.
    moves: Vec<(Move, Option<usize>)>,
}

fn follow(
    start: &Position,
    draft: &Draft,
    line: &[usize],
    dialect: Dialect,
) -> Result<Vec<Move>, Stop> {
    let mut readings = Readings {
        ends: vec![(start.clone(), None)],
        moves: Vec::with_capacity(line.len()),
    };
    let mut spare = Vec::new();
    for (ply, &node) in line.iter().enumerate() {
        let written = draft.ply(node).written.ok_or(MoveError::Unreadable);
        if let Err(error) = written.and_then(|it| readings.advance(it, dialect, &mut spare)) {
            return Err(Stop {
                ply,
                error,
                reached: ply,
                sure: readings.only().unwrap_or_else(|parting| parting.sure),
            });
        }
        if readings.ends.len() > MAX_READINGS {
            break;
        }
    }
    readings.only()
}

impl Readings {
    /// `next` is only lent, to save an allocation for every move.
    fn advance(
        &mut self,
        written: Written,
        dialect: Dialect,
        next: &mut Vec<(Position, Option<usize>)>,
    ) -> Result<(), MoveError> {
        let mut first_error = None;
        next.clear();
        for (position, last) in &self.ends {
            let options = written.legal_moves(position, dialect);
            let options = options.unwrap_or_else(|error| {
                first_error.get_or_insert(error);
                Vec::new()
            });
            for mv in options {
                let position = position.after(mv);
                if next.iter().all(|other| other.0.key() != position.key()) {
                    next.push((position, Some(self.moves.len())));
                    self.moves.push((mv, *last));
                }
            }
        }
        if let Some(error) = first_error.filter(|_| next.is_empty()) {
            return Err(error);
        }
        mem::swap(&mut self.ends, next);
        Ok(())
    }

    /// The only reading, or else the first move on which two of them disagree.
    fn only(&self) -> Result<Vec<Move>, Stop> {
        let mut lines = self.ends.iter().map(|&(_, last)| {
            let trail = iter::successors(last, |&at| self.moves[at].1);
            let mut moves: Vec<Move> = trail.map(|at| self.moves[at].0).collect();
            moves.reverse();
            moves
        });
        let one = lines.next().unwrap_or_default();
        let partings = lines.filter_map(|another| {
            let ply = one.iter().zip(&another).position(|(a, b)| a != b)?;
            Some((ply, another[ply]))
        });
        match partings.min_by_key(|&(ply, _)| ply) {
            Some((ply, other)) => Err(Stop {
                ply,
                error: MoveError::Ambiguous(vec![one[ply], other]),
                reached: one.len(),
                sure: one[..ply].to_vec(),
            }),
            None => Ok(one),
        }
    }
}
