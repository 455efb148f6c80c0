//! Homework on the web.

mod create;
mod open;
mod page;
mod progress;

use actix_web::web::{ServiceConfig, resource};

use super::puzzle::words;
use crate::contests::Homework;
use crate::games::{Game, Seats};
use crate::sessions::{Loader, Session};
use crate::web::kind::Kind;
use crate::web::language::Language;
use crate::web::page::Summary;
use crate::web::routes::get;
use crate::web::web_session::SiteSession;

pub fn kind() -> Kind {
    Kind {
        name: Homework::KIND,
        path: "/h/",
        preferences: None,
        categories: &[],
        timed_levels: Vec::new(),
        loader: Loader::of::<Homework>,
        // A study leads to its form.
        card: |_| Ok(String::new()),
        routes,
    }
}

#[rustfmt::skip]
fn routes(config: &mut ServiceConfig) {
    config
        .service(resource("/homework").post(create::create).route(get(create::form)))
        .service(resource("/h/{key}").post(page::join).route(get(page::show)))
        .service(resource("/h/{key}/events").route(get(page::events)))
        .service(resource("/h/{key}/qr").route(get(page::qr)));
}

impl SiteSession for Session<Homework> {
    fn summary(&self, _: Seats, t: &Language) -> Summary {
        self.read(|state, _| Summary {
            detail: words::homework_title(&state.game.setup.title, t).into(),
            status: phrase!("pupil-count", n = state.game.pupils.len()),
            code: "homework",
            ply: 0,
            moves: 0,
            waiting: false,
        })
    }
}
