//! Who scored what against whom: by round in a Swiss, and by opponent in a round robin.

use crate::contests::Tournament;
use crate::contests::tournament::{Points, Standing, System, Turn};
use crate::games::xiangqi::Side;

pub struct CrossTable<'a> {
    pub is_by_round: bool,
    pub columns: usize,
    tournament: &'a Tournament,
    /// Each entrant's row, from 0.
    rows: Vec<usize>,
}

#[derive(Clone)]
pub enum Square<'a> {
    Empty,
    Bye(Points),
    Game {
        points: Option<Points>,
        side: Side,
        opponent_row: usize,
        watch_key: Option<&'a str>,
    },
}

impl<'a> CrossTable<'a> {
    pub fn new(tournament: &'a Tournament, standings: &[Standing]) -> Self {
        let mut rows = vec![0; tournament.entrants.len()];
        for (row, standing) in standings.iter().enumerate() {
            rows[standing.entrant] = row;
        }
        let is_by_round = tournament.setup.system != System::RoundRobin;
        let columns = if is_by_round {
            tournament.rounds.len()
        } else {
            standings.len()
        };
        CrossTable {
            is_by_round,
            columns,
            tournament,
            rows,
        }
    }

    pub fn squares(&self, standing: &Standing) -> Vec<Square<'a>> {
        let mut squares = vec![Square::Empty; self.columns];
        for (round, turn) in standing.turns.iter().enumerate() {
            match *turn {
                Turn::Bye(points) if self.is_by_round => squares[round] = Square::Bye(points),
                Turn::Game {
                    opponent,
                    side,
                    points,
                    board,
                } => {
                    let keys = self.tournament.rounds[round].boards[board].keys.as_ref();
                    let (opponent_row, watch_key) =
                        (self.rows[opponent], keys.map(|it| it.watch_key.as_str()));
                    let column = if self.is_by_round {
                        round
                    } else {
                        opponent_row
                    };
                    squares[column] = Square::Game {
                        points,
                        side,
                        opponent_row,
                        watch_key,
                    };
                }
                _ => {}
            }
        }
        squares
    }
}
