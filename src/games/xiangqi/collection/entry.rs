//! One game in the list of a collection: what it is found by. These names are stored.

use serde::{Deserialize, Serialize};

use super::board::Board;
use crate::games::ListEntry;
use crate::games::xiangqi::records::{self, Listing, RecordError};
use crate::games::xiangqi::{Move, Point, Position, Score, Side};

const LONGEST_OPENING: usize = 100;
/// The letter of the first point. The other 89 follow it in ASCII.
const FIRST_POINT: u8 = b'#';

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    pub red: String,
    pub black: String,
    pub event: String,
    pub date: String,
    /// Its ECCO code and its name, as far as the file gives them.
    pub opening: String,
    pub result: Option<Score>,
    /// The text at fault, if the game cannot be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    /// A letter for each point and one for the side to move. Empty for the usual start.
    #[serde(skip_serializing_if = "String::is_empty")]
    start: String,
    /// The main line, with a letter for each point, so that a long list loads quickly.
    moves: String,
}

impl ListEntry for Entry {
    fn of(source: &[u8]) -> Entry {
        let game = records::games(source).and_then(|mut games| games.next().transpose());
        let game = match game {
            Ok(Some(game)) => game,
            failed => return Entry::default().broken(failed.err()),
        };
        let Listing {
            red,
            black,
            event,
            date,
            result,
        } = game.listing();
        let names = ["ECCO", "Opening", "Variation"].map(|tag| game.tag(tag));
        let opening = Vec::from_iter(names.into_iter().flatten()).join(" ");
        let entry = Entry {
            red,
            black,
            event,
            date,
            opening: opening.chars().take(LONGEST_OPENING).collect(),
            result,
            ..Entry::default()
        };
        match game.into_record() {
            Ok(record) => entry.with_line(record.tree.start(), record.tree.main_line()),
            Err(error) => entry.broken(Some(error)),
        }
    }
}

impl Entry {
    fn broken(mut self, error: Option<RecordError>) -> Entry {
        self.fault = Some(error.map(|error| error.text).unwrap_or_default());
        self
    }

    fn with_line(mut self, start: &Position, moves: impl Iterator<Item = Move>) -> Entry {
        let start = Board::of(start);
        if start != Board::usual() {
            let turn = [b'w', b'b'][start.turn.index()];
            self.start = (start.letters.into_iter().chain([turn]).map(char::from)).collect();
        }
        let points = moves.flat_map(|Move { from, to }| [from, to]);
        self.moves = (points.map(|point| char::from(FIRST_POINT + point.cell() as u8))).collect();
        self
    }

    pub fn plies(&self) -> usize {
        self.moves.len() / 2
    }

    pub(super) fn start(&self) -> Board {
        match self.start.as_bytes().split_first_chunk() {
            None => Board::usual(),
            Some((&letters, turn)) => Board {
                letters,
                turn: if turn == b"b" { Side::Black } else { Side::Red },
            },
        }
    }

    pub(super) fn moves(&self) -> impl Iterator<Item = Move> {
        let point = |letter: u8| Point::new(letter.wrapping_sub(FIRST_POINT).into());
        let (pairs, _) = self.moves.as_bytes().as_chunks();
        pairs.iter().map_while(move |&[from, to]| {
            let (from, to) = point(from).zip(point(to))?;
            Some(Move { from, to })
        })
    }
}
