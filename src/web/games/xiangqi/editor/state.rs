//! What the editor holds, all of which is in its address, and what a press does to it.

use serde::{Deserialize, Deserializer};

use crate::games::xiangqi::{Move, Piece, Point, Position, Role, Side};
use crate::web::error::HttpError;
use crate::web::form::{Fields, Within, one_of};
use crate::web::games::xiangqi::words;
use crate::web::language::Phrase;

type CellNumber = Within<0, { Point::COUNT - 1 }>;

/// What a press on a point does.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    #[default]
    Move,
    Remove,
    Place(Piece),
}

impl Tool {
    /// As two rows, one for each side.
    pub fn all() -> Vec<Tool> {
        let mut tools = Vec::from_iter(Piece::all().map(Tool::Place));
        tools.insert(Role::ALL.len(), Tool::Remove);
        tools.insert(0, Tool::Move);
        tools
    }

    pub fn label(self) -> &'static str {
        match self {
            Tool::Move => "editor-move",
            Tool::Remove => "editor-remove",
            Tool::Place(piece) => words::piece_id(piece),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Tool::Move => "move",
            Tool::Remove => "remove",
            Tool::Place(piece) => words::piece_id(piece),
        }
    }
}

impl<'de> Deserialize<'de> for Tool {
    fn deserialize<D: Deserializer<'de>>(field: D) -> Result<Tool, D::Error> {
        one_of(field, Tool::all().into_iter().map(|it| (it.name(), it)))
    }
}

#[derive(Deserialize)]
struct Address {
    fen: Option<String>,
    #[serde(default)]
    flip: bool,
    #[serde(default)]
    tool: Tool,
    selected: Option<CellNumber>,
}

#[derive(Deserialize)]
pub struct Press {
    tool: Option<Tool>,
    cell: Option<CellNumber>,
    turn: Option<Side>,
    action: Option<Button>,
    fen: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Button {
    Clear,
    Reset,
    Flip,
}

impl Press {
    pub fn replaces_position(&self) -> bool {
        self.fen.is_some() || matches!(self.action, Some(Button::Clear | Button::Reset))
    }

    pub fn cell(&self) -> Option<usize> {
        self.cell.map(|cell| cell.0)
    }
}

#[derive(Clone)]
pub struct Editor {
    /// It is [unchecked](Position::unchecked).
    pub position: Position,
    pub flip: bool,
    pub tool: Tool,
    pub selected: Option<Point>,
}

impl Default for Editor {
    fn default() -> Editor {
        Editor {
            position: Position::start(),
            flip: false,
            tool: Tool::Move,
            selected: None,
        }
    }
}

impl Editor {
    pub fn from_query(query: &Fields) -> Result<Editor, HttpError> {
        let address: Address = query.parse()?;
        let position = (address.fen.as_deref()).map_or_else(|| Ok(Position::start()), read_fen)?;
        let selected = address.selected.and_then(|cell| Point::new(cell.0));
        Ok(Editor {
            selected: selected.filter(|&point| position.piece_at(point).is_some()),
            position,
            flip: address.flip,
            tool: address.tool,
        })
    }

    /// The editor's address for a position.
    pub fn link(position: &Position, flip: bool) -> String {
        let editor = Editor {
            position: position.clone(),
            flip,
            tool: Tool::Move,
            selected: None,
        };
        editor.address()
    }

    pub fn address(&self) -> String {
        let fields = [
            ("fen", Some(self.position.fen())),
            ("flip", self.flip.then(|| "1".into())),
            (
                "tool",
                (self.tool != Tool::Move).then(|| self.tool.name().into()),
            ),
            ("selected", self.selected.map(|it| it.cell().to_string())),
        ];
        let given = fields
            .into_iter()
            .filter_map(|(name, value)| Some((name, value?)));
        format!("/xiangqi/editor{}", Fields::from_iter(given))
    }

    /// Returns what has happened, for a screen reader.
    pub fn press(&mut self, press: &Press) -> Result<Option<Phrase>, HttpError> {
        if let Some(fen) = &press.fen {
            self.position = read_fen(fen)?;
        }
        self.tool = press.tool.unwrap_or(self.tool);
        let selected = self.selected.take();
        if let Some(turn) = press.turn {
            self.position = self.position.with_turn(turn);
        }
        match press.action {
            Some(Button::Clear) => self.position = self.position.rearranged(|_| None),
            Some(Button::Reset) => self.position = Position::start(),
            Some(Button::Flip) => self.flip = !self.flip,
            None => {}
        }
        let point = press.cell().and_then(Point::new);
        Ok(point.and_then(|point| self.press_point(point, selected)))
    }

    fn press_point(&mut self, point: Point, selected: Option<Point>) -> Option<Phrase> {
        let there = self.position.piece_at(point);
        let said = |id, piece| phrase!(id, piece = name(piece), point = point.to_string());
        match (self.tool, selected) {
            (Tool::Move, Some(from)) if from == point => Some(phrase!("script-none")),
            (Tool::Move, Some(from)) => self.shift(Move { from, to: point }),
            (Tool::Move, None) => {
                self.selected = there.and(Some(point));
                Some(said("editor-selected", there?))
            }
            (Tool::Place(piece), _) if there != Some(piece) => {
                // A side has one general, so placing it moves it.
                self.set(point, Some(piece), |_, it| {
                    it == piece && it.role == Role::King
                });
                Some(said("editor-placed", piece))
            }
            (Tool::Place(_) | Tool::Remove, _) => {
                let piece = there?;
                self.set(point, None, |_, _| false);
                Some(said("editor-removed", piece))
            }
        }
    }

    fn shift(&mut self, Move { from, to }: Move) -> Option<Phrase> {
        let piece = self.position.piece_at(from)?;
        self.set(to, Some(piece), |point, _| point == from);
        let (from, to) = (from.to_string(), to.to_string());
        Some(phrase!(
            "said-move",
            piece = name(piece),
            from = from,
            to = to
        ))
    }

    /// Fills or empties a point, and takes off the other pieces that `leaves` holds for.
    fn set(&mut self, point: Point, piece: Option<Piece>, leaves: impl Fn(Point, Piece) -> bool) {
        let before = &self.position;
        self.position = before.rearranged(|at| match at == point {
            true => piece,
            false => before.piece_at(at).filter(|&it| !leaves(at, it)),
        });
    }
}

fn name(piece: Piece) -> Phrase {
    phrase!(words::piece_id(piece))
}

fn read_fen(fen: &str) -> Result<Position, HttpError> {
    Position::from_fen_unchecked(fen).map_err(words::unusable_fen)
}
