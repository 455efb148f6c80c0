//! Proves mates by trying every defence. A side with no move has lost, in check or not.
//!
//! A shortest mate repeats no position, so the rules on repetition never come into it.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::{Move, Position, Role, Side, movegen::MAX_MOVES};

/// The longest mate that is looked for, in the attacker's moves.
pub const LONGEST_MATE: usize = 15;
/// How many positions one search may look at. A quarter go to lines in which every move checks.
pub const BUDGET: u64 = 16_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Mate {
    pub moves: usize,
    /// Against the longest defence.
    pub line: Vec<Move>,
}

/// What the defender does about a move.
#[derive(Clone, Debug, PartialEq)]
pub enum Defence {
    /// The rest of the line, which is empty if the move has mated.
    Mated(Vec<Move>),
    /// After this reply there is no mate in the moves left, or none that the budget reaches.
    Escape(Move),
}

/// The attacker's moves that are tried.
#[derive(Clone, Copy, PartialEq)]
enum Tries {
    /// Its last move may be any.
    Checks,
    All,
}

#[derive(Clone, Copy, Default)]
struct Known {
    /// In so many moves at most, beginning with that one.
    mate: Option<(u8, Move)>,
    /// For each kind of tries, there is no mate in so many moves.
    none_in: [u8; 2],
}

struct OutOfBudget;

pub struct MateSearch {
    /// By the key of a position with the attacker to move.
    known: FxHashMap<u64, Known>,
    /// The positions that each kind of tries may still look at.
    left: [u64; 2],
}

impl MateSearch {
    pub fn new(budget: u64) -> MateSearch {
        MateSearch {
            known: FxHashMap::default(),
            left: [budget / 4, budget - budget / 4],
        }
    }

    /// Whether the budget has sufficed so far, so that every length given is the shortest.
    pub fn is_exact(&self) -> bool {
        self.left[Tries::All as usize] > 0
    }

    /// A mate by the side to move, in at most that many moves.
    pub fn mate(&mut self, position: &Position, most: usize) -> Option<Mate> {
        let (moves, first) = self.shortest(position, most)?;
        let Defence::Mated(rest) = self.defence(&position.after(first), moves - 1) else {
            return None;
        };
        Some(Mate {
            moves,
            line: [vec![first], rest].concat(),
        })
    }

    /// The length of a mate in which every move but the last is a check. It is quick to find.
    pub fn by_checks(&mut self, position: &Position, most: usize) -> Option<usize> {
        Some(self.deepen(position, most, Tries::Checks)?.0)
    }

    /// The best defence of the side to move, when the attacker has that many moves left.
    pub fn defence(&mut self, position: &Position, left: usize) -> Defence {
        let mut replies = Vec::from_iter(ordered(position, Tries::All));
        // Of several escapes, one that mates or wins a piece is the plainest to see.
        replies.sort_by_key(|(mv, next)| {
            (!next.legal_moves().is_empty(), -worth_taken(position, *mv))
        });
        // Every reply is proved lost before any of the budget goes to finding shorter mates.
        let mut lost = Vec::new();
        for (reply, next) in replies {
            let by_checks = self.deepen(&next, left, Tries::Checks);
            match by_checks.or_else(|| self.deepen(&next, left, Tries::All)) {
                Some((moves, _)) => lost.push((moves, reply, next)),
                None => return Defence::Escape(reply),
            }
        }
        for (moves, _, next) in &mut lost {
            *moves = self.shortest(next, *moves).map_or(*moves, |it| it.0);
        }
        let longest = lost.into_iter().rev().max_by_key(|it| it.0);
        let Some((moves, reply, next)) = longest else {
            return Defence::Mated(Vec::new());
        };
        match self.mate(&next, moves) {
            Some(mate) => Defence::Mated([vec![reply], mate.line].concat()),
            None => Defence::Escape(reply),
        }
    }

    fn shortest(&mut self, position: &Position, most: usize) -> Option<(usize, Move)> {
        let by_checks = self.deepen(position, most, Tries::Checks);
        let shorter = by_checks.map_or(most, |(moves, _)| moves - 1);
        self.deepen(position, shorter, Tries::All).or(by_checks)
    }

    /// What was proved before the budget ran out is still found.
    fn deepen(&mut self, position: &Position, most: usize, tries: Tries) -> Option<(usize, Move)> {
        (1..=most.min(LONGEST_MATE)).find_map(|moves| {
            let first = self.attack(position, moves as u8, tries).ok()??;
            Some((moves, first))
        })
    }

    /// A move that mates in at most that many.
    fn attack(
        &mut self,
        position: &Position,
        most: u8,
        tries: Tries,
    ) -> Result<Option<Move>, OutOfBudget> {
        let known = self.known.get(&position.key()).copied().unwrap_or_default();
        if let Some((_, first)) = known.mate.filter(|&(moves, _)| moves <= most) {
            return Ok(Some(first));
        }
        let none_in = known.none_in[tries as usize].max(known.none_in[Tries::All as usize]);
        // Short mates are looked for first, since failing to find a long one costs far more.
        for moves in none_in + 1..=most {
            let first = self.try_each(position, moves, tries)?;
            let known = self.known.entry(position.key()).or_default();
            match first {
                Some(first) => known.mate = Some((moves, first)),
                None => known.none_in[if moves == 1 { Tries::All } else { tries } as usize] = moves,
            }
            if first.is_some() {
                return Ok(first);
            }
        }
        Ok(None)
    }

