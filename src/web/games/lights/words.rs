//! A game of Lights Out in a few words.

use crate::games::RunStatus;
use crate::games::lights::{Goal, Variant, View};
use crate::web::language::Language;

pub fn status(view: &View) -> RunStatus {
    match view {
        View { won: true, .. } => RunStatus::Won,
        View { stopped: true, .. } => RunStatus::Stopped,
        _ => RunStatus::Playing,
    }
}

/// Its size, and any rules that are not the classic ones.
pub fn board(rows: usize, cols: usize, variant: Variant, t: &Language) -> String {
    let rules = [
        (variant.wraps, "lights-wrap"),
        (variant.three_colours, "lights-three-colours"),
        (variant.goal == Goal::Dark, "lights-all-dark"),
    ];
    let rules = rules.into_iter().filter(|&(holds, _)| holds);
    rules.fold(format!("{cols}×{rows}"), |detail, (_, id)| {
        detail + " · " + t.get(id)
    })
}
