//! The pieces on the board and whose turn it is.

use super::{
    Move, Piece, Point, Points, Role, Side,
    reach::{self, Occupancy},
};

/// A position that could arise in play: each side has its general, and neither can be captured.
/// A record may also hold a [diagram](Position::is_diagram), and the editor [anything](Position::unchecked).
///
/// It is small and flat, so a search clones it for every move rather than taking moves back.
#[derive(Clone, PartialEq, Eq)]
pub struct Position {
    board: [Option<Piece>; Point::COUNT],
    by_side: [Points; 2],
    by_role: [Points; 7],
    occupancy: Occupancy,
    kings: [Point; 2],
    turn: Side,
    placement_key: u64,
    pub(super) quiet_plies: u32,
    pub(super) move_number: u32,
}

impl Position {
    /// An empty board, which is no position until both generals are put on it.
    pub(super) fn empty(turn: Side) -> Position {
        Position {
            board: [None; Point::COUNT],
            by_side: Default::default(),
            by_role: Default::default(),
            occupancy: Occupancy::default(),
            kings: [Point(0); 2],
            turn,
            placement_key: 0,
            quiet_plies: 0,
            move_number: 1,
        }
    }

    #[inline]
    pub fn turn(&self) -> Side {
        self.turn
    }

    /// Whether a general is missing, as on a book's chapter page or teaching diagram. Its pieces
    /// move as usual, but it cannot be played out or given to an engine.
    pub fn is_diagram(&self) -> bool {
        self.role(Role::King).len() < 2
    }

    /// The plies since the last capture.
    pub fn quiet_plies(&self) -> u32 {
        self.quiet_plies
    }

    /// Starts at 1, and rises after each of Black's moves.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    #[inline]
    pub fn piece_at(&self, point: Point) -> Option<Piece> {
        self.board[point.cell()]
    }

    #[inline]
    pub fn king(&self, side: Side) -> Point {
        self.kings[side.index()]
    }

    #[inline]
    pub fn side(&self, side: Side) -> Points {
        self.by_side[side.index()]
    }

    #[inline]
    pub fn role(&self, role: Role) -> Points {
        self.by_role[role.index()]
    }

    #[inline]
    pub fn pieces(&self, side: Side, role: Role) -> Points {
        self.side(side) & self.role(role)
    }

    /// Both sides' rooks, horses and cannons.
    #[inline]
    pub(super) fn major_attackers(&self) -> Points {
        self.role(Role::Rook) | self.role(Role::Horse) | self.role(Role::Cannon)
    }

    /// Whether the side has a piece that can cross the river, and so could ever mate.
    pub(super) fn can_attack(&self, side: Side) -> bool {
        (self.major_attackers() | self.role(Role::Pawn)).intersects(self.side(side))
    }

    #[inline]
    pub(super) fn occupancy(&self) -> Occupancy {
        self.occupancy
    }

    /// A hash of the placement and the side to move.
    #[inline]
    pub fn key(&self) -> u64 {
        match self.turn {
            Side::Red => self.placement_key,
            Side::Black => !self.placement_key,
        }
    }

    /// Whether the piece on `from` could capture on `to`, by its way of moving alone.
    /// Pins, the turn and whatever stands on `to` do not matter.
    pub fn attacks(&self, from: Point, to: Point) -> bool {
        self.piece_at(from)
            .is_some_and(|piece| self.occupancy.attacks(piece, from).contains(to))
    }

    #[inline]
    pub fn in_check(&self) -> bool {
        !self
            .checkers(self.king(self.turn), self.occupancy)
            .is_empty()
    }

    /// The enemies that would attack the mover's general on `king`. A facing general is one.
    #[inline(always)]
    pub(super) fn checkers(&self, king: Point, occupancy: Occupancy) -> Points {
        if self.pieces(self.turn, Role::King).is_empty() {
            return Points::NONE;
        }
        let sight = occupancy.sight(king);
        let checkers = sight.direct & (self.role(Role::Rook) | self.role(Role::King))
            | sight.screened & self.role(Role::Cannon)
            | occupancy.horse_origins(king) & self.role(Role::Horse)
            | reach::pawn_origins(!self.turn, king) & self.role(Role::Pawn);
        checkers & self.side(!self.turn)
    }

    /// The same placement with `turn` to move, even if that leaves the other side in check.
    pub fn with_turn(&self, turn: Side) -> Position {
        Position {
            turn,
            ..self.clone()
        }
    }

    /// Plays a move that is known to be legal, and returns the piece that it takes.
    #[inline]
    pub fn play_unchecked(&mut self, mv: Move) -> Option<Piece> {
        let mover = self.take(mv.from)?;
        let captured = self.take(mv.to);
        self.put(mv.to, mover);
        self.quiet_plies = if captured.is_some() {
            0
        } else {
            self.quiet_plies.saturating_add(1)
        };
        self.move_number = self
            .move_number
            .saturating_add(u32::from(self.turn == Side::Black));
        self.turn = !self.turn;
        captured
    }

    /// The position after a move that is known to be legal.
    #[inline]
    pub fn after(&self, mv: Move) -> Position {
        let mut next = self.clone();
        next.play_unchecked(mv);
        next
    }

    pub fn after_all(&self, moves: &[Move]) -> Position {
        moves
            .iter()
            .fold(self.clone(), |position, &mv| position.after(mv))
    }

    /// Puts a piece on an empty point.
    #[inline(always)]
    pub(super) fn put(&mut self, point: Point, piece: Piece) {
        self.board[point.cell()] = Some(piece);
        self.toggle(point, piece);
        if piece.role == Role::King {
            self.kings[piece.side.index()] = point;
        }
    }

    #[inline(always)]
    fn take(&mut self, point: Point) -> Option<Piece> {
        let piece = self.board[point.cell()].take()?;
        self.toggle(point, piece);
        Some(piece)
    }

    #[inline(always)]
    fn toggle(&mut self, point: Point, piece: Piece) {
        self.by_side[piece.side.index()] ^= Points::only(point);
        self.by_role[piece.role.index()] ^= Points::only(point);
        self.occupancy.toggle(point);
        self.placement_key ^= piece_key(point, piece);
    }
}

/// A fixed random number for each piece on each point, by the SplitMix64 generator.
#[inline]
fn piece_key(point: Point, piece: Piece) -> u64 {
    let index = point.cell() << 4 | piece.side.index() << 3 | piece.role.index();
    let mut key = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ key >> 31
}
