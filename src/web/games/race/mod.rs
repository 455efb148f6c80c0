//! Races on the web.

mod act;
mod beside;
mod create;
mod events;
mod open;
mod page;
mod panel;
mod words;

use actix_web::web::{ServiceConfig, resource};

pub use self::beside::beside;
use crate::contests::Race;
use crate::games::{Game, Seats};
use crate::sessions::{Loader, Session};
use crate::web::kind::Kind;
use crate::web::language::Language;
use crate::web::page::Summary;
use crate::web::routes::get;
use crate::web::web_session::SiteSession;

pub fn kind() -> Kind {
    Kind {
        name: Race::KIND,
        path: "/r/",
        preferences: None,
        categories: &[],
        timed_levels: Vec::new(),
        loader: Loader::of::<Race>,
        // The puzzles' cards lead to its form.
        card: |_| Ok(String::new()),
        routes,
    }
}

#[rustfmt::skip]
fn routes(config: &mut ServiceConfig) {
    config
        .service(resource("/races").post(create::create).route(get(create::form)))
        .service(resource("/r/{key}").post(act::act).route(get(page::show)))
        .service(resource("/r/{key}/events").route(get(events::events)))
        .service(resource("/r/{key}/qr").route(get(page::qr)));
}

impl SiteSession for Session<Race> {
    fn summary(&self, _: Seats, t: &Language) -> Summary {
        self.read(|state, _| {
            let (code, status) = words::status(&state.game);
            Summary {
                detail: words::board(state.game.setup.terms, t),
                status,
                code,
                ply: 0,
                moves: 0,
                waiting: false,
            }
        })
    }
}
