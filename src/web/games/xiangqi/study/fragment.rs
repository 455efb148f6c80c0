//! The part of a study's page that its stream replaces: the board, the comment and the moves.

use std::borrow::Cow;

use askama::Template;

use super::analysis::Panel;
use super::forms::point;
use super::options::ViewOptions;
use super::words;
use crate::games::xiangqi::study::{Chapter, Direction, Item, Place, View, outline};
use crate::games::xiangqi::tree::{Annotation, Shape};
use crate::games::xiangqi::{Position, Tree};
use crate::web::clip::clip;
use crate::web::diff::{self as filters, hash};
use crate::web::games::xiangqi::board::{Board, Cells};
use crate::web::games::xiangqi::variations::marks;
use crate::web::games::xiangqi::words as game_words;
use crate::web::language::{Language, Phrase};
use crate::web::viewer::RenderContext;

/// In the list. The comment itself is shown beside the board.
const EXCERPT_BYTES: usize = 150;
const MOST_SHAPES: usize = 64;

/// Each with the name of its button, and its key.
const STEPS: [(&str, &str, Direction); 6] = [
    ("first", "", Direction::First),
    ("previous", "ArrowLeft", Direction::Previous),
    ("next", "ArrowRight", Direction::Next),
    // Finding the end of a long line is left until it is asked for.
    ("last", "", Direction::Next),
    ("up", "ArrowUp", Direction::Up),
    ("down", "ArrowDown", Direction::Down),
];

#[derive(Template)]
#[template(path = "study/fragment.html")]
pub struct Fragment<'a> {
    view: &'a View<'a>,
    options: &'a ViewOptions,
    context: &'a RenderContext<'a>,
    t: &'a Language,
    place: Place,
    /// Whether the place that was asked for is gone, and another is shown.
    is_lost: bool,
    chapter: &'a Chapter,
    tree: &'a Tree,
    annotation: &'a Annotation,
    board: Board<'a>,
    analysis: Panel<'a>,
}

fn make_editable(board: &mut Board, options: &ViewOptions) {
    let (position, selected) = (&board.position, point(options.selected));
    if let Some(colour) = options.pen {
        // The point at which an arrow has been begun.
        let ring = selected.map(|to| Shape {
            colour,
            from: to,
            to,
        });
        board.shapes.extend(ring);
    } else if !position.is_diagram() {
        board.offer_moves(selected);
    }
    board.cells = Cells::Submit;
}

impl<'a> Fragment<'a> {
    pub fn new(view: &'a View, options: &'a ViewOptions, context: &'a RenderContext) -> Self {
        let asked = options.asked_place(view);
        let place = view.nearest(asked);
        let chapter = view.chapter(place.chapter);
        let (tree, is_lost) = (chapter.tree(), place != asked);
        let annotation = tree.annotation(place.node);
        let style = options.style(context.viewer);
        let mut board = Board::plain(tree.position(place.node), style, &context.diff);
        board.last = tree.move_to(place.node);
        board.shapes = Vec::from_iter(annotation.shapes.iter().take(MOST_SHAPES).copied());
        if context.has_play_key && !is_lost {
            make_editable(&mut board, options);
        }
        Fragment {
            view,
            options,
            context,
            t: context.t,
            place,
            is_lost,
            chapter,
            tree,
            annotation,
            analysis: Panel::new(view, place, style.notation, context),
            board,
        }
    }

    fn position(&self) -> &Position {
        &self.board.position
    }

    /// All that the rest of the page shows and an edit by somebody else can change.
    fn page_digest(&self) -> u64 {
        let (view, chapter, node) = (self.view, self.chapter, self.place.node);
        let names = Vec::from_iter(view.chapters().map(|(number, it)| (number, &it.name)));
        let tools = self.context.has_play_key.then(|| {
            let marks = Vec::from_iter(self.annotation.marks.iter().map(|mark| mark.0));
            (
                (node, self.is_lost, view.is_on_main_line(self.place)),
                (
                    marks,
                    chapter.revision(node),
                    self.annotation.shapes.is_empty(),
                ),
                (chapter.last_deleted(), view.last_removed_chapter()),
            )
        });
        hash((view.title(), names, self.place.chapter, tools))
    }

    fn can_step(&self, direction: &Direction) -> bool {
        self.view.step(self.place, *direction) != self.place
    }

    fn outline(&self) -> Vec<Item> {
        outline(self.tree, self.place.node, self.board.style.notation)
    }

    fn is_shown(&self, node: &usize) -> bool {
        *node == self.place.node
    }

    fn marks(&self, node: &usize) -> String {
        marks(self.tree, *node)
    }

    fn excerpt(&self, node: &usize) -> Cow<'_, str> {
        clip(&self.tree.annotation(*node).comment, EXCERPT_BYTES)
    }

    fn node_name(&self) -> String {
        let (node, notation) = (self.place.node, self.board.style.notation);
        words::node_name(self.tree, node, notation, self.t) + &marks(self.tree, node)
    }

    fn status(&self) -> Phrase {
        let (position, turn) = (self.position(), self.position().turn());
        let (winner, loser) = (game_words::side(!turn), game_words::side(turn));
        if position.is_diagram() {
            return phrase!("record-diagram");
        }
        match (position.legal_moves().is_empty(), position.in_check()) {
            (true, true) => phrase!("ended-checkmate", winner = winner, loser = loser),
            (true, false) => phrase!("ended-stalemate", winner = winner, loser = loser),
            (false, true) => phrase!("to-move-in-check", side = loser),
            (false, false) => phrase!("to-move", side = loser),
        }
    }

    /// What a screen reader is told besides the move and its comment.
    fn spoken(&self) -> Vec<Phrase> {
        let ways_on = self.tree.children(self.place.node).len();
        let fork = (ways_on > 1).then(|| phrase!("ways-on", n = ways_on));
        let selected = point(self.options.selected);
        let selected = selected.map(|it| phrase!("point-selected", point = it.to_string()));
        let shapes = self.annotation.shapes.iter().take(MOST_SHAPES);
        let shapes = shapes.map(|shape| words::shape(shape, self.t));
        selected.into_iter().chain(fork).chain(shapes).collect()
    }
}
