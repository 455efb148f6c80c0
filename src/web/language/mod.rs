//! The wording. Each file in `languages/` is one language, in Fluent's syntax.

use std::borrow::{Borrow, Cow};
use std::sync::{LazyLock, OnceLock};

use actix_web::http::header::{AcceptLanguage, Quality};
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use rust_embed::Embed;
use rustc_hash::FxHashMap;

/// The longest side of a board whose cells can be named by row and column.
pub const MAX_SIDE: usize = 50;

/// A message and its values, not yet in any language: `phrase!("id", name = value)`.
macro_rules! phrase {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::web::language::Phrase {
            id: $id,
            values: vec![$((stringify!($name), $crate::web::language::Value::from($value))),*],
        }
    };
}

#[derive(Debug, Clone)]
pub struct Phrase {
    pub id: &'static str,
    pub values: Vec<(&'static str, Value)>,
}

#[derive(Debug, Clone)]
pub enum Value {
    Text(String),
    Number(usize),
    Phrase(Phrase),
    /// A form field's name, which is shown as its label if it has one.
    Label(String),
}

impl From<String> for Value {
    fn from(text: String) -> Value {
        Value::Text(text)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(text.into())
    }
}

impl From<usize> for Value {
    fn from(number: usize) -> Value {
        Value::Number(number)
    }
}

impl From<Phrase> for Value {
    fn from(phrase: Phrase) -> Value {
        Value::Phrase(phrase)
    }
}

#[derive(Embed)]
#[folder = "src/web/languages"]
struct Files;

/// English comes first, and is the fallback.
pub static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    let mut languages: Vec<Language> = Files::iter()
        .filter_map(|name| Language::load(&name))
        .collect();
    languages.sort_by_key(|language| (language.code != "en", language.code.clone()));
    languages
});

pub struct Language {
    pub code: String,
    bundle: FluentBundle<FluentResource>,
    /// Messages without values, formatted once: a click renders dozens.
    plain: FxHashMap<String, String>,
    places: OnceLock<Vec<String>>,
}

impl Language {
    fn load(file: &str) -> Option<Language> {
        let code = file.strip_suffix(".ftl")?;
        let source = String::from_utf8(Files::get(file)?.data.into_owned()).ok()?;
        let ids: Vec<String> = ids(&source).map(String::from).collect();
        let mut bundle = FluentBundle::new_concurrent(vec![code.parse().ok()?]);
        bundle.set_use_isolating(false);
        bundle
            .add_resource(FluentResource::try_new(source).ok()?)
            .ok()?;
        let mut language = Language {
            code: code.into(),
            bundle,
            plain: FxHashMap::default(),
            places: OnceLock::new(),
        };
        for id in ids {
            if let Some(text) = language.format(&id, None) {
                language.plain.insert(id, text);
            }
        }
        Some(language)
    }

    /// The most wanted language that we have.
    pub fn negotiate(accepted: Option<AcceptLanguage>) -> &'static Language {
        let mut accepted = accepted.unwrap_or(AcceptLanguage(Vec::new()));
        accepted.retain(|wish| wish.quality > Quality::ZERO);
        let known = accepted.ranked().into_iter().find_map(|wish| {
            let tag = wish.into_item()?;
            let of = |part: Option<&str>| {
                Language::serving(&format!("{}-{}", tag.primary_language(), part?))
            };
            of(tag.script())
                .or_else(|| of(tag.region()))
                .or_else(|| Language::serving(tag.primary_language()))
        });
        known.unwrap_or(&LANGUAGES[0])
    }

    fn serving(tag: &str) -> Option<&'static Language> {
        LANGUAGES.iter().find(|it| {
            it.get("browser-tags")
                .split(' ')
                .any(|own| own.eq_ignore_ascii_case(tag))
        })
    }

    fn format(&self, id: &str, values: Option<&FluentArgs>) -> Option<String> {
        let pattern = self.bundle.get_message(id)?.value()?;
        let mut errors = Vec::new();
        let text = self.bundle.format_pattern(pattern, values, &mut errors);
        errors.is_empty().then(|| text.into_owned())
    }

    pub fn get<'a>(&'a self, id: &'a str) -> &'a str {
        self.plain
            .get(id)
            .map_or_else(|| missing(id), String::as_str)
    }

    pub fn say(&self, phrase: &Phrase) -> String {
        if phrase.values.is_empty() {
            return self.get(phrase.id).into();
        }
        let mut values = FluentArgs::with_capacity(phrase.values.len());
        for (name, value) in &phrase.values {
            let value = match value {
                Value::Text(text) => FluentValue::String(Cow::Borrowed(text)),
                Value::Number(number) => FluentValue::from(number),
                Value::Phrase(phrase) => self.say(phrase).into(),
                Value::Label(field) => self.label(field).into(),
            };
            values.set(*name, value);
        }
        (self.format(phrase.id, Some(&values))).unwrap_or_else(|| missing(phrase.id).into())
    }

    /// One of a family of messages, whose ids are `family-name`, if there is one of that name.
    pub fn find(&self, family: &str, name: &str) -> Option<&str> {
        let text = self.plain.get(&format!("{family}-{name}"));
        text.map(String::as_str)
    }

    /// The same, for a name that must have its message.
    pub fn variant<'a>(&'a self, family: &str, name: &'a str) -> &'a str {
        self.find(family, name).unwrap_or_else(|| missing(name))
    }

    pub fn label<'a>(&'a self, field: &'a str) -> &'a str {
        self.find("label", field).unwrap_or(field)
    }

    /// The phrases in a row, with the message `between` between them.
    pub fn join(&self, phrases: &[Phrase], between: &str) -> String {
        let texts: Vec<String> = phrases.iter().map(|phrase| self.say(phrase)).collect();
        texts.join(self.get(between))
    }

    /// A message whose one value is the number `n`.
    pub fn count(&self, id: &'static str, n: impl Borrow<usize>) -> String {
        self.say(&phrase!(id, n = *n.borrow()))
    }

    /// The spoken places of one row of a puzzle, from its first column on.
    pub fn places(&self, row: usize) -> &[String] {
        let all = self.places.get_or_init(|| {
            let place = |cell| {
                phrase!(
                    "place",
                    row = cell / MAX_SIDE + 1,
                    col = cell % MAX_SIDE + 1
                )
            };
            (0..MAX_SIDE * MAX_SIDE)
                .map(|cell| self.say(&place(cell)))
                .collect()
        });
        all.chunks(MAX_SIDE).nth(row).unwrap_or_default()
    }

    pub fn place(&self, cell: usize, cols: usize) -> &str {
        self.places(cell / cols)
            .get(cell % cols)
            .map_or("", String::as_str)
    }
}

/// A page with an id in it beats no page, but no test may pass that way.
fn missing(id: &str) -> &str {
    debug_assert!(false, "the message {id} is missing, or lacks a value");
    id
}

fn ids(source: &str) -> impl Iterator<Item = &str> {
    (source.lines())
        .filter(|line| line.starts_with(|letter: char| letter.is_ascii_lowercase()))
        .filter_map(|line| Some(line.split_once('=')?.0.trim()))
}

#[cfg(test)]
mod tests;
