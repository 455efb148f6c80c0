//! The game so far and the moves being tried after it, with the rulings that hang on them.

use super::{
    super::{History, Move, NO_CAPTURE_LIMIT, Point, Position, Verdict, repetition},
    network::Accumulator,
    ordering::{self, Arrival},
    score::{FORFEIT, MAX_PLY},
};

/// Stands in the list of moves where a side has passed.
const PASS: Move = Move {
    from: Point(0),
    to: Point(0),
};

#[derive(Clone, Copy)]
struct Step {
    key: u64,
    /// The plies that count toward the no-capture limit.
    quiet_plies: u32,
    /// How many plies back this position could have stood before.
    reversible: usize,
    arrival: Arrival,
}

pub struct Line {
    moves: Vec<Move>,
    /// One for the first position, and one after each move.
    steps: Vec<Step>,
    /// How many of the moves were really played.
    played: usize,
    /// One for the position now and one for each ply tried, or none if the network is not used.
    accumulators: Vec<Accumulator>,
}

impl Line {
    pub fn new(history: &History, uses_network: bool) -> Line {
        let end = history.moves().len();
        let since_capture = (history.position().quiet_plies() as usize).min(end);
        let start = end - since_capture;
        let mut steps = Vec::with_capacity(since_capture + MAX_PLY + 1);
        steps.extend((start..=end).map(|ply| Step {
            key: history.position_at(ply).key(),
            quiet_plies: history.quiet_plies().min(NO_CAPTURE_LIMIT - 1),
            reversible: ply - start,
            arrival: 0,
        }));
        Line {
            moves: history.moves()[start..].to_vec(),
            steps,
            played: since_capture,
            accumulators: Vec::from_iter(
                uses_network.then(|| Accumulator::new(history.position())),
            ),
        }
    }

    /// The plies tried beyond the game.
    #[inline]
    pub fn ply(&self) -> usize {
        self.moves.len() - self.played
    }

    pub fn quiet_plies(&self) -> u32 {
        self.present().quiet_plies
    }

    /// The last move and the one before it.
    #[inline]
    pub fn arrivals(&self) -> [Arrival; 2] {
        [
            self.present().arrival,
            self.steps[self.moves.len().saturating_sub(1)].arrival,
        ]
    }

    #[inline]
    pub fn accumulator(&self) -> Option<&Accumulator> {
        self.accumulators.last()
    }

    pub fn follows_pass(&self) -> bool {
        self.moves.last() == Some(&PASS)
    }

    /// Tries a legal move, and returns the position after it.
    #[inline]
    pub fn push(&mut self, position: &Position, mv: Move) -> Position {
        let mut next = position.clone();
        let (quiet_plies, reversible) = match next.play_unchecked(mv) {
            Some(_) => (0, 0),
            None => (
                self.present().quiet_plies + 1,
                self.present().reversible + 1,
            ),
        };
        let arrival = ordering::arrival(position, mv);
        self.steps.push(Step {
            key: next.key(),
            quiet_plies,
            reversible,
            arrival,
        });
        self.moves.push(mv);
        if let Some(accumulator) = self.accumulator() {
            self.accumulators.push(accumulator.after(position, mv));
        }
        next
    }

    /// Tries giving the opponent two moves in a row.
    pub fn pass(&mut self, position: &Position) -> Position {
        let next = position.with_turn(!position.turn());
        self.steps.push(Step {
            key: next.key(),
            quiet_plies: self.quiet_plies(),
            reversible: 0,
            arrival: 0,
        });
        self.moves.push(PASS);
        self.accumulators.extend(self.accumulator().copied());
        next
    }

    #[inline]
    pub fn pop(&mut self) {
        self.steps.pop();
        self.moves.pop();
        self.accumulators.pop();
    }

    /// The score, if a repetition or the no-capture limit ends the line at `position`.
    #[inline]
    pub fn ruling(&self, position: &Position) -> Option<i32> {
        if let Some(first) = self.repeated_since() {
            return Some(match repetition::judge(position, &self.moves[first..]) {
                Verdict::Draw => 0,
                Verdict::Loses(offence) if offence.offender == position.turn() => -FORFEIT,
                Verdict::Loses(_) => FORFEIT,
            });
        }
        // Mate on the last move beats the limit.
        (self.quiet_plies() >= NO_CAPTURE_LIMIT && !position.legal_moves().is_empty()).then_some(0)
    }

    /// Where the repetition began. The referee waits for the third occurrence, but a cycle that
    /// lies wholly within the search is judged at the second: it could only be played again.
    #[inline]
    fn repeated_since(&self) -> Option<usize> {
        let (now, present) = (self.moves.len(), self.present());
        let mut earlier = (2..=present.reversible / 2)
            .map(|moves| now - 2 * moves)
            .filter(|&ply| self.steps[ply].key == present.key);
        let second = earlier.next()?;
        earlier.next().or((second >= self.played).then_some(second))
    }

    #[inline]
    fn present(&self) -> &Step {
        &self.steps[self.moves.len()]
    }
}
