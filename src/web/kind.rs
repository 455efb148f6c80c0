//! What the site knows of a kind of game before any is opened.

use actix_web::web::ServiceConfig;

use super::preferences::Choice;
use super::web_game::{Card, WebGame};
use super::web_session::WebSession;
use crate::sessions::Loader;

pub struct Kind {
    pub name: &'static str,
    pub preferences: Option<Choice>,
    pub timed_levels: Vec<&'static str>,
    pub loader: fn() -> Loader<dyn WebSession>,
    pub card: fn(&Card) -> askama::Result<String>,
    pub routes: fn(&mut ServiceConfig),
}

impl Kind {
    pub fn of<G: WebGame>(routes: fn(&mut ServiceConfig)) -> Kind {
        Kind {
            name: G::KIND,
            preferences: G::PREFERENCES,
            timed_levels: G::timed_levels(),
            loader: Loader::of::<G>,
            card: G::card,
            routes,
        }
    }
}
