//! The Xiangqi board as one viewer sees it: which way up, and what is marked on each point.

use std::collections::BTreeMap;

use super::options::Style;
use super::verdict::Verdict;
use super::words;
use crate::games::Seats;
use crate::games::xiangqi::{Move, Notation, Piece, Point, Points, Position, Role, Side, View};
use crate::web::viewer::RenderContext;

/// A piece, as it is drawn and spoken.
#[derive(Hash)]
pub struct Face {
    pub letter: char,
    pub side: &'static str,
    pub symbol: &'static str,
    pub character: &'static str,
    pub name: &'static str,
}

impl Face {
    pub fn of(piece: Piece) -> Face {
        // The two sides' characters differ, so colour is never all that tells them apart.
        let characters = match piece.role {
            Role::King => ["帥", "將"],
            Role::Advisor => ["仕", "士"],
            Role::Elephant => ["相", "象"],
            Role::Horse => ["傌", "馬"],
            Role::Rook => ["俥", "車"],
            Role::Cannon => ["炮", "砲"],
            Role::Pawn => ["兵", "卒"],
        };
        Face {
            letter: piece.letter(),
            side: words::side_id(piece.side),
            symbol: words::role_id(piece.role),
            character: characters[piece.side.index()],
            name: words::piece_id(piece),
        }
    }

    /// The piece that a mark in one of the rules' diagrams stands for.
    pub fn in_diagram(mark: impl std::borrow::Borrow<char>) -> Option<Face> {
        let letter = if *mark.borrow() == 'x' {
            'p'
        } else {
            *mark.borrow()
        };
        Piece::from_letter(letter).map(Face::of)
    }
}

#[derive(Hash)]
pub struct Spot {
    pub cell: usize,
    pub file: char,
    pub rank: u8,
    pub face: Option<Face>,
    pub target: Option<&'static str>,
    pub hint: Option<&'static str>,
    pub selected: bool,
    pub last: bool,
    pub in_check: bool,
    pub movable: bool,
    pub focused: bool,
}

pub struct Board<'a> {
    view: &'a View<'a>,
    context: &'a RenderContext<'a>,
    pub style: Style,
    pub bottom: Side,
    pub position: Position,
    last: Option<Move>,
    selected: Option<Point>,
    targets: Points,
    /// A hint, or in a review a better move than the next one.
    advice: Option<Move>,
    checked: Option<Point>,
    /// Whether a press is a try at a mistake, which goes through a form of its own.
    pub is_trying: bool,
}

impl<'a> Board<'a> {
    pub fn new(
        view: &'a View<'a>,
        style: Style,
        verdict: Option<&Verdict>,
        context: &'a RenderContext<'a>,
    ) -> Self {
        let is_black = context.seats == Seats::only(Side::Black.index());
        let position = verdict.map_or(view.position, |verdict| &verdict.position);
        let selected = verdict.map_or(view.selected, Verdict::selected);
        let targets = selected.map(|from| position.legal_targets()[from.cell()]);
        Board {
            view,
            context,
            style,
            bottom: if is_black == style.flip {
                Side::Red
            } else {
                Side::Black
            },
            position: position.clone(),
            last: verdict.and_then(|it| it.last).or(view.last_move()),
            selected,
            targets: targets.unwrap_or(Points::NONE),
            advice: verdict.map_or(view.hint, Verdict::arrow),
            is_trying: verdict.is_some_and(Verdict::is_trying),
            checked: position.in_check().then(|| position.king(position.turn())),
        }
    }

    /// A cell's place counted from the viewer's top left, and the other way round.
    fn turned(&self, cell: usize) -> usize {
        if self.bottom == Side::Red {
            cell
        } else {
            89 - cell
        }
    }

    /// The points to render, from the viewer's top left.
    pub fn changed_spots(&self) -> Vec<Spot> {
        let spot = |place| Some(self.spot(Point::new(self.turned(place))?));
        let live = self.view.ply == self.view.moves;
        let looks = (0..90).map(|place| (spot(place), live));
        let changed = self.context.diff.changed_cells(looks);
        changed.into_iter().filter_map(spot).collect()
    }

    fn spot(&self, point: Point) -> Spot {
        let view = self.view;
        let piece = self.position.piece_at(point);
        let end_of = |line: Option<Move>| match line? {
            Move { from, .. } if from == point => Some("from"),
            Move { to, .. } if to == point => Some("to"),
            _ => None,
        };
        let last = end_of(self.last);
        Spot {
            cell: point.cell(),
            file: char::from(b'a' + point.file()),
            rank: point.rank(),
            face: piece.map(Face::of),
            target: (self.targets.contains(point)).then(|| piece.map_or("move", |_| "capture")),
            hint: end_of(self.advice),
            selected: self.selected == Some(point),
            last: last.is_some(),
            in_check: self.checked == Some(point),
            movable: (self.is_trying || view.your_turn && view.ply == view.moves)
                && piece.is_some_and(|piece| piece.side == view.position.turn()),
            focused: match self.is_trying {
                true => self.selected == Some(point),
                false => self.context.focus_last && last == Some("to"),
            },
        }
    }

    /// What the script may offer, as JSON: for each piece's cell, the cells that it can go to.
    pub fn targets(&self) -> Option<String> {
        let choices = self.view.choices(self.is_trying)?;
        let cells = choices.map(|(from, to)| (from.cell(), Vec::from_iter(to.map(Point::cell))));
        serde_json::to_string(&BTreeMap::from_iter(cells)).ok()
    }

    /// The id of the selected piece's name.
    pub fn selected_name(&self) -> Option<&'static str> {
        let piece = self.position.piece_at(self.selected?)?;
        Some(words::piece_id(piece))
    }

    /// From and to, in the drawing's units of a tenth of a cell.
    pub fn arrow(&self) -> Option<[(usize, usize); 2]> {
        let Move { from, to } = self.advice?;
        let places = [from, to].map(|point| self.turned(point.cell()));
        Some(places.map(|place| (place % 9 * 10 + 5, place / 9 * 10 + 5)))
    }

    pub fn shows_ranks(&self) -> bool {
        self.style.notation == Notation::Iccs
    }

    pub fn ranks(&self) -> &'static str {
        ["9876543210", "0123456789"][self.bottom.index()]
    }

    /// The names of the files from left to right, along that side's end.
    pub fn files(&self, side: Side) -> &'static str {
        match (self.style.notation, side, side == self.bottom) {
            (Notation::Iccs, ..) => ["abcdefghi", "ihgfedcba"][self.bottom.index()],
            (Notation::Chinese, Side::Red, true) => "九八七六五四三二一",
            (Notation::Chinese, Side::Red, false) => "一二三四五六七八九",
            (_, _, true) => "987654321",
            (_, _, false) => "123456789",
        }
    }
}
