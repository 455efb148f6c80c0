//! The rest of a puzzle's page: the list of tasks, the options and what comes next.

use askama::Template;

use crate::games::xiangqi::puzzle::{Puzzle, Source, Status, View};
use crate::web::form::Fields;
use crate::web::games::xiangqi::board::Face;
use crate::web::games::xiangqi::options::{NOTATIONS, Style, ViewOptions};
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::page::Page;

#[derive(Template)]
#[template(path = "puzzle/page.html")]
pub struct PuzzlePage<'a> {
    puzzle: &'a Puzzle,
    options: ViewOptions,
    style: Style,
    page: &'a Page<'a>,
    fragment: String,
    layout: &'a Layout<'a>,
    t: &'a Language,
}

impl<'a> PuzzlePage<'a> {
    pub fn new(view: &'a View, options: ViewOptions, page: &'a Page, fragment: String) -> Self {
        PuzzlePage {
            puzzle: view.puzzle,
            options,
            style: Style::new(&options, page.context.viewer),
            page,
            fragment,
            layout: &page.layout,
            t: page.layout.t,
        }
    }

    /// Where anyone gets a try of their own at this position.
    fn own_try_link(&self) -> Option<String> {
        let source = &self.puzzle.setup.source;
        // A copy would show the solution to a puzzle that is still to be rated.
        let is_unrated = *source != Source::Shipped || !self.puzzle.activities.is_empty();
        let query = Fields::from_iter([("fen", self.puzzle.task().start.fen())]);
        (source.is_alone() && is_unrated).then(|| format!("/xiangqi/puzzle{query}"))
    }

    fn flipped(&self) -> String {
        self.options.flipped().address(self.page)
    }

    fn without_notation(&self) -> String {
        self.options.without_notation().address(self.page)
    }
}
