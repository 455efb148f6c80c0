//! Setting up a position, from FEN or from a list of pieces.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Piece, Point, Position, Role, Side, reach};

/// Why a FEN cannot be read, or why the position could never arise.
///
/// It displays as a code for logs; a page words it for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub enum FenError {
    /// The board has this many ranks rather than ten.
    RankCount(usize),
    /// This rank (0-9, from Red's side) does not have nine points.
    RankWidth(u8),
    UnknownPiece(char),
    /// The side to move is none of `w`, `r` and `b`.
    UnknownTurn,
    /// What follows the side to move is not the two counters.
    BadCounter,
    MissingKing(Side),
    /// More of this piece than a side starts with.
    TooMany(Piece),
    /// The piece can never get to this point.
    Unreachable(Piece, Point),
    /// Two pieces were put on this point.
    SharedPoint(Point),
    GeneralsFace,
    /// This side is in check, though it is not to move.
    WaitingSideInCheck(Side),
}

impl Position {
    pub fn start() -> Position {
        Position::from_fen("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR")
            .expect("the starting position is valid")
    }

    /// Reads a FEN. Everything after the board is optional.
    pub fn from_fen(fen: &str) -> Result<Position, FenError> {
        Position::from_fen_or_diagram(fen)?.playable()
    }

    /// Reads a FEN in which a general may be missing.
    pub fn from_fen_or_diagram(fen: &str) -> Result<Position, FenError> {
        Position::from_fen_unchecked(fen)?.position_or_diagram()
    }

    /// Reads a FEN with any pieces on any points. See [`Position::unchecked`].
    pub fn from_fen_unchecked(fen: &str) -> Result<Position, FenError> {
        let mut fields = fen
            .split_whitespace()
            .filter(|&field| !matches!(field, "-" | "[]"));
        let board = fields.next().ok_or(FenError::RankCount(0))?;
        let pieces = read_board(board.strip_suffix("[]").unwrap_or(board))?;
        let turn = match fields.next() {
            None | Some("w" | "r" | "W" | "R") => Side::Red,
            Some("b" | "B") => Side::Black,
            Some(_) => return Err(FenError::UnknownTurn),
        };
        let mut position = Position::unchecked(pieces, turn)?;
        let mut counter = || {
            fields
                .next()
                .map_or(Ok(0), str::parse)
                .or(Err(FenError::BadCounter))
        };
        position.quiet_plies = counter()?;
        position.move_number = counter()?.max(1);
        Ok(position)
    }

    pub fn from_pieces(
        pieces: impl IntoIterator<Item = (Point, Piece)>,
        turn: Side,
    ) -> Result<Position, FenError> {
        Position::from_pieces_or_diagram(pieces, turn)?.playable()
    }

    pub fn from_pieces_or_diagram(
        pieces: impl IntoIterator<Item = (Point, Piece)>,
        turn: Side,
    ) -> Result<Position, FenError> {
        Position::unchecked(pieces, turn)?.position_or_diagram()
    }

    /// Any pieces on any points, as in an editor. It may be drawn, written and asked for its
    /// [problems](Position::problems), but not moved in.
    pub fn unchecked(
        pieces: impl IntoIterator<Item = (Point, Piece)>,
        turn: Side,
    ) -> Result<Position, FenError> {
        let mut position = Position::empty(turn);
        for (point, piece) in pieces {
            if position.piece_at(point).is_some() {
                return Err(FenError::SharedPoint(point));
            }
            position.put(point, piece);
        }
        Ok(position)
    }

    /// An [unchecked](Position::unchecked) position with other pieces, whose counters start afresh.
    pub fn rearranged(&self, piece_at: impl Fn(Point) -> Option<Piece>) -> Position {
        let mut position = Position::empty(self.turn());
        for (point, piece) in Point::all().filter_map(|point| Some((point, piece_at(point)?))) {
            position.put(point, piece);
        }
        position
    }

    /// The same with the counters at their start.
    pub fn afresh(&self) -> Position {
        self.rearranged(|point| self.piece_at(point))
    }

    /// Every reason why the position could never arise.
    pub fn problems(&self) -> Vec<FenError> {
        let count = |piece: &Piece| self.pieces(piece.side, piece.role).len();
        let too_many = Piece::all().filter(|piece| count(piece) > piece.role.per_side());
        let missing = Piece::all().filter(|piece| piece.role == Role::King && count(piece) == 0);
        let astray = |point| {
            let piece = self.piece_at(point)?;
            (!can_stand(piece, point)).then_some(FenError::Unreachable(piece, point))
        };
        (too_many.map(FenError::TooMany))
            .chain(missing.map(|general| FenError::MissingKing(general.side)))
            .chain(Point::all().filter_map(astray))
            .chain(self.exposed_general())
            .collect()
    }

    fn exposed_general(&self) -> Option<FenError> {
        if Side::BOTH.map(|side| self.pieces(side, Role::King).len()) != [1, 1] {
            return None;
        }
        let [red, black] = Side::BOTH.map(|side| self.king(side));
        let shielded = reach::between(red, black).intersects(self.occupancy().points());
        if red.file() == black.file() && !shielded {
            return Some(FenError::GeneralsFace);
        }
        let waiting = !self.turn();
        (self.with_turn(waiting).in_check()).then_some(FenError::WaitingSideInCheck(waiting))
    }

    /// A diagram's pieces may stand anywhere.
    fn position_or_diagram(self) -> Result<Position, FenError> {
        let counts = |it: &FenError| !self.is_diagram() || matches!(it, FenError::TooMany(_));
        let problem = self.problems().into_iter().find(counts);
        problem.map_or(Ok(self), Err)
    }

