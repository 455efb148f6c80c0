//! The ways of looking at a Xiangqi game: from the page's address, or else the browser's preferences.

use serde::de::value::{self, StrDeserializer};
use serde::{Deserialize, Serialize};

use crate::games::Seats;
use crate::games::xiangqi::{Notation, Side};
use crate::web::form::Fields;
use crate::web::language::{LANGUAGES, Language};
use crate::web::page::Page;
use crate::web::preferences::Preferences;
use crate::web::viewer::Viewer;

/// Those that pages offer. The language tells which characters Chinese is written in.
pub const NOTATIONS: [(&str, Notation); 4] = [
    ("chinese", Notation::Chinese),
    ("vietnamese", Notation::Vietnamese),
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

impl ViewOptions {
    pub fn flipped(self) -> ViewOptions {
        ViewOptions {
            flip: !self.flip,
            ..self
        }
    }

    /// A notation in the address would override the preference.
    pub fn without_notation(self) -> ViewOptions {
        ViewOptions {
            notation: None,
            ..self
        }
    }

    /// That of the page, with these options in place of its own.
    pub fn address(self, page: &Page) -> String {
        let kept = ["ply", "tab"].map(|name| Fields::from_iter([(name, page.query.typed(name))]));
        format!(
            "{}{}",
            page.path,
            kept[0].or(&Fields::of(&self)).or(&kept[1])
        )
    }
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

    pub fn notation(&self, t: &Language) -> Notation {
        self.notation
            .map_or_else(|| usual_notation(t), |it| in_characters_of(t, it))
    }
}

fn usual_notation(t: &Language) -> Notation {
    let name = StrDeserializer::<value::Error>::new(t.get("usual-notation"));
    Notation::deserialize(name).unwrap_or(Notation::Wxf)
}

fn in_characters_of(t: &Language, notation: Notation) -> Notation {
    match notation {
        Notation::Chinese if usual_notation(t) == Notation::Traditional => Notation::Traditional,
        _ => notation,
    }
}

/// The notation in which a typed move is tried first.
pub fn typed_notation(me: &Preferences) -> Notation {
    Choices::of(&me.choices).notation(me.language.unwrap_or(&LANGUAGES[0]))
}

/// More programs read a file in Chinese than one in WXF.
pub fn export_notation(asked: Option<Notation>, t: &Language) -> Notation {
    match (asked, usual_notation(t)) {
        (Some(asked), _) => in_characters_of(t, asked),
        (None, Notation::Wxf) => Notation::Chinese,
        (None, usual) => usual,
    }
}

#[derive(Clone, Copy)]
pub struct Style {
    pub flip: bool,
    pub symbols: bool,
    pub has_chosen_pieces: bool,
    pub notation: Notation,
}

impl Style {
    /// Whether that is the one of [`NOTATIONS`] in use.
    pub fn is_in(self, notation: &Notation) -> bool {
        self.notation == *notation
            || (self.notation, *notation) == (Notation::Traditional, Notation::Chinese)
    }

    /// The side at the foot of the board, for someone with those seats.
    pub fn bottom(self, seats: Seats) -> Side {
        match (seats == Seats::only(Side::Black.index())) == self.flip {
            true => Side::Red,
            false => Side::Black,
        }
    }

    pub fn new(options: &ViewOptions, viewer: &Viewer) -> Style {
        let choices = Choices::of(&viewer.choices);
        let asked = options.notation.map(|it| in_characters_of(viewer.t, it));
        Style {
            flip: options.flip,
            symbols: choices.symbols(),
            has_chosen_pieces: choices.pieces.is_some(),
            notation: asked.unwrap_or_else(|| choices.notation(viewer.t)),
        }
    }
}
