//! The order in which to try moves: the sooner the best comes, the less there is to search.

use arrayvec::ArrayVec;

use super::{
    super::{Move, Point, Points, Position, movegen::MAX_MOVES},
    exchange,
};

/// A piece arriving on a point, as an index.
pub type Arrival = usize;
const ARRIVALS: usize = 14 * Point::COUNT;

pub fn arrival(position: &Position, mv: Move) -> Arrival {
    let piece = position
        .piece_at(mv.from)
        .map_or(0, |piece| 7 * piece.side.index() + piece.role.index());
    piece * Point::COUNT + mv.to.cell()
}

/// How well each quiet move has done so far, alone and after each of the two moves before it.
pub struct Merits {
    alone: Vec<i16>,
    following: Vec<i16>,
}

const MAX_MERIT: i32 = 8192;

impl Merits {
    pub fn new() -> Merits {
        Merits {
            alone: vec![0; 2 * Point::COUNT * Point::COUNT],
            following: vec![0; ARRIVALS * ARRIVALS],
        }
    }

    pub fn clear(&mut self) {
        self.alone.fill(0);
        self.following.fill(0);
    }

    #[inline]
    pub fn of(&self, position: &Position, earlier: [Arrival; 2], mv: Move) -> i32 {
        let (alone, [first, second]) = Merits::indices(position, earlier, mv);
        i32::from(self.alone[alone])
            + i32::from(self.following[first])
            + i32::from(self.following[second])
    }

    /// Adds `bonus`, less and less of it as a merit nears its limit.
    pub fn reward(&mut self, position: &Position, earlier: [Arrival; 2], mv: Move, bonus: i32) {
        let nudge = |merit: &mut i16| {
            *merit += (bonus - i32::from(*merit) * bonus.abs() / MAX_MERIT) as i16
        };
        let (alone, following) = Merits::indices(position, earlier, mv);
        nudge(&mut self.alone[alone]);
        for index in following {
            nudge(&mut self.following[index]);
        }
    }

    #[inline]
    fn indices(position: &Position, earlier: [Arrival; 2], mv: Move) -> (usize, [usize; 2]) {
        let alone =
            (position.turn().index() * Point::COUNT + mv.from.cell()) * Point::COUNT + mv.to.cell();
        let arrival = arrival(position, mv);
        (
            alone,
            [
                earlier[0] * ARRIVALS + arrival,
                earlier[1] * ARRIVALS + arrival,
            ],
        )
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Remembered,
    ListCaptures,
    Captures,
    Killer,
    ListQuiets,
    Quiets,
    LosingCaptures,
}

/// Hands out the legal moves, and lists each kind only when its turn comes.
pub struct Picker {
    stage: Stage,
    /// The best move that the table knows.
    remembered: Option<Move>,
    /// The quiet move that last refuted a move at this ply.
    killer: Option<Move>,
    earlier: [Arrival; 2],
    wants_quiets: bool,
    ranked: ArrayVec<(i16, Move), MAX_MOVES>,
    losing: ArrayVec<Move, MAX_MOVES>,
}

impl Picker {
    #[inline]
    pub fn new(remembered: Option<Move>, killer: Option<Move>, earlier: [Arrival; 2]) -> Picker {
        Picker {
            stage: Stage::Remembered,
            remembered,
            killer: killer.filter(|_| killer != remembered),
            earlier,
            wants_quiets: true,
            ranked: ArrayVec::new(),
            losing: ArrayVec::new(),
        }
    }

    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// Whether all that is left are captures that lose material.
    pub fn is_at_losing_captures(&self) -> bool {
        self.stage == Stage::LosingCaptures
    }

    pub fn next(&mut self, position: &Position, merits: &Merits) -> Option<Move> {
        loop {
            match self.stage {
                Stage::Remembered => {
                    self.stage = Stage::ListCaptures;
                    if self.remembered.is_some_and(|mv| position.judge(mv).is_ok()) {
                        return self.remembered;
                    }
                }
                Stage::ListCaptures => {
                    self.stage = Stage::Captures;
                    self.list(position, position.side(!position.turn()), |mv| {
                        8 * exchange::worth_at(position, mv.to)
                            - exchange::worth_at(position, mv.from) / 2
                    });
                }
                Stage::Captures => match self.take_best() {
                    None => self.stage = Stage::Killer,
                    Some(mv) if Some(mv) == self.remembered => {}
                    Some(mv) if exchange::gains(position, mv, -30) => return Some(mv),
                    Some(mv) => self.losing.insert(0, mv),
                },
                Stage::Killer | Stage::ListQuiets | Stage::Quiets if !self.wants_quiets => {
                    self.stage = Stage::LosingCaptures;
                }
                Stage::Killer => {
                    self.stage = Stage::ListQuiets;
                    let is_quiet = |mv: Move| position.piece_at(mv.to).is_none();
                    if self
                        .killer
                        .is_some_and(|mv| is_quiet(mv) && position.judge(mv).is_ok())
                    {
                        return self.killer;
                    }
                }
                Stage::ListQuiets => {
                    self.stage = Stage::Quiets;
                    let earlier = self.earlier;
                    self.list(position, !position.occupancy().points(), |mv| {
                        merits.of(position, earlier, mv)
                    });
                }
                Stage::Quiets => match self.take_best() {
                    None => self.stage = Stage::LosingCaptures,
                    mv if mv == self.remembered || mv == self.killer => {}
                    mv => return mv,
                },
                Stage::LosingCaptures => return self.losing.pop(),
            }
        }
    }

    #[inline(always)]
    fn list(&mut self, position: &Position, wanted: Points, rank: impl Fn(Move) -> i32) {
        position.each_legal(wanted, |from, targets| {
            for to in targets {
                let mv = Move { from, to };
                self.ranked.push((rank(mv) as i16, mv));
            }
        });
    }

    fn take_best(&mut self) -> Option<Move> {
        // Packing the index below the rank makes this a plain maximum, with no branch to mispredict.
        let packed = (0..)
            .zip(&self.ranked)
            .map(|(index, &(rank, _))| i32::from(rank) << 8 | index);
        let index = packed.max()? & 0xff;
        Some(self.ranked.swap_remove(index as usize).1)
    }
}
