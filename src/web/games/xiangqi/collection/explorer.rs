//! The position that a collection is searched for, the moves that led to it, and those that follow.

use serde::Deserialize;

use crate::games::xiangqi::collection::Tally;
use crate::games::xiangqi::{Move, Notation, Point, Position, notation};
use crate::web::error::HttpError;
use crate::web::form::{Cell, Fields, Line, excerpt};
use crate::web::games::xiangqi::words;
use crate::web::language::Phrase;

/// A longer line starts afresh from its position, so that an address stays short.
const LONGEST_LINE: usize = 100;

#[derive(Deserialize)]
struct ExplorerQuery {
    fen: Option<String>,
    moves: Option<Line<{ 5 * LONGEST_LINE }>>,
    /// The click on the board before this one, and this one.
    selected: Option<Cell>,
    cell: Option<Cell>,
}

#[derive(Clone)]
pub struct Explorer {
    start: Position,
    pub moves: Vec<Move>,
    pub position: Position,
    pub selected: Option<Point>,
    pub was_moved_on_the_board: bool,
    pub next_moves: Vec<(Move, Tally)>,
}

pub struct NextMove {
    pub played: Move,
    pub written: String,
    pub tally: Tally,
    pub query: Fields,
}

impl Explorer {
    pub fn asked_for(query: &Fields) -> Result<Option<Explorer>, HttpError> {
        let asked: ExplorerQuery = query.parse()?;
        let start = match (asked.fen, &asked.moves) {
            (None, None) => return Ok(None),
            (None, Some(_)) => Position::start(),
            (Some(fen), _) => Position::from_fen_or_diagram(&fen).map_err(words::unusable_fen)?,
        };
        let mut explorer = Explorer {
            position: start.clone(),
            start,
            moves: Vec::new(),
            selected: None,
            was_moved_on_the_board: false,
            next_moves: Vec::new(),
        };
        for text in asked.moves.iter().flat_map(|it| it.0.split_whitespace()) {
            let played = notation::read(&explorer.position, text).map_err(|error| {
                let cause = words::move_error(error);
                let phrase = phrase!("typed-move", text = excerpt(text), cause = cause);
                HttpError::unreadable(phrase).in_field("moves")
            })?;
            explorer.play(played);
        }
        let [selected, cell] = [asked.selected, asked.cell].map(|it| Point::new(it?.0));
        if let Some(point) = cell {
            explorer.click(selected, point);
        }
        Ok(Some(explorer))
    }

    fn play(&mut self, played: Move) {
        if self.moves.len() == LONGEST_LINE {
            (self.start, self.moves) = (self.position.clone(), Vec::new());
        }
        self.position.play_unchecked(played);
        self.moves.push(played);
    }

    fn click(&mut self, selected: Option<Point>, point: Point) {
        let played = selected.map(|from| Move { from, to: point });
        let turn = self.position.turn();
        if let Some(played) = played.filter(|&it| self.position.judge(it).is_ok()) {
            self.play(played);
            self.was_moved_on_the_board = true;
        } else if selected != Some(point) && self.position.side(turn).contains(point) {
            self.selected = Some(point);
        }
    }

    /// The fields that lead here.
    pub fn query(&self) -> Fields {
        query(&self.start, &self.moves)
    }

    /// The fields that lead one move back, and back to the start.
    pub fn ways_back(&self) -> Option<[Fields; 2]> {
        let (_, before) = self.moves.split_last()?;
        Some([before, &[]].map(|moves| query(&self.start, moves)))
    }

    /// The moves from the start, as they are written.
    pub fn line(&self, style: Notation) -> String {
        let mut position = self.start.clone();
        let write = |&played| {
            let written = notation::write(&position, played, style);
            position.play_unchecked(played);
            written
        };
        Vec::from_iter(self.moves.iter().map(write)).join(" ")
    }

    pub fn next(&self, style: Notation) -> Vec<NextMove> {
        let next = |&(played, tally)| {
            let mut after = self.clone();
            after.play(played);
            NextMove {
                played,
                written: notation::write(&self.position, played, style),
                tally,
                query: after.query(),
            }
        };
        self.next_moves.iter().map(next).collect()
    }
}

fn query(start: &Position, moves: &[Move]) -> Fields {
    let moves = Vec::from_iter(moves.iter().map(Move::to_string)).join(" ");
    Fields::from_iter([("fen", start.fen()), ("moves", moves)])
}

impl NextMove {
    /// Red's wins, the draws and Black's wins: the name, start and width of each one's bar.
    pub fn bars(&self) -> [(&'static str, usize, usize); 3] {
        let Tally {
            red_wins,
            draws,
            black_wins,
            ..
        } = self.tally;
        [
            ("red-wins", 0, red_wins),
            ("draws", red_wins, draws),
            ("black-wins", red_wins + draws, black_wins),
        ]
    }

    pub fn results(&self) -> Phrase {
        let Tally {
            games,
            red_wins,
            draws,
            black_wins,
        } = self.tally;
        phrase!(
            "move-results",
            n = games,
            red = red_wins,
            draws = draws,
            black = black_wins
        )
    }
}