    fn try_each(
        &mut self,
        position: &Position,
        moves: u8,
        tries: Tries,
    ) -> Result<Option<Move>, OutOfBudget> {
        if is_drawn(position) {
            return Ok(None);
        }
        if moves == 1 {
            let legal = position.legal_moves();
            self.spend(tries, legal.len())?;
            return Ok(legal
                .into_iter()
                .find(|&mv| !position.after(mv).has_legal_move()));
        }
        for (mv, next) in ordered(position, tries) {
            if self.is_lost(&next, moves - 1, tries)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// Whether every reply of the defender is mated in at most that many moves.
    fn is_lost(
        &mut self,
        position: &Position,
        most: u8,
        tries: Tries,
    ) -> Result<bool, OutOfBudget> {
        if is_drawn(position) {
            return Ok(!position.has_legal_move());
        }
        let replies = ordered(position, Tries::All);
        self.spend(tries, 1 + replies.len() / 4)?;
        for (_, next) in replies {
            if self.attack(&next, most, tries)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn spend(&mut self, tries: Tries, positions: usize) -> Result<(), OutOfBudget> {
        let left = &mut self.left[tries as usize];
        *left = left.saturating_sub(positions as u64);
        (*left > 0).then_some(()).ok_or(OutOfBudget)
    }
}

fn is_drawn(position: &Position) -> bool {
    !Side::BOTH.iter().any(|&side| position.can_attack(side))
}

fn worth_taken(position: &Position, mv: Move) -> i32 {
    position
        .piece_at(mv.to)
        .map_or(0, |piece| match piece.role {
            Role::Rook => 3,
            Role::Horse | Role::Cannon => 2,
            _ => 1,
        })
}

/// The moves, each with the position after it. Checks come first, since they leave few answers to
/// try, and then captures.
fn ordered(position: &Position, tries: Tries) -> impl ExactSizeIterator<Item = (Move, Position)> {
    let mut ranked = ArrayVec::<(i32, Move), MAX_MOVES>::new();
    for mv in position.legal_moves() {
        let is_check = position.gives_check(mv);
        if is_check || tries == Tries::All {
            ranked.push((-4 * i32::from(is_check) - worth_taken(position, mv), mv));
        }
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, mv)| (mv, position.after(mv)))
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

    use super::*;

    /// The definition, with no table, order or budget.
    fn mates_in(position: &Position, moves: usize) -> bool {
        let is_lost = |next: Position| {
            next.legal_moves()
                .iter()
                .all(|&mv| mates_in(&next.after(mv), moves - 1))
        };
        moves > 0
            && position
                .legal_moves()
                .iter()
                .any(|&mv| is_lost(position.after(mv)))
    }

    #[test]
    fn lengths_and_defences_agree_with_the_definition() {
        let mut rng = StdRng::seed_from_u64(0);
        let mut lengths = [0; 3];
        for _ in 0..60 {
            let mut position = Position::from_fen("3ak4/9/9/9/2N3P2/9/9/9/9/R2K5 w").unwrap();
            for _ in 0..6 {
                position = position
                    .legal_moves()
                    .choose(&mut rng)
                    .map_or(position.clone(), |&mv| position.after(mv));
            }
            let found = MateSearch::new(BUDGET).mate(&position, 2);
            let shortest = (1..=2).find(|&moves| mates_in(&position, moves));
            assert_eq!(
                found.as_ref().map(|it| (it.moves, it.line.len())),
                shortest.map(|it| (it, 2 * it - 1)),
                "{position:?}"
            );
            lengths[shortest.unwrap_or(0)] += 1;
            for mv in position.legal_moves() {
                let next = position.after(mv);
                match MateSearch::new(BUDGET).defence(&next, 1) {
                    Defence::Escape(reply) => assert!(!mates_in(&next.after(reply), 1)),
                    Defence::Mated(_) => assert!(
                        next.legal_moves()
                            .iter()
                            .all(|&it| mates_in(&next.after(it), 1))
                    ),
                }
            }
        }
        assert!(lengths.iter().all(|&it| it > 0), "{lengths:?}");
    }

    #[test]
    fn stalemate_is_a_mate() {
        let position = Position::from_fen("3k5/9/2P6/9/9/9/9/9/9/4K4 w").unwrap();
        let mate = MateSearch::new(BUDGET).mate(&position, 3).unwrap();
        assert_eq!(mate.moves, 1);
        assert!(!position.after(mate.line[0]).in_check());
    }

    #[test]
    fn the_budget_ends_a_hopeless_search() {
        let mut search = MateSearch::new(50_000);
        assert_eq!(search.mate(&Position::start(), LONGEST_MATE), None);
        assert!(!search.is_exact());
    }
}
