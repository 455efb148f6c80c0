//! Each game's forms, wording and templates, and the list that registers them.

mod grid;
mod lights;
mod mines;
mod xiangqi;

use super::kind::Kind;
use super::routes::configure_kind;
use super::web_game::WebGame;
use crate::games;

pub fn all() -> Vec<Kind> {
    vec![
        // In the order of the home page.
        kind::<games::lights::Lights>(),
        kind::<games::mines::Mines>(),
        kind::<games::xiangqi::Xiangqi>(),
    ]
}

fn kind<G: WebGame>() -> Kind {
    Kind::of::<G>(configure_kind::<G>)
}
