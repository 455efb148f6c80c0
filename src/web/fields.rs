//! The fields of a form or a query, and reading each as what it should be.

use std::num::IntErrorKind;
use std::ops::RangeInclusive;
use std::time::Duration;

use actix_multipart::Multipart;
use actix_web::HttpRequest;
use actix_web::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use actix_web::web::{Bytes, Payload};
use futures_util::{StreamExt, stream};

use super::problem::Problem;
use super::visitor::header;

pub const FORM_BYTES: usize = 64 * 1024;
const MOST_FIELDS: usize = 64;
const PATIENCE: Duration = Duration::from_secs(60);

/// An empty field counts as absent, and of two with one name the first counts.
#[derive(Clone, Default)]
pub struct Fields {
    pairs: Vec<(String, String)>,
    /// The bytes of the part `file`, or failing that of `text`.
    pub upload: Option<Bytes>,
}

impl Fields {
    pub fn parse(encoded: &[u8]) -> Fields {
        let pairs = form_urlencoded::parse(encoded).filter(|(_, value)| !value.is_empty());
        Fields {
            pairs: pairs
                .map(|(name, value)| (name.into(), value.into()))
                .collect(),
            upload: None,
        }
    }

    pub async fn read(
        request: &HttpRequest,
        body: Payload,
        most: usize,
    ) -> Result<Fields, Problem> {
        // A full-sized file comes with a few small fields and their wrapping.
        let room = if most > FORM_BYTES {
            most + FORM_BYTES
        } else {
            most
        };
        let announced = header(request, CONTENT_LENGTH).and_then(|length| length.parse().ok());
        if announced.is_some_and(|length: usize| length > 4 * room) {
            return Err(Problem::too_large(most));
        }
        let bytes = match tokio::time::timeout(PATIENCE, body.to_bytes_limited(room)).await {
            Ok(Ok(Ok(bytes))) => bytes,
            Ok(Err(_)) => return Err(Problem::too_large(most)),
            _ => return Err(not_a_form()),
        };
        let kind = header(request, CONTENT_TYPE).unwrap_or_default();
        let kind = kind.split(';').next().unwrap_or_default().trim();
        if kind.eq_ignore_ascii_case("multipart/form-data") && !bytes.is_empty() {
            Fields::read_parts(request, bytes, most).await
        } else if kind.eq_ignore_ascii_case("application/x-www-form-urlencoded")
            || kind.is_empty()
            || bytes.is_empty()
        {
            Ok(Fields::parse(&bytes))
        } else {
            Err(not_a_form())
        }
    }

    async fn read_parts(
        request: &HttpRequest,
        body: Bytes,
        most: usize,
    ) -> Result<Fields, Problem> {
        let mut parts =
            Multipart::new(request.headers(), stream::iter([Ok(body)])).take(MOST_FIELDS);
        let mut fields = Fields::default();
        while let Some(part) = parts.next().await {
            let mut part = part.map_err(|_| not_a_form())?;
            let bytes = part
                .bytes(most)
                .await
                .map_err(|_| Problem::too_large(most))?;
            let bytes = bytes.map_err(|_| not_a_form())?;
            let name = part.name().unwrap_or_default();
            let is_text = name == "text" && !bytes.trim_ascii().is_empty();
            if (name == "file" && !bytes.is_empty()) || (is_text && fields.upload.is_none()) {
                fields.upload = Some(bytes.clone());
            }
            if name != "file" {
                fields
                    .pairs
                    .push((name.into(), String::from_utf8_lossy(&bytes).into()));
            }
        }
        Ok(fields)
    }

    /// The field as it was typed, to fill a form again.
    pub fn typed(&self, name: &str) -> &str {
        let pair = self.pairs.iter().find(|(known, _)| known == name);
        pair.map_or("", |(_, value)| value)
    }

