//! The Xiangqi board as one viewer sees it: which way up, and what is marked on each point.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use super::options::Style;
use super::verdict::Verdict;
use super::words;
use crate::games::Seats;
use crate::games::xiangqi::tree::Shape;
use crate::games::xiangqi::{Move, Notation, Piece, Point, Points, Position, Role, Side, View};
use crate::web::diff::Diff;
use crate::web::viewer::RenderContext;

/// A piece, as it is drawn and spoken.
pub struct Face {
    pub letter: char,
    pub side: &'static str,
    pub symbol: &'static str,
    pub character: &'static str,
    pub name: &'static str,
}

/// The letter tells all the rest.
impl Hash for Face {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.letter.hash(hasher);
    }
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

/// What a press on a point does.
#[derive(Clone, Copy, Hash)]
pub enum Cells {
    Inert,
    /// It sends the form around the board.
    Submit,
    /// It sends the form with that id.
    Form(&'static str),
}

impl Cells {
    pub fn attribute(self) -> String {
        match self {
            Cells::Inert => r#" type="button""#.into(),
            Cells::Submit => String::new(),
            Cells::Form(id) => format!(r#" form="{id}""#),
        }
    }
}

/// An arrow or a ring, in the drawing's units of a tenth of a cell.
pub struct Drawn {
    pub colour: &'static str,
    pub from: (usize, usize),
    pub to: (usize, usize),
}

pub struct Board<'a> {
    pub diff: &'a Diff,
    pub style: Style,
    pub bottom: Side,
    pub position: Position,
    pub last: Option<Move>,
    pub selected: Option<Point>,
    /// A hint, or in a review a better move than the next one.
    pub advice: Option<Move>,
    pub shapes: Vec<Shape>,
    pub cells: Cells,
    /// Whether the pieces of the side to move can be picked up.
    pub movable: bool,
    /// What the script may offer. See [`choices`].
    pub choices: Option<String>,
    pub focus: Option<Point>,
}

/// As JSON: for each piece's cell, the cells that it can go to.
pub fn choices(pieces: impl Iterator<Item = (Point, Points)>) -> Option<String> {
    let cells = pieces.map(|(from, to)| (from.cell(), Vec::from_iter(to.map(Point::cell))));
    serde_json::to_string(&BTreeMap::from_iter(cells)).ok()
}

impl<'a> Board<'a> {
    /// Only the pieces, on points that do nothing.
    pub fn plain(position: Position, style: Style, diff: &'a Diff) -> Self {
        Board {
            diff,
            style,
            bottom: style.bottom(Seats::NONE),
            position,
            last: None,
            selected: None,
            advice: None,
            shapes: Vec::new(),
            cells: Cells::Inert,
            movable: false,
            choices: None,
            focus: None,
        }
    }

    pub fn of_game(
        view: &View,
        style: Style,
        verdict: Option<&Verdict>,
        context: &'a RenderContext,
    ) -> Self {
        let position = verdict.map_or(view.position, |verdict| &verdict.position);
        let plain = Board::plain(position.clone(), style, &context.diff);
        let is_trying = verdict.is_some_and(Verdict::is_trying);
        let live = view.ply == view.moves;
        // A study would open at the game's own position, and not in a line of its review.
        let opens_study = view.is_over() && position == view.position && !context.playing_through;
        let is_open_to_all = is_trying || opens_study;
        let selected = verdict.map_or(view.selected, Verdict::selected);
        let last = verdict.and_then(|it| it.last).or(view.last_move());
        Board {
            bottom: style.bottom(context.seats),
            last,
            selected,
            advice: verdict.map_or(view.hint, Verdict::arrow),
            cells: match (is_trying, opens_study, live) {
                (true, ..) => Cells::Form("try"),
                (_, true, _) => Cells::Form("study"),
                (.., true) => Cells::Submit,
                _ => Cells::Inert,
            },
            movable: is_open_to_all || view.your_turn && live,
            choices: view.choices(is_open_to_all).and_then(choices),
            focus: match is_trying {
                true => selected,
                false => last.filter(|_| context.focus_last).map(|last| last.to),
            },
            ..plain
        }
    }

    /// Lets the viewer pick up the pieces of the side to move.
    pub fn offer_moves(&mut self, selected: Option<Point>) {
        let (pieces, targets) = (
            self.position.side(self.position.turn()),
            self.position.legal_targets(),
        );
        self.choices = choices(pieces.map(|from| (from, targets[from.cell()])));
        self.selected = selected.filter(|&point| pieces.contains(point));
        self.movable = true;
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
        let position = &self.position;
        let targets =
            (self.selected).map_or(Points::NONE, |it| position.legal_targets()[it.cell()]);
        let checked = position.in_check().then(|| position.king(position.turn()));
        let points = (0..90).filter_map(|place| Point::new(self.turned(place)));
        let mut spots = Vec::with_capacity(90);
        spots.extend(points.map(|point| self.spot(point, targets, checked)));
        let changed = (self.diff).changed_cells(spots.iter().map(|spot| (spot, self.cells)));
        let mut changed = changed.into_iter().peekable();
        spots.retain(|spot| changed.next_if_eq(&self.turned(spot.cell)).is_some());
        spots
    }

    fn spot(&self, point: Point, targets: Points, checked: Option<Point>) -> Spot {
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
            target: (targets.contains(point)).then(|| piece.map_or("move", |_| "capture")),
            hint: end_of(self.advice),
            selected: self.selected == Some(point),
            last: last.is_some(),
            in_check: checked == Some(point),
            movable: self.movable && piece.is_some_and(|it| it.side == self.position.turn()),
            focused: self.focus == Some(point),
        }
    }

    /// The id of the selected piece's name.
    pub fn selected_name(&self) -> Option<&'static str> {
        let piece = self.position.piece_at(self.selected?)?;
        Some(words::piece_id(piece))
    }

    fn centre(&self, point: Point) -> (usize, usize) {
        let place = self.turned(point.cell());
        (place % 9 * 10 + 5, place / 9 * 10 + 5)
    }

    /// The ends of the advice, in the units of [`Drawn`].
    pub fn arrow(&self) -> Option<[(usize, usize); 2]> {
        let Move { from, to } = self.advice?;
        Some([from, to].map(|point| self.centre(point)))
    }

    pub fn drawn(&self) -> impl Iterator<Item = Drawn> {
        self.shapes.iter().map(|shape| Drawn {
            colour: shape.colour.name(),
            from: self.centre(shape.from),
            to: self.centre(shape.to),
        })
    }

    pub fn top(&self) -> Side {
        !self.bottom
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
            (Notation::Chinese | Notation::Traditional, Side::Red, true) => "九八七六五四三二一",
            (Notation::Chinese | Notation::Traditional, Side::Red, false) => "一二三四五六七八九",
            (_, _, true) => "987654321",
            (_, _, false) => "123456789",
        }
    }
}
