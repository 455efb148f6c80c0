//! Each game's forms, wording and templates, and the list that registers them.

mod beside;
mod daily;
mod grid;
mod lights;
mod mines;
mod race;
mod runs;
mod standings;
mod xiangqi;

pub use self::beside::beside;
use super::kind::Kind;
use super::routes::configure_kind;
use super::web_game::WebGame;
use crate::games;
use crate::sessions::Loader;

pub fn all() -> Vec<Kind> {
    vec![
        // In the order of the home page.
        kind::<games::lights::Lights>(),
        Kind {
            routes: mines::routes,
            ..kind::<games::mines::Mines>()
        },
        Kind {
            routes: xiangqi::routes::configure,
            ..kind::<games::xiangqi::Xiangqi>()
        },
        // The routes of these two are among Xiangqi's.
        Kind {
            routes: |_| {},
            ..kind::<games::xiangqi::study::Study>()
        },
        Kind {
            routes: |_| {},
            ..kind::<games::xiangqi::puzzle::Puzzle>()
        },
        xiangqi::homework::kind(),
        xiangqi::tournament::kind(),
        race::kind(),
        daily::kind(),
    ]
}

fn kind<G: WebGame>() -> Kind {
    Kind {
        name: G::KIND,
        path: "/g/",
        preferences: G::PREFERENCES,
        categories: G::CATEGORIES,
        timed_levels: G::timed_levels(),
        loader: Loader::of::<G>,
        card: G::card,
        routes: configure_kind::<G>,
    }
}
