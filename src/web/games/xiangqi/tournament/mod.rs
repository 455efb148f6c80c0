//! Tournaments on the web.

mod act;
mod create;
mod cross_table;
mod events;
mod export;
mod open;
mod organise;
mod page;
mod parts;
mod seats;
mod wall;
mod words;

use actix_web::web::{ServiceConfig, resource};

use crate::contests::Tournament;
use crate::games::{Game, Seats};
use crate::sessions::{Loader, Session};
use crate::web::kind::Kind;
use crate::web::language::Language;
use crate::web::page::Summary;
use crate::web::routes::get;
use crate::web::web_session::SiteSession;

pub fn kind() -> Kind {
    Kind {
        name: Tournament::KIND,
        path: "/t/",
        preferences: None,
        categories: &[],
        timed_levels: Vec::new(),
        loader: Loader::of::<Tournament>,
        // The menu leads to its form.
        card: |_| Ok(String::new()),
        routes,
    }
}

#[rustfmt::skip]
fn routes(config: &mut ServiceConfig) {
    config
        .service(resource("/tournaments").post(create::create).route(get(create::form)))
        .service(resource("/t/{key}").post(page::act).route(get(page::show)))
        .service(resource("/t/{key}/events").route(get(events::events)))
        .service(resource("/t/{key}/next").route(get(page::next_board)))
        .service(resource("/t/{key}/organise").post(organise::act).route(get(organise::show)))
        .service(resource("/t/{key}/export").route(get(export::export)))
        .service(resource("/t/{key}/qr").route(get(seats::qr)))
        .service(resource("/t/{key}/seat/{seat}").post(seats::take).route(get(seats::form)))
        .service(resource("/t/{key}/seat/{seat}/qr").route(get(seats::seat_qr)));
}

impl SiteSession for Session<Tournament> {
    fn summary(&self, _: Seats, _: &Language) -> Summary {
        self.read(|state, _| Summary {
            detail: state.game.setup.name.clone(),
            status: words::status(&state.game),
            code: words::status_code(&state.game),
            ply: 0,
            moves: 0,
            waiting: false,
        })
    }
}
