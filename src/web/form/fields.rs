//! The names and values of a form or a query, as they were typed.

use std::borrow::Cow;
use std::fmt;

use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
use serde::{Deserialize, Serialize};

use super::value::{Invalid, Value, is_blank, one_of};
use crate::web::clip::clip;
use crate::web::error::HttpError;
use crate::web::language;

const MOST_CLICKS: usize = 100;
const MOST_FIELDS: usize = 1_000;
const MOST_SHOWN_AGAIN: usize = 512 * 1024;

#[derive(Debug, Clone, Default, Hash)]
pub struct Fields {
    pairs: Vec<(String, String)>,
    /// The field that a refusal blames, to be marked when the form is shown again.
    invalid: Option<String>,
}

/// A form or query of which no field is read.
#[derive(Default, Serialize, Deserialize)]
pub struct NoFields {}

impl Fields {
    pub fn decode(urlencoded: &[u8]) -> Fields {
        form_urlencoded::parse(urlencoded)
            .take(MOST_FIELDS)
            .collect()
    }

    /// The fields that would give this value.
    pub fn of(value: &impl Serialize) -> Fields {
        Fields::decode(
            serde_urlencoded::to_string(value)
                .unwrap_or_default()
                .as_bytes(),
        )
    }

    pub fn encode(&self) -> String {
        form_urlencoded::Serializer::new(String::new())
            .extend_pairs(self.iter())
            .finish()
    }

    /// A blank field counts as absent.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, HttpError> {
        let mut last = ("", "");
        let values = (self.iter())
            .filter(|(_, value)| !is_blank(value))
            .inspect(|field| last = *field)
            .map(|(name, value)| (name, Value(value)));
        T::deserialize(MapDeserializer::new(values)).map_err(|invalid| refusal(invalid, last))
    }

    /// A field whose options are not known until the server runs.
    pub fn choice<'a>(
        &self,
        name: &str,
        options: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<Option<&'a str>, HttpError> {
        let typed = self.typed(name);
        let chosen = || one_of(Value(typed), options.map(|it| (it, it)));
        (self.has(name).then(chosen).transpose()).map_err(|invalid| refusal(invalid, (name, typed)))
    }

    /// Only the fields of `T`, each in its usual spelling.
    pub fn pick<T: DeserializeOwned + Serialize>(&self) -> Result<Fields, HttpError> {
        Ok(Fields::of(&self.parse::<T>()?))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairs
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// These fields, and those of `defaults` that they lack.
    pub fn or(&self, defaults: &Fields) -> Fields {
        Fields {
            invalid: self.invalid.clone(),
            ..self.iter().chain(defaults.iter()).collect()
        }
    }

    /// This form, and then those that the script has packed into its field `more`.
    pub fn batch(&self) -> Result<impl Iterator<Item = Cow<'_, Fields>>, HttpError> {
        let more = self.typed("more").split_whitespace();
        if more.clone().count() >= MOST_CLICKS {
            let too_many = phrase!("too-many-clicks", most = MOST_CLICKS);
            return Err(HttpError::unreadable(too_many).in_field("more"));
        }
        let more = more.map(|form| Cow::Owned(Fields::decode(form.as_bytes())));
        Ok(std::iter::once(Cow::Borrowed(self)).chain(more))
    }

    pub fn without(&self, name: &str) -> Fields {
        self.iter().filter(|(known, _)| *known != name).collect()
    }

    /// A query of `first` and then these fields. A move list needs many, so it copies no field.
    pub fn query_with(&self, first: &[(&str, &str)]) -> String {
        let mut query = String::with_capacity(32);
        query.push('?');
        let mut query = form_urlencoded::Serializer::for_suffix(query, 1);
        query.extend_pairs(first).extend_pairs(self.iter()).finish()
    }

    pub fn refused(&self, error: &HttpError) -> Fields {
        Fields {
            pairs: self.pairs.clone(),
            invalid: error.field.clone(),
        }
    }

    pub fn is_invalid(&self, name: &str) -> bool {
        self.invalid.as_deref() == Some(name)
    }

    pub fn typed(&self, name: &str) -> &str {
        let pair = self.iter().find(|(known, _)| *known == name);
        pair.map_or("", |(_, value)| value)
    }

    /// A pasted file, unless showing it again would make the page too large.
    pub fn pasted(&self, name: &str) -> Option<&str> {
        Some(self.typed(name)).filter(|text| clip(text, MOST_SHOWN_AGAIN) == *text)
    }

    pub fn typed_or<'a>(&'a self, name: &str, default: &'a str) -> &'a str {
        if self.has(name) {
            self.typed(name).trim()
        } else {
            default
        }
    }

    pub fn has(&self, name: &str) -> bool {
        !is_blank(self.typed(name))
    }

    pub fn is(&self, name: &str, value: &str) -> bool {
        self.typed(name).trim().eq_ignore_ascii_case(value)
    }
}

