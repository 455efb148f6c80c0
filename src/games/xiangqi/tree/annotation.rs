//! What is said about a move, and drawn on the board after it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::games::xiangqi::Point;

/// The most arrows and rings on one board.
const MAX_SHAPES: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Annotation {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shapes: Vec<Shape>,
    /// What other programs put in a comment, such as `clk 0:09:51` from `[%clk 0:09:51]`.
    /// They are kept for the export.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<String>,
}

impl Annotation {
    pub(super) const NONE: Annotation = Annotation {
        comment: String::new(),
        marks: Vec::new(),
        shapes: Vec::new(),
        commands: Vec::new(),
    };

    pub fn is_empty(&self) -> bool {
        *self == Annotation::NONE
    }

    /// Adds a paragraph to the comment.
    pub fn add_comment(&mut self, text: &str) {
        if !self.comment.is_empty() && !text.is_empty() {
            self.comment.push('\n');
        }
        self.comment.push_str(text);
    }

    pub fn add_mark(&mut self, mark: Mark) {
        if let Err(at) = self.marks.binary_search(&mark) {
            self.marks.insert(at, mark);
        }
    }

    /// Rings come last, so that they are drawn over arrows. A shape past the limit is left out.
    pub fn add_shape(&mut self, shape: Shape) {
        if self.shapes.len() < MAX_SHAPES && !self.shapes.contains(&shape) {
            self.shapes.push(shape);
            self.shapes.sort_by_key(Shape::is_ring);
        }
    }

    /// Takes the mark off if it is there. A move has only one of `!`, `?` and their like.
    pub fn toggle_mark(&mut self, mark: Mark) {
        let was_there = self.marks.contains(&mark);
        (self.marks).retain(|&other| other != mark && !(other.judges_move() && mark.judges_move()));
        if !was_there {
            self.add_mark(mark);
        }
    }

    /// Takes the shape off if it is there, and else draws it over any of another colour.
    pub fn toggle_shape(&mut self, shape: Shape) {
        let was_there = self.shapes.contains(&shape);
        (self.shapes).retain(|other| (other.from, other.to) != (shape.from, shape.to));
        if !was_there {
            self.add_shape(shape);
        }
    }
}

/// One of PGN's numeric annotation glyphs. It displays as its symbol, or else as `$140`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Mark(pub u8);

const SYMBOLS: [(u8, &str); 15] = [
    (1, "!"),
    (2, "?"),
    (3, "!!"),
    (4, "??"),
    (5, "!?"),
    (6, "?!"),
    (7, "□"),
    (10, "="),
    (13, "∞"),
    (14, "+="),
    (15, "=+"),
    (16, "±"),
    (17, "∓"),
    (18, "+-"),
    (19, "-+"),
];

impl Mark {
    pub const GOOD: Mark = Mark(1);
    pub const MISTAKE: Mark = Mark(2);
    pub const BRILLIANT: Mark = Mark(3);
    pub const BLUNDER: Mark = Mark(4);
    pub const INTERESTING: Mark = Mark(5);
    pub const DUBIOUS: Mark = Mark(6);
    pub const OF_MOVES: [Mark; 6] = [Mark(1), Mark(2), Mark(3), Mark(4), Mark(5), Mark(6)];

    pub fn from_symbol(symbol: &str) -> Option<Mark> {
        let known = SYMBOLS.iter().find(|known| known.1 == symbol)?;
        Some(Mark(known.0))
    }

    pub fn symbol(self) -> Option<&'static str> {
        Some(SYMBOLS.iter().find(|known| known.0 == self.0)?.1)
    }

    /// The others speak of the position.
    pub fn judges_move(self) -> bool {
        Mark::OF_MOVES.contains(&self)
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.symbol() {
            Some(symbol) => f.write_str(symbol),
            None => write!(f, "${}", self.0),
        }
    }
}

/// An arrow, or a ring if it ends where it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    pub colour: Colour,
    pub from: Point,
    pub to: Point,
}

impl Shape {
    pub fn is_ring(&self) -> bool {
        self.from == self.to
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Colour {
    #[default]
    Green,
    Red,
    Blue,
    Yellow,
}

impl Colour {
    pub const ALL: [Colour; 4] = [Colour::Green, Colour::Red, Colour::Blue, Colour::Yellow];

    pub fn name(self) -> &'static str {
        ["green", "red", "blue", "yellow"][self as usize]
    }
}