    pub fn typed_or<'a>(&'a self, name: &str, default: &'a str) -> &'a str {
        self.get(name).unwrap_or(default)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        Some(self.typed(name).trim()).filter(|value| !value.is_empty())
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn is(&self, name: &str, value: &str) -> bool {
        self.get(name)
            .is_some_and(|given| given.eq_ignore_ascii_case(value))
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.pairs.retain(|(known, _)| known != name);
        self.pairs.push((name.into(), value.into()));
    }

    pub fn switch(&self, name: &str) -> Result<bool, Problem> {
        let options = [
            ("on", true),
            ("true", true),
            ("1", true),
            ("off", false),
            ("false", false),
            ("0", false),
        ];
        Ok(self.choice(name, &options)?.unwrap_or(false))
    }

    fn whole(&self, name: &str) -> Result<Option<i64>, Problem> {
        let Some(value) = self.get(name) else {
            return Ok(None);
        };
        match value.parse::<i64>() {
            Ok(number) => Ok(Some(number)),
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(Some(i64::MAX)),
            Err(error) if *error.kind() == IntErrorKind::NegOverflow => Ok(Some(i64::MIN)),
            Err(_) => Err(Problem::unreadable(phrase!(
                "not-a-number",
                field = name,
                value = excerpt(value)
            ))),
        }
    }

    pub fn clamped(
        &self,
        name: &str,
        range: RangeInclusive<usize>,
    ) -> Result<Option<usize>, Problem> {
        let clamp = |number: i64| {
            usize::try_from(number)
                .unwrap_or(0)
                .clamp(*range.start(), *range.end())
        };
        Ok(self.whole(name)?.map(clamp))
    }

    pub fn within(
        &self,
        name: &str,
        range: RangeInclusive<usize>,
    ) -> Result<Option<usize>, Problem> {
        let check = |number: i64| {
            let number = usize::try_from(number)
                .ok()
                .filter(|number| range.contains(number));
            number.ok_or_else(|| self.out_of_range(name, range.start(), range.end()))
        };
        self.whole(name)?.map(check).transpose()
    }

    /// How many moves into the game to look, if not at its end.
    pub fn ply(&self) -> Result<Option<usize>, Problem> {
        match self.is("ply", "last") {
            true => Ok(None),
            false => self.clamped("ply", 0..=usize::MAX),
        }
    }

    /// A cell's number. Whether the board has that cell is for the game to say.
    pub fn cell(&self, name: &str) -> Result<Option<usize>, Problem> {
        Ok(self
            .whole(name)?
            .map(|number| usize::try_from(number).unwrap_or(usize::MAX)))
    }

    pub fn decimal(&self, name: &str, range: RangeInclusive<f64>) -> Result<Option<f64>, Problem> {
        let check = |value: &str| {
            let number = value.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| self.out_of_range(name, range.start(), range.end()))
        };
        self.get(name).map(check).transpose()
    }

    fn out_of_range(&self, name: &str, least: impl ToString, most: impl ToString) -> Problem {
        let (least, most, value) = (
            least.to_string(),
            most.to_string(),
            excerpt(self.typed(name)),
        );
        Problem::unreadable(phrase!(
            "out-of-range",
            field = name,
            value = value,
            least = least,
            most = most
        ))
    }

    pub fn choice<T: Clone>(
        &self,
        name: &str,
        options: &[(&str, T)],
    ) -> Result<Option<T>, Problem> {
        let Some(value) = self.get(name) else {
            return Ok(None);
        };
        match options
            .iter()
            .find(|(option, _)| option.eq_ignore_ascii_case(value))
        {
            Some((_, chosen)) => Ok(Some(chosen.clone())),
            None => {
                let options: Vec<&str> = options.iter().map(|(option, _)| *option).collect();
                let (value, options) = (excerpt(value), options.join(", "));
                Err(Problem::unreadable(phrase!(
                    "not-an-option",
                    field = name,
                    value = value,
                    options = options
                )))
            }
        }
    }

    /// One line of a person's own words.
    pub fn line(&self, name: &str, most: usize) -> Result<Option<String>, Problem> {
        let line = self.typed(name).replace(char::is_control, " ");
        let line = line.trim();
        if line.chars().count() > most {
            return Err(Problem::unreadable(phrase!(
                "too-long",
                field = name,
                most = most
            )));
        }
        Ok((!line.is_empty()).then(|| line.into()))
    }
}

pub fn missing(names: &str) -> Problem {
    Problem::unreadable(phrase!("field-missing", field = names))
}

fn not_a_form() -> Problem {
    Problem::unreadable(phrase!("not-a-form"))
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
