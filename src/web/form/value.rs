//! The types of a form's fields. Options ignore case, and numbers may be full-width.

use std::borrow::Cow;
use std::fmt;
use std::num::IntErrorKind::{NegOverflow, PosOverflow};

use serde::de::{self, Deserializer, Error, IntoDeserializer, Visitor};
use serde::{Deserialize, Serialize, forward_to_deserialize_any};

/// serde passes on a custom error only as text, so this goes through it as JSON. It is worded
/// later, in the reader's language.
#[derive(Debug, Serialize, Deserialize)]
pub enum Invalid {
    Form,
    NotANumber,
    OutOfRange { least: usize, most: usize },
    NotAnOption(String),
    TooLong { most: usize },
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl std::error::Error for Invalid {}

impl de::Error for Invalid {
    fn custom<T: fmt::Display>(json: T) -> Invalid {
        serde_json::from_str(&json.to_string()).unwrap_or(Invalid::Form)
    }
}

/// The text of one field, which can be a string, a `bool` or an enum.
pub struct Value<'a>(pub &'a str);

impl<'de> Deserializer<'de> for Value<'de> {
    type Error = Invalid;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Invalid> {
        visitor.visit_borrowed_str(self.0)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Invalid> {
        visitor.visit_some(self)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Invalid> {
        let (on, off) = (["on", "true", "1"], ["off", "false", "0"]);
        let options = [on.map(|name| (name, true)), off.map(|name| (name, false))];
        visitor.visit_bool(one_of(self, options.concat())?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Invalid> {
        let variant = one_of(self, variants.iter().map(|&name| (name, name)))?;
        visitor.visit_enum(variant.into_deserializer())
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, Invalid> for Value<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

pub fn is_blank(text: &str) -> bool {
    text.chars()
        .all(|letter| letter.is_whitespace() || letter.is_control())
}

/// Reads one of a table's options, by its name.
pub fn one_of<'de, 'a, D: Deserializer<'de>, T>(
    field: D,
    options: impl IntoIterator<Item = (&'a str, T)> + Clone,
) -> Result<T, D::Error> {
    let typed = <&str>::deserialize(field)?.trim();
    let chosen = options
        .clone()
        .into_iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(typed));
    chosen.map(|(_, option)| option).ok_or_else(|| {
        let names = Vec::from_iter(options.into_iter().map(|(name, _)| name));
        D::Error::custom(Invalid::NotAnOption(names.join(", ")))
    })
}

/// A Chinese keyboard types full-width digits, and its full stop for a point.
fn digits(typed: &str) -> Cow<'_, str> {
    let narrow = |letter| match letter {
        '！'..='～' => char::from((u32::from(letter) - 0xFEE0) as u8),
        '。' => '.',
        _ => letter,
    };
    match typed.trim() {
        typed if typed.is_ascii() => typed.into(),
        typed => typed.chars().map(narrow).collect(),
    }
}

/// `None` for a negative number.
fn whole<E: Error>(digits: &str) -> Result<Option<usize>, E> {
    match digits.trim().parse::<i64>() {
        Ok(number) => Ok(number.try_into().ok()),
        Err(error) if *error.kind() == PosOverflow => Ok(Some(usize::MAX)),
        Err(error) if *error.kind() == NegOverflow => Ok(None),
        Err(_) => Err(E::custom(Invalid::NotANumber)),
    }
}

/// A whole number, refused outside its range.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Within<const LEAST: usize, const MOST: usize>(pub usize);

impl<'de, const LEAST: usize, const MOST: usize> Deserialize<'de> for Within<LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(field: D) -> Result<Self, D::Error> {
        match whole(&digits(Deserialize::deserialize(field)?))? {
            Some(number) if (LEAST..=MOST).contains(&number) => Ok(Within(number)),
            _ => Err(Error::custom(Invalid::OutOfRange {
                least: LEAST,
                most: MOST,
            })),
        }
    }
}

/// A whole number, brought into its range.
#[derive(Clone, Copy)]
pub struct Clamped<const LEAST: usize = 0, const MOST: usize = { usize::MAX }>(pub usize);

impl<'de, const LEAST: usize, const MOST: usize> Deserialize<'de> for Clamped<LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(field: D) -> Result<Self, D::Error> {
        let number = whole(&digits(Deserialize::deserialize(field)?))?;
        Ok(Clamped(number.unwrap_or(0).clamp(LEAST, MOST)))
    }
}

/// A cell's number. Nobody types one, so it must be in ASCII.
/// Whether the board has that cell is for the game to say.
#[derive(Clone, Copy)]
pub struct Cell(pub usize);

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(field: D) -> Result<Self, D::Error> {
        let number = whole(Deserialize::deserialize(field)?)?;
        Ok(Cell(number.unwrap_or(usize::MAX)))
    }
}

/// How many moves into the game to look. `last` is past any end.
#[derive(Clone, Copy)]
pub struct Ply(pub usize);

impl<'de> Deserialize<'de> for Ply {
    fn deserialize<D: Deserializer<'de>>(field: D) -> Result<Self, D::Error> {
        match <&str>::deserialize(field)? {
            typed if typed.trim().eq_ignore_ascii_case("last") => Ok(Ply(usize::MAX)),
            typed => Ok(Ply(whole(&digits(typed))?.unwrap_or(0))),
        }
    }
}

/// A number from 0, which may have a fraction.
#[derive(Clone, Copy)]
pub struct Decimal<const MOST: usize>(pub f64);

impl<'de, const MOST: usize> Deserialize<'de> for Decimal<MOST> {
    fn deserialize<D: Deserializer<'de>>(field: D) -> Result<Self, D::Error> {
        match digits(Deserialize::deserialize(field)?).parse() {
            Ok(number) if (0.0..=MOST as f64).contains(&number) => Ok(Decimal(number)),
            _ => Err(Error::custom(Invalid::OutOfRange {
                least: 0,
                most: MOST,
            })),
        }
    }
}

/// One line of a person's own words, of at most that many characters.
pub struct Line<const MOST: usize>(pub String);

impl<'de, const MOST: usize> Deserialize<'de> for Line<MOST> {
    fn deserialize<D: Deserializer<'de>>(field: D) -> Result<Self, D::Error> {
        let line = <&str>::deserialize(field)?.replace(char::is_control, " ");
        match line.trim() {
            line if line.chars().count() <= MOST => Ok(Line(line.into())),
            _ => Err(Error::custom(Invalid::TooLong { most: MOST })),
        }
    }
}
