//! Games of the engine against itself, and their form as text.

use std::{fmt, str::FromStr};

use qipan::games::xiangqi::{
    History, Move, Point, Position, Role, Side,
    engine::{Choice, Engine, Level, Limits, Manner, ROOK},
};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::Failure;

/// A game is given up after this many plies in a row with a lead of this size.
const HOPELESS: (usize, i32) = (6, ROOK * 5 / 4);
/// A game is called drawn after this many plies without a capture.
const STALLED: u32 = 50;

/// Scores and the result are Red's: 1 for a win, 0.5 for a draw.
pub struct Game {
    pub start: Position,
    pub result: f32,
    pub moves: Vec<(Move, i32)>,
}

impl Game {
    pub fn play(engine: &mut Engine, nodes: u64, seed: u64) -> Game {
        let start = opening(engine, &mut StdRng::seed_from_u64(seed));
        let mut history = History::new(start.clone());
        let mut moves: Vec<(Move, i32)> = Vec::new();
        let winner = loop {
            if let Some(ruling) = history.ruling() {
                break ruling.winner();
            }
            let leads = |sign: i32| {
                moves
                    .iter()
                    .rev()
                    .take_while(|(_, score)| sign * score > HOPELESS.1)
                    .count()
            };
            if let Some(side) = Side::BOTH
                .into_iter()
                .find(|&side| leads(sign(side)) >= HOPELESS.0)
            {
                break Some(side);
            }
            if history.quiet_plies() >= STALLED {
                break None;
            }
            let choice = engine.analyse(
                &history,
                &Manner::exact(&history, Limits::nodes(nodes)),
                &|_| false,
                &mut |_| {},
            );
            let choice = Choice::from(choice.expect("a game with no ruling has a move"));
            moves.push((choice.best, sign(history.position().turn()) * choice.score));
            history.push(choice.best);
        };
        let result = winner.map_or(0.5, |side| f32::from(side == Side::Red));
        Game {
            start,
            result,
            moves,
        }
    }
}

pub fn sign(side: Side) -> i32 {
    if side == Side::Red { 1 } else { -1 }
}

/// A few moves by a weak level. Half the time some pieces are left out first, since games from
/// the full array seldom show what an uneven exchange or an ending is worth.
fn opening(engine: &mut Engine, rng: &mut StdRng) -> Position {
    let (full, weak) = (
        Position::start(),
        Level::new(3).expect("there are eight levels"),
    );
    loop {
        let left_out = if rng.random() {
            0.0
        } else {
            rng.random_range(0.05..0.6)
        };
        let pieces = Point::all()
            .filter_map(|point| Some((point, full.piece_at(point)?)))
            .filter(|(_, piece)| piece.role == Role::King || !rng.random_bool(left_out));
        let Ok(start) = Position::from_pieces(pieces, Side::Red) else {
            continue;
        };
        let mut history = History::new(start);
        for _ in 0..rng.random_range(6..14) {
            if let Some(choice) = engine.choose(&history, weak, &|_| false, rng) {
                history.push(choice.best);
            }
        }
        if engine
            .assess(&history, 1000, &|_| false)
            .is_some_and(|choice| choice.score.abs() < ROOK / 2)
        {
            return history.position().clone();
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.start.fen(), self.result)?;
        self.moves
            .iter()
            .try_for_each(|(mv, score)| write!(f, ",{mv} {score}"))
    }
}

impl FromStr for Game {
    type Err = Failure;

    fn from_str(line: &str) -> Result<Game, Self::Err> {
        let mut fields = line.split(',');
        let start = Position::from_fen(fields.next().ok_or("no position")?)?;
        let result = fields.next().ok_or("no result")?.parse()?;
        let mut moves = Vec::new();
        for field in fields {
            let (mv, score) = field.split_once(' ').ok_or("no score")?;
            moves.push((mv.parse()?, score.parse()?));
        }
        Ok(Game {
            start,
            result,
            moves,
        })
    }
}
