//! Who is asking: a random cookie that holds seats, and another that holds their preferences.

use actix_web::HttpRequest;
use actix_web::http::header::{ACCEPT_LANGUAGE, AsHeaderName, COOKIE};

use super::fields::Fields;
use super::language::{LANGUAGES, Language};
use super::problem::Problem;
use crate::games::xiangqi::Notation;
use crate::sessions::{Browser, Sessions};

const IDENTITY: &str = "qipan";
const PREFERENCES: &str = "qipan_me";
const YEAR_SECONDS: u32 = 365 * 24 * 60 * 60;
pub const NAME_LETTERS: usize = 40;
pub const RANK_LETTERS: usize = 20;
pub const NOTATIONS: [(&str, Notation); 3] = [
    ("chinese", Notation::Chinese),
    ("wxf", Notation::Wxf),
    ("iccs", Notation::Iccs),
];

/// They live in the cookie itself, so that no click has to look them up.
#[derive(Clone, Default)]
pub struct Preferences {
    pub name: String,
    pub rank: String,
    language: Option<&'static Language>,
    pub symbols: bool,
    notation: Option<Notation>,
}

impl Preferences {
    /// These preferences, changed by the fields that are given.
    pub fn with(&self, fields: &Fields) -> Result<Preferences, Problem> {
        let languages: Vec<_> = LANGUAGES.iter().map(|it| (it.code.as_str(), it)).collect();
        let symbols = fields.choice("pieces", &[("characters", false), ("symbols", true)])?;
        Ok(Preferences {
            language: fields.choice("lang", &languages)?.or(self.language),
            symbols: symbols.unwrap_or(self.symbols),
            notation: fields.choice("notation", &NOTATIONS)?.or(self.notation),
            ..self.named(fields)?
        })
    }

    pub fn named(&self, fields: &Fields) -> Result<Preferences, Problem> {
        let line = |field, most, before: &String| {
            let line = fields.line(field, most)?;
            Ok::<_, Problem>(line.map_or_else(|| before.clone(), |line| Sessions::mask(&line)))
        };
        Ok(Preferences {
            name: line("name", NAME_LETTERS, &self.name)?,
            rank: line("rank", RANK_LETTERS, &self.rank)?,
            ..self.clone()
        })
    }

    fn encode(&self) -> String {
        let notation = NOTATIONS
            .iter()
            .find(|(_, known)| Some(*known) == self.notation);
        form_urlencoded::Serializer::new(String::new())
            .append_pair("name", &self.name)
            .append_pair("rank", &self.rank)
            .append_pair("lang", self.language.map_or("", |language| &language.code))
            .append_pair("pieces", if self.symbols { "symbols" } else { "" })
            .append_pair("notation", notation.map_or("", |(name, _)| name))
            .finish()
    }
}

pub struct Visitor {
    pub browser: Option<Browser>,
    pub preferences: Preferences,
    pub language: &'static Language,
    /// Cookies to set, as `name=value`.
    new_cookies: Vec<String>,
}

impl Visitor {
    pub fn new(request: &HttpRequest) -> Visitor {
        let preferences = cookie(request, PREFERENCES)
            .and_then(|saved| {
                Preferences::default()
                    .with(&Fields::parse(saved.as_bytes()))
                    .ok()
            })
            .unwrap_or_default();
        let accepted = || Language::negotiate(header(request, ACCEPT_LANGUAGE).unwrap_or_default());
        Visitor {
            browser: cookie(request, IDENTITY).and_then(Browser::from_cookie),
            language: preferences.language.unwrap_or_else(accepted),
            preferences,
            new_cookies: Vec::new(),
        }
    }

    /// Gives a browser that has no cookie its own.
    pub fn identify(&mut self) {
        if self.browser.is_none() {
            let cookie = Browser::new_cookie();
            self.browser = Browser::from_cookie(&cookie);
            self.new_cookies.push(format!("{IDENTITY}={cookie}"));
        }
    }

    pub fn remember(&mut self, preferences: Preferences) {
        self.new_cookies
            .push(format!("{PREFERENCES}={}", preferences.encode()));
        self.preferences = preferences;
    }

    /// A name that was given for one game is offered for the next.
    pub fn remember_name(&mut self, fields: &Fields) -> Result<(), Problem> {
        if fields.has("name") || fields.has("rank") {
            self.remember(self.preferences.named(fields)?);
        }
        Ok(())
    }

    pub fn notation(&self) -> Notation {
        let usual = NOTATIONS
            .iter()
            .find(|(name, _)| *name == self.language.get("usual-notation"));
        (self
            .preferences
            .notation
            .or(usual.map(|(_, notation)| *notation)))
        .unwrap_or(Notation::Wxf)
    }

    pub fn set_cookies(&self, https: impl Fn() -> bool) -> impl Iterator<Item = String> {
        self.new_cookies.iter().map(move |cookie| {
            let secure = if https() { "; Secure" } else { "" };
            format!("{cookie}; Path=/; Max-Age={YEAR_SECONDS}; HttpOnly; SameSite=Lax{secure}")
        })
    }
}

pub fn header(request: &HttpRequest, name: impl AsHeaderName) -> Option<&str> {
    request.headers().get(name)?.to_str().ok()
}

/// Works on bytes, since another program on this host may have set a cookie that is not text.
fn cookie<'a>(request: &'a HttpRequest, name: &str) -> Option<&'a str> {
    (request.headers().get_all(COOKIE))
        .flat_map(|header| header.as_bytes().split(|&byte| byte == b';'))
        .filter_map(|pair| str::from_utf8(pair).ok()?.trim().split_once('='))
        .find_map(|(known, value)| (known == name).then_some(value))
}
