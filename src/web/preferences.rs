//! What a player prefers. A guest's lives in a cookie of its own, and an account's in its row.

use serde::de::{Deserialize, Deserializer};

use super::error::HttpError;
use super::form::{Fields, Line, one_of};
use super::language::{LANGUAGES, Language};
use crate::games::Rating;
use crate::sessions::mask;

pub type Name = Line<40>;
pub type Rank = Line<20>;

/// Picks a game's own preferences out of a form, or refuses them.
pub type ChoicePicker = fn(&Fields) -> Result<Fields, HttpError>;

#[derive(Clone, Default)]
pub struct Preferences {
    pub name: String,
    pub rank: String,
    /// Only an account has one. Its name is then the account's, which no form changes.
    pub rating: Option<Rating>,
    pub language: Option<&'static Language>,
    /// Those that belong to a kind of game.
    pub choices: Fields,
}

#[derive(serde::Deserialize)]
struct NameForm {
    name: Option<Name>,
    rank: Option<Rank>,
    /// An empty field counts as absent, so clearing a name has to be asked for.
    rename: Option<serde::de::IgnoredAny>,
}

#[derive(serde::Deserialize)]
struct LanguageForm {
    lang: Option<&'static Language>,
}

impl<'de> Deserialize<'de> for &'static Language {
    fn deserialize<D: Deserializer<'de>>(field: D) -> Result<Self, D::Error> {
        one_of(field, LANGUAGES.iter().map(|it| (it.code.as_str(), it)))
    }
}

impl Preferences {
    pub fn decode(encoded: &str, pickers: &[ChoicePicker]) -> Preferences {
        let fields = Fields::decode(encoded.as_bytes());
        Preferences::default()
            .changed_by(&fields, pickers)
            .unwrap_or_default()
    }

    pub fn is_account(&self) -> bool {
        self.rating.is_some()
    }

    /// What `fields` leaves out stays as it is.
    pub fn changed_by(
        &self,
        fields: &Fields,
        pickers: &[ChoicePicker],
    ) -> Result<Preferences, HttpError> {
        let mut changed = self.named(fields)?.unwrap_or_else(|| self.clone());
        changed.language = fields.parse::<LanguageForm>()?.lang.or(self.language);
        for pick in pickers {
            changed.choices = pick(fields)?.or(&changed.choices);
        }
        Ok(changed)
    }

    /// The same with the name and rank of a form, if it gives or clears either.
    pub fn named(&self, fields: &Fields) -> Result<Option<Preferences>, HttpError> {
        let NameForm { name, rank, rename } = fields.parse()?;
        let is_given = name.is_some() || rank.is_some() || rename.is_some();
        let pick = |given: Option<String>, before: &String| match given {
            Some(line) => mask(&line, []),
            None if rename.is_some() => String::new(),
            None => before.clone(),
        };
        Ok(is_given.then(|| Preferences {
            name: match self.is_account() {
                true => self.name.clone(),
                false => pick(name.map(|it| it.0), &self.name),
            },
            rank: pick(rank.map(|it| it.0), &self.rank),
            ..self.clone()
        }))
    }

    pub fn encode(&self) -> String {
        let lang = self.language.map_or("", |language| &language.code);
        let own = [("name", &*self.name), ("rank", &self.rank), ("lang", lang)];
        Fields::from_iter(own).or(&self.choices).encode()
    }
}
