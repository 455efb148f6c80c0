//! Today's boards on the web.

mod act;
mod calendar;
mod page;

use actix_web::web::{ServiceConfig, resource};

use crate::contests::DailyBoard;
use crate::games::{Game, Seats};
use crate::sessions::{Loader, Session};
use crate::web::kind::Kind;
use crate::web::language::Language;
use crate::web::page::Summary;
use crate::web::routes::get;
use crate::web::web_session::SiteSession;

pub fn kind() -> Kind {
    Kind {
        name: DailyBoard::KIND,
        path: "",
        preferences: None,
        categories: &[],
        timed_levels: Vec::new(),
        loader: Loader::of::<DailyBoard>,
        card: |_| Ok(String::new()),
        routes,
    }
}

#[rustfmt::skip]
fn routes(config: &mut ServiceConfig) {
    config
        .service(resource("/daily").post(act::list).route(get(page::show)))
        .service(resource("/daily/{kind:mines|lights}").post(act::play).route(get(page::show)));
}

/// It is in nobody's list, but their own game is.
impl SiteSession for Session<DailyBoard> {
    fn summary(&self, _: Seats, _: &Language) -> Summary {
        Summary {
            detail: String::new(),
            status: phrase!("daily"),
            code: "daily",
            ply: 0,
            moves: 0,
            waiting: false,
        }
    }
}