    /// Refuses a diagram.
    pub fn playable(self) -> Result<Position, FenError> {
        let lacks_general = |&side: &Side| self.pieces(side, Role::King).is_empty();
        match Side::BOTH.into_iter().find(lacks_general) {
            Some(side) => Err(FenError::MissingKing(side)),
            None => Ok(self),
        }
    }

    /// All six fields, with `N`, `B` and `w`.
    pub fn fen(&self) -> String {
        let ranks: Vec<String> = (0..10).rev().map(|rank| self.write_rank(rank)).collect();
        let turn = ['w', 'b'][self.turn().index()];
        format!(
            "{} {turn} - - {} {}",
            ranks.join("/"),
            self.quiet_plies,
            self.move_number
        )
    }

    fn write_rank(&self, rank: u8) -> String {
        let mut text = Vec::new();
        for point in (0..9).filter_map(|file| Point::at(file, rank)) {
            match (self.piece_at(point), text.last_mut()) {
                (Some(piece), _) => text.push(piece.letter() as u8),
                (None, Some(gap @ b'1'..=b'8')) => *gap += 1,
                (None, _) => text.push(b'1'),
            }
        }
        text.into_iter().map(char::from).collect()
    }
}

fn read_board(board: &str) -> Result<Vec<(Point, Piece)>, FenError> {
    let ranks = board.split('/').count();
    if ranks != 10 {
        return Err(FenError::RankCount(ranks));
    }
    let mut pieces = Vec::new();
    for (rank, text) in (0..10).rev().zip(board.split('/')) {
        let mut file = 0u8;
        for letter in text.chars() {
            if let Some(gap @ 1..) = letter.to_digit(10) {
                file = file.saturating_add(gap as u8);
            } else {
                let piece = Piece::from_letter(letter).ok_or(FenError::UnknownPiece(letter))?;
                pieces.push((
                    Point::at(file, rank).ok_or(FenError::RankWidth(rank))?,
                    piece,
                ));
                file += 1;
            }
        }
        if file != 9 {
            return Err(FenError::RankWidth(rank));
        }
    }
    Ok(pieces)
}

fn can_stand(piece: Piece, point: Point) -> bool {
    let own = point.seen_by(piece.side);
    let place = (own.file(), own.rank());
    match piece.role {
        Role::King => point.is_in_palace(piece.side),
        Role::Advisor => matches!(place, (3 | 5, 0 | 2) | (4, 1)),
        Role::Elephant => matches!(place, (2 | 6, 0 | 4) | (0 | 4 | 8, 2)),
        Role::Pawn => matches!(place, (0 | 2 | 4 | 6 | 8, 3 | 4) | (_, 5..)),
        Role::Horse | Role::Rook | Role::Cannon => true,
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.fen())
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&self.fen())
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Position, D::Error> {
        Position::from_fen_or_diagram(&String::deserialize(from)?).map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOARD: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";

    #[test]
    fn every_dialect_is_read_and_one_is_written() {
        let other_letters = "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR";
        for board in [BOARD, other_letters] {
            for rest in [
                "",
                " w",
                " r",
                "[] w - - 0 1",
                " [] w",
                " w - -",
                " r - - 0 0\n",
            ] {
                let position = Position::from_fen(&format!("{board}{rest}")).unwrap();
                assert_eq!(position.fen(), format!("{BOARD} w - - 0 1"));
            }
        }
    }

    #[test]
    fn the_counters_are_kept_and_never_overflow() {
        let mut position = Position::from_fen(&format!("{BOARD} b - - 7 4294967295")).unwrap();
        position.play_unchecked("a6a5".parse().unwrap());
        assert_eq!(
            (position.quiet_plies(), position.move_number()),
            (8, u32::MAX)
        );
        position.play_unchecked("b2b9".parse().unwrap());
        assert_eq!(position.quiet_plies(), 0);
    }

    #[test]
    fn each_rejection_names_its_cause() {
        let piece = |letter| Piece::from_letter(letter).unwrap();
        let astray = |letter, at: &str| FenError::Unreachable(piece(letter), at.parse().unwrap());
        let cases = [
            ("", FenError::RankCount(0)),
            ("3k5/9/4K4", FenError::RankCount(3)),
            ("3k5/9/9/9/9/9/9/8/9/4K4", FenError::RankWidth(2)),
            ("3k5/9/9/9/9/9/9/9R/9/4K4", FenError::RankWidth(2)),
            ("3k5/9/9/9/9/9/9/8Q/9/4K4", FenError::UnknownPiece('Q')),
            ("3k5/9/9/9/9/9/9/9/9/4K4 x", FenError::UnknownTurn),
            ("3k5/9/9/9/9/9/9/9/9/4K4 w - - -1 1", FenError::BadCounter),
            ("9/9/9/9/9/9/9/9/9/4K4", FenError::MissingKing(Side::Black)),
            ("3k5/9/9/9/9/9/9/9/4K4/4K4", FenError::TooMany(piece('K'))),
            ("3k5/9/9/9/9/9/9/6RRR/9/4K4", FenError::TooMany(piece('R'))),
            ("2k6/9/9/9/9/9/9/9/9/4K4", astray('k', "c9")),
            ("3ka4/9/9/9/9/9/9/9/9/4K4", astray('a', "e9")),
            ("3k5/9/9/9/9/9/9/9/9/B3K4", astray('B', "a0")),
            ("3k5/9/9/9/9/1P7/9/9/9/4K4", astray('P', "b4")),
            ("4k4/9/9/9/9/9/9/9/9/4K4", FenError::GeneralsFace),
            (
                "3k4R/9/9/9/9/9/9/9/9/4K4 w",
                FenError::WaitingSideInCheck(Side::Black),
            ),
        ];
        for (fen, cause) in cases {
            assert_eq!(Position::from_fen(fen), Err(cause), "{fen}");
        }
    }
}
