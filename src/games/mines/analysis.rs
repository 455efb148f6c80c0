//! Going over a game that has ended: which moves were guesses, and what each took.

use super::layout::Layout;
use super::solver::{Budget, Risk, risk};
use super::state::{End, Field, Turn};
use super::view::Outcome;
use crate::games::Millis;

/// For all the moves of a game. An expert game takes a small part of it.
const BUDGET: usize = 2 * Budget::COUNT;

/// A copy of what the analysis needs, so that it can run on another thread.
pub struct Analysis {
    layout: Layout,
    start: Field,
    turns: Vec<Turn>,
    end: End,
    is_timed_from_start: bool,
    is_first_click_safe: bool,
}

#[derive(Debug, PartialEq)]
pub struct Move {
    /// The number of moves up to and with this one.
    pub ply: usize,
    pub cell: usize,
    pub kind: MoveKind,
    pub hit_a_mine: bool,
    /// Since the move before, while the timer ran.
    pub took: Millis,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MoveKind {
    /// A click on a cell that was certain to be safe.
    Safe,
    /// A chord whose cells all were.
    Chord,
    Flag,
    Guess(Risk),
    /// The solver's budget did not reach.
    Unknown,
}

impl Analysis {
    pub fn of(outcome: &Outcome) -> Analysis {
        Analysis {
            layout: outcome.layout.clone(),
            start: outcome.start.clone(),
            turns: outcome.turns.to_vec(),
            end: outcome.end,
            is_timed_from_start: outcome.is_timed_from_start,
            is_first_click_safe: outcome.is_first_click_safe,
        }
    }

    pub fn moves(&self) -> Vec<Move> {
        self.moves_within(Budget(BUDGET))
    }

    pub(super) fn moves_within(&self, mut budget: Budget) -> Vec<Move> {
        let (mut field, mut time_before) =
            (self.start.clone(), self.is_timed_from_start.then_some(0));
        let mut moves = Vec::new();
        for (turn, ply) in self.turns.iter().zip(1..) {
            let hit_a_mine = matches!(self.end, End::Lost { .. }) && ply == self.turns.len();
            let kind = if turn.opened.is_empty() && !hit_a_mine {
                MoveKind::Flag
            } else if time_before.is_none() && self.is_first_click_safe && !hit_a_mine {
                MoveKind::Safe
            } else {
                judge(&field, turn.click, &mut budget)
            };
            moves.push(Move {
                ply,
                cell: turn.click,
                kind,
                hit_a_mine,
                took: (turn.time.zip(time_before)).map_or(0, |(now, before)| now - before),
            });
            field.redo(turn, &self.layout);
            time_before = turn.time;
        }
        moves
    }
}

fn judge(field: &Field, click: usize, budget: &mut Budget) -> MoveKind {
    match risk(&field.position, click, &field.targets(click), budget) {
        Ok(Some(risk)) => MoveKind::Guess(risk),
        Ok(None) if field.is_open(click) => MoveKind::Chord,
        Ok(None) => MoveKind::Safe,
        Err(_) => MoveKind::Unknown,
    }
}

#[cfg(test)]
mod tests;
