//! The ways of looking at a Xiangqi game: from the page's address, or else the browser's preferences.

use serde::{Deserialize, Serialize};

use crate::games::Seats;
use crate::games::xiangqi::{Notation, Side};
use crate::web::form::Fields;
use crate::web::viewer::Viewer;

pub const NOTATIONS: [(&str, Notation); 3] = [
    ("chinese", Notation::Chinese),
    ("wxf", Notation::Wxf),
    ("iccs", Notation::Iccs),
];

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct ViewOptions {
    #[serde(
        default,
        skip_serializing_if = "std::ops::Not::not",
        serialize_with = "as_digit"
    )]
    pub flip: bool,
    pub notation: Option<Notation>,
}

pub fn as_digit<S: serde::Serializer>(on: &bool, field: S) -> Result<S::Ok, S::Error> {
    field.serialize_u8((*on).into())
}

#[derive(Default, Serialize, Deserialize)]
pub struct Choices {
    pieces: Option<Pieces>,
    notation: Option<Notation>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Pieces {
    Characters,
    Symbols,
}

impl Choices {
    pub fn of(fields: &Fields) -> Choices {
        fields.parse().unwrap_or_default()
    }

    pub fn symbols(&self) -> bool {
        self.pieces == Some(Pieces::Symbols)
    }
}

#[derive(Clone, Copy)]
pub struct Style {
    pub flip: bool,
    pub symbols: bool,
    pub notation: Notation,
}

impl Style {
    /// The side at the foot of the board, for someone with those seats.
    pub fn bottom(self, seats: Seats) -> Side {
        match (seats == Seats::only(Side::Black.index())) == self.flip {
            true => Side::Red,
            false => Side::Black,
        }
    }

    pub fn new(options: &ViewOptions, viewer: &Viewer) -> Style {
        let choices = Choices::of(&viewer.choices);
        let usual = || {
            NOTATIONS
                .iter()
                .find(|(name, _)| *name == viewer.t.get("usual-notation"))
        };
        let notation = options
            .notation
            .or(choices.notation)
            .or_else(|| Some(usual()?.1));
        Style {
            flip: options.flip,
            symbols: choices.symbols(),
            notation: notation.unwrap_or(Notation::Wxf),
        }
    }
}
