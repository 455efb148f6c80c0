//! Each game's forms, wording and templates, and the list that registers them.

mod grid;
mod lights;
mod mines;
mod xiangqi;

use actix_web::web::ServiceConfig;
use futures_util::future::LocalBoxFuture;

use super::call::{Call, Reply};
use super::fields::Fields;
use super::front::{Front, Summary};
use super::play::{self, Route};
use super::problem::Problem;
use super::scene::Visit;
use super::start::{self, Card};
use crate::sessions::{Door, Kind};

pub static ALL: &[Registered] = &[
    register::<crate::games::lights::Lights>(),
    register::<crate::games::mines::Mines>(),
    register::<crate::games::xiangqi::Xiangqi>(),
];

/// The routes, made for one game.
pub struct Registered {
    pub name: &'static str,
    pub kind: fn() -> Kind,
    pub mount: fn(&mut ServiceConfig),
    pub serve: fn(Route, &mut Call, Door, Result<Fields, Problem>) -> LocalBoxFuture<Reply>,
    pub card: fn(&Card) -> askama::Result<String>,
    pub summary: fn(&Call, &Door) -> Option<Summary>,
}

const fn register<G: Front>() -> Registered {
    Registered {
        name: G::KIND,
        kind: Kind::of::<G>,
        mount: start::mount::<G>,
        serve: |route, call, door, form| Box::pin(play::serve_game::<G>(route, call, door, form)),
        card: G::card,
        summary: |call, door| {
            let visit = Visit::<G>::through(door, call).ok()??;
            Some(visit.look(None, |view, _| G::summary(view, call.t())))
        },
    }
}

pub fn of(door: &Door) -> Result<&'static Registered, Problem> {
    let kind = &door.game.header().kind;
    ALL.iter()
        .find(|game| game.name == kind)
        .ok_or_else(Problem::no_such_game)
}