/// Empty fields are left out, and of two with one name the first counts.
impl<Name: Into<String>, Text: Into<String>> FromIterator<(Name, Text)> for Fields {
    fn from_iter<Pairs: IntoIterator<Item = (Name, Text)>>(pairs: Pairs) -> Fields {
        let mut fields = Fields::default();
        for (name, value) in pairs {
            let (name, value) = (name.into(), value.into());
            if !value.is_empty() && fields.typed(&name).is_empty() {
                fields.pairs.push((name, value));
            }
        }
        fields
    }
}

/// As the end of an address: a query, or nothing.
impl fmt::Display for Fields {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.pairs.is_empty() {
            true => Ok(()),
            false => write!(f, "?{}", self.encode()),
        }
    }
}

fn refusal(invalid: Invalid, (name, value): (&str, &str)) -> HttpError {
    let value = excerpt(value);
    let mut phrase = match invalid {
        Invalid::Form => phrase!("not-a-form"),
        Invalid::NotANumber => phrase!("not-a-number", value = value),
        Invalid::OutOfRange { least, most } => {
            phrase!("out-of-range", value = value, least = least, most = most)
        }
        Invalid::NotAnOption(options) => phrase!("not-an-option", value = value, options = options),
        Invalid::TooLong { most } => phrase!("too-long", most = most),
    };
    phrase
        .values
        .push(("field", language::Value::Label(name.into())));
    HttpError::unreadable(phrase).in_field(name)
}

/// As much of a user's text as a message should quote.
pub fn excerpt(text: &str) -> String {
    let mut letters = text
        .trim()
        .chars()
        .map(|letter| if letter.is_control() { ' ' } else { letter });
    let mut start: String = letters.by_ref().take(60).collect();
    start.extend(letters.next().map(|_| '…'));
    start
}

#[cfg(test)]
mod tests {
    use super::super::value::{Clamped, Decimal, Line, Ply, Within};
    use super::*;

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(rename_all = "snake_case")]
    enum Side {
        Red,
    }

    #[derive(Deserialize)]
    struct Sample {
        rows: Option<Within<2, 50>>,
        size: Option<Clamped<2, 14>>,
        minutes: Option<Decimal<60>>,
        name: Option<Line<3>>,
        side: Option<Side>,
        flip: Option<bool>,
        ply: Option<Ply>,
    }

    fn parse(query: &str) -> Result<Sample, HttpError> {
        Fields::decode(query.as_bytes()).parse()
    }

    #[test]
    fn values_are_read_as_people_type_them() {
        let form = parse("rows=&rows=１０&rows=x&size=99999999999999999999999&minutes=１。５&name=+a%09b+&side=RED&flip=on&ply=５&other=1").unwrap();
        assert_eq!((form.rows.unwrap().0, form.size.unwrap().0), (10, 14));
        assert_eq!(
            (form.minutes.unwrap().0, form.name.unwrap().0),
            (1.5, "a b".into())
        );
        assert_eq!((form.side, form.flip), (Some(Side::Red), Some(true)));
        assert_eq!(form.ply.unwrap().0, 5);
    }

    #[test]
    fn a_refusal_names_its_field_and_cause() {
        for (query, field, code) in [
            ("size=3&rows=x&side=red", "rows", "not-a-number"),
            ("rows=-1", "rows", "out-of-range"),
            ("minutes=NaN", "minutes", "out-of-range"),
            ("name=abcd", "name", "too-long"),
            ("side=green", "side", "not-an-option"),
            ("flip=2", "flip", "not-an-option"),
        ] {
            let error = parse(query).err().unwrap();
            assert_eq!((error.field.as_deref(), error.code()), (Some(field), code));
        }
    }
}
