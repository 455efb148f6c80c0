//! The engine's best lines at the node that a reader is shown.

use std::sync::Arc;

use askama::Template;

use crate::games::xiangqi::engine::{Eval, Variation};
use crate::games::xiangqi::study::{Place, View};
use crate::games::xiangqi::{Move, Notation, Position, Side, outlook};
use crate::jobs::{Analysis, Deepening};
use crate::sessions::{Analyses, Look, Looker};
use crate::web::diff::hash;
use crate::web::games::xiangqi::lines;
use crate::web::language::{Language, Phrase};
use crate::web::viewer::RenderContext;

/// A line must fit in the field `move`.
const MOST_PLIES: usize = 60;

fn key(place: Place) -> u64 {
    hash((place.chapter, place.node))
}

fn position(view: &View, place: Place) -> Position {
    view.chapter(place.chapter).tree().position(place.node)
}

fn has_lines(position: &Position) -> bool {
    !position.is_diagram() && !position.legal_moves().is_empty()
}

pub fn look(view: &View, place: Place, analyses: &Analyses, looker: Looker) -> Option<Look> {
    if !view.is_analysing() {
        analyses.stop();
        return None;
    }
    let start = || Analysis::new(view.history(place));
    has_lines(&position(view, place)).then(|| analyses.look(key(place), looker, start))
}

#[derive(Template)]
#[template(path = "study/analysis.html")]
pub struct Panel<'a> {
    t: &'a Language,
    is_on: bool,
    may_edit: bool,
    position: Position,
    notation: Notation,
    found: Option<Arc<Analysis>>,
}

struct Row {
    iccs: String,
    /// For the side to move.
    eval: Eval,
    /// For Red, as in a review.
    score: String,
    text: String,
}

impl<'a> Panel<'a> {
    pub fn new(view: &View, place: Place, notation: Notation, context: &RenderContext<'a>) -> Self {
        let is_on = view.is_analysing();
        Panel {
            t: context.t,
            is_on,
            may_edit: context.has_play_key,
            position: position(view, place),
            notation,
            found: is_on.then(|| context.analyses.get(key(place))).flatten(),
        }
    }

    fn lines(&self) -> &[Variation] {
        self.found.as_ref().map_or(&[], |it| &it.progress.lines)
    }

    fn reds_lead(&self, line: &Variation) -> i32 {
        match self.position.turn() {
            Side::Red => line.score,
            Side::Black => -line.score,
        }
    }

    fn reds_outlook(&self) -> u8 {
        outlook(self.lines().first().map_or(0, |line| self.reds_lead(line)))
    }

    fn depth(&self) -> usize {
        self.found
            .as_ref()
            .map_or(0, |it| it.progress.depth as usize)
    }

    fn is_finished(&self) -> bool {
        self.found.as_ref().is_some_and(|it| it.is_finished())
    }

    fn state(&self) -> Phrase {
        match self.depth() {
            0 if !has_lines(&self.position) => phrase!("analysis-none"),
            0 => phrase!("analysis-starting"),
            depth if self.is_finished() => phrase!("analysis-finished", n = depth),
            depth => phrase!("analysis-depth", n = depth),
        }
    }

    fn rows(&self) -> impl Iterator<Item = Row> {
        self.lines().iter().map(|line| {
            let moves = &line.moves[..line.moves.len().min(MOST_PLIES)];
            Row {
                iccs: Vec::from_iter(moves.iter().map(Move::to_string)).join(" "),
                eval: Eval::of(line.score),
                score: lines::score(Eval::of(self.reds_lead(line))),
                text: lines::written(&self.position, moves, self.notation).join(" "),
            }
        })
    }
}
