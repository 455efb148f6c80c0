//! The moves of a game, and the rulings that need more than the present position.

use std::collections::HashMap;

use super::{Move, Piece, Position, Ruling, Side, Verdict, repetition};

/// A game is drawn after this many plies without a capture.
pub const NO_CAPTURE_LIMIT: u32 = 120;

/// Further checks by one side, and the replies to them, do not count toward the limit.
const COUNTED_CHECKS: u32 = 10;

/// A starting position and the moves played from it.
#[derive(Clone, Debug)]
pub struct History {
    moves: Vec<Move>,
    /// One for the start, and one after each move.
    steps: Vec<Step>,
    /// The last ply at which each position stood, by its key.
    latest: HashMap<u64, usize>,
}

#[derive(Clone, Debug)]
struct Step {
    position: Position,
    /// The ply at which this position stood before.
    earlier: Option<usize>,
    count: QuietCount,
}

/// What has happened since the last capture.
#[derive(Clone, Copy, Debug, Default)]
struct QuietCount {
    plies: u32,
    checks: [u32; 2],
    in_uncounted_check: bool,
}

impl QuietCount {
    /// The count after a quiet move that led to `position`.
    fn next(mut self, position: &Position) -> QuietCount {
        let is_uncounted_reply = self.in_uncounted_check;
        let checks = &mut self.checks[(!position.turn()).index()];
        let is_check = position.in_check();
        *checks += u32::from(is_check);
        self.in_uncounted_check = is_check && *checks > COUNTED_CHECKS;
        if !is_uncounted_reply && !self.in_uncounted_check {
            self.plies = self.plies.saturating_add(1);
        }
        self
    }
}

impl History {
    pub fn new(start: Position) -> History {
        let count = QuietCount {
            plies: start.quiet_plies(),
            ..QuietCount::default()
        };
        History {
            moves: Vec::new(),
            latest: HashMap::from([(start.key(), 0)]),
            steps: vec![Step {
                position: start,
                earlier: None,
                count,
            }],
        }
    }

    /// Plays a move that is known to be legal, even past a ruling, as real records do.
    pub fn push(&mut self, mv: Move) {
        let step = self.step_after(mv);
        self.moves.push(mv);
        self.latest.insert(step.position.key(), self.moves.len());
        self.steps.push(step);
    }

    fn step_after(&self, mv: Move) -> Step {
        let mut position = self.position().clone();
        let count = match position.play_unchecked(mv) {
            Some(_) => QuietCount::default(),
            None => self.present().count.next(&position),
        };
        Step {
            earlier: self.latest.get(&position.key()).copied(),
            position,
            count,
        }
    }

    /// Takes the last move back, with all that it counted for.
    pub fn pop(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        let step = self.steps.pop()?;
        match step.earlier {
            Some(ply) => self.latest.insert(step.position.key(), ply),
            None => self.latest.remove(&step.position.key()),
        };
        Some(mv)
    }

    pub fn start(&self) -> &Position {
        self.position_at(0)
    }

    pub fn position(&self) -> &Position {
        &self.present().position
    }

    /// The position after `ply` moves, or the present one if there are fewer.
    pub fn position_at(&self, ply: usize) -> &Position {
        &self.steps[ply.min(self.moves.len())].position
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The piece that `moves()[ply]` took.
    pub fn captured(&self, ply: usize) -> Option<Piece> {
        self.position_at(ply).piece_at(self.moves.get(ply)?.to)
    }

    /// The plies that count toward [`NO_CAPTURE_LIMIT`].
    pub fn quiet_plies(&self) -> u32 {
        self.present().count.plies
    }

    /// How the rules end the game in the present position, if they do.
    pub fn ruling(&self) -> Option<Ruling> {
        self.rule(self.present(), &[])
    }

    /// How they would end it after this legal move.
    pub fn ruling_after(&self, mv: Move) -> Option<Ruling> {
        self.rule(&self.step_after(mv), &[mv])
    }

    /// Whether this legal move loses by perpetual check or chase, at once or after some reply.
    pub fn loses_by_repetition(&self, mv: Move) -> bool {
        let mover = self.position().turn();
        let is_loss = |ruling| matches!(ruling, Ruling::Perpetual(it) if it.offender == mover);
        if let Some(ruling) = self.ruling_after(mv) {
            return is_loss(ruling);
        }
        let mut next = self.clone();
        next.push(mv);
        let replies = next.position().legal_moves();
        (replies.into_iter()).any(|reply| next.ruling_after(reply).is_some_and(is_loss))
    }

    /// Rules on the step that the game's moves, and then the `further` ones, lead to.
    fn rule(&self, step: &Step, further: &[Move]) -> Option<Ruling> {
        let position = &step.position;
        if position.legal_moves().is_empty() {
            let winner = !position.turn();
            return Some(if position.in_check() {
                Ruling::Checkmate { winner }
            } else {
                Ruling::Stalemate { winner }
            });
        }
        if let Some(first) = step.earlier.and_then(|second| self.steps[second].earlier) {
            return Some(self.verdict_since(first, further).into());
        }
        if step.count.plies >= NO_CAPTURE_LIMIT {
            return Some(Ruling::NoCapture);
        }
        (!Side::BOTH.iter().any(|&side| position.can_attack(side))).then_some(Ruling::Material)
    }

    /// What going on repeating would bring.
    ///
    /// There is a warning while a position stands for the second time, and whenever the side to
    /// move could lose at once by bringing any position about for the third time.
    pub fn warning(&self) -> Option<Verdict> {
        let mut moves = self.position().legal_moves().into_iter();
        moves
            .find_map(|mv| self.loss_by(mv))
            .or_else(|| Some(self.verdict_since(self.present().earlier?, &[])))
    }

    fn loss_by(&self, mv: Move) -> Option<Verdict> {
        let second = *self.latest.get(&self.position().after(mv).key())?;
        let first = self.steps[second].earlier?;
        let verdict = self.verdict_since(first, &[mv]);
        matches!(&verdict, Verdict::Loses(offence) if offence.offender == self.position().turn())
            .then_some(verdict)
    }

    fn verdict_since(&self, ply: usize, further: &[Move]) -> Verdict {
        let cycle = [&self.moves[ply..], further].concat();
        repetition::judge(self.position_at(ply), &cycle)
    }

    fn present(&self) -> &Step {
        &self.steps[self.moves.len()]
    }
}

#[cfg(test)]
mod tests;
