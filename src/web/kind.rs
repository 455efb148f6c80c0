//! What the site knows of a kind of game before any is opened.

use actix_web::web::ServiceConfig;

use super::preferences::ChoicePicker;
use super::web_game::Card;
use super::web_session::SiteSession;
use crate::sessions::Loader;

pub struct Kind {
    pub name: &'static str,
    /// What comes before a key in the address of its page. Empty for a kind that is in nobody's list.
    pub path: &'static str,
    pub preferences: Option<ChoicePicker>,
    pub categories: &'static [&'static str],
    pub timed_levels: Vec<&'static str>,
    pub loader: fn() -> Loader<dyn SiteSession>,
    pub card: fn(&Card) -> askama::Result<String>,
    pub routes: fn(&mut ServiceConfig),
}
