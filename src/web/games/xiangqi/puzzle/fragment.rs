//! The part of a puzzle's page that its stream replaces.

use askama::Template;

use super::words;
use crate::games::Seats;
use crate::games::xiangqi::puzzle::{Puzzle, Status, View};
use crate::games::xiangqi::tree::{Colour, Shape};
use crate::web::diff as filters;
use crate::web::games::xiangqi::board::{Board, Cells};
use crate::web::games::xiangqi::options::Style;
use crate::web::games::xiangqi::words as game_words;
use crate::web::language::{Language, Phrase};
use crate::web::viewer::RenderContext;

#[derive(Template)]
#[template(path = "puzzle/board.html")]
pub struct Fragment<'a> {
    view: &'a View<'a>,
    puzzle: &'a Puzzle,
    context: &'a RenderContext<'a>,
    t: &'a Language,
    board: Board<'a>,
    status: Status,
}

impl<'a> Fragment<'a> {
    pub fn new(view: &'a View, style: Style, context: &'a RenderContext) -> Self {
        let puzzle = view.puzzle;
        let mut board = Board::plain(view.position.clone(), style, &context.diff);
        board.bottom = style.bottom(Seats::only(puzzle.task().start.turn().index()));
        board.last = puzzle.attempt().moves[..view.ply].last().copied();
        match view.hint() {
            Some((mv, true)) => board.advice = Some(mv),
            Some((mv, false)) => board.shapes.push(Shape {
                colour: Colour::Blue,
                from: mv.from,
                to: mv.from,
            }),
            None => {}
        }
        if context.has_play_key && view.is_to_move() {
            board.offer_moves(view.selected);
            board.cells = Cells::Submit;
        }
        Fragment {
            view,
            puzzle,
            context,
            t: context.t,
            board,
            status: puzzle.attempt().status,
        }
    }

    /// The lesson's words for this step, or the coach's.
    fn prompt(&self) -> &str {
        let of_lesson = |id| self.t.find(id, &(self.puzzle.open + 1).to_string());
        self.puzzle
            .lesson()
            .and_then(|it| of_lesson(it.id))
            .unwrap_or(&self.puzzle.task().note)
    }

    /// In homework, the engine of a study would be help that the coach is not told of.
    fn offers_study(&self) -> bool {
        match self.status {
            Status::Playing => false,
            Status::Missed => self.puzzle.setup.source.is_alone(),
            Status::Revealed | Status::Solved => self.puzzle.lesson().is_none(),
        }
    }

    /// A hint, a refutation or the solution.
    fn notice(&self) -> Option<Phrase> {
        let (attempt, notation) = (self.puzzle.attempt(), self.board.style.notation);
        let written = words::written(self.puzzle.task().start.clone(), &attempt.moves, notation);
        let position = &self.view.position;
        Some(
            match (self.status, &written[attempt.right..], self.view.hint()) {
                (.., Some((mv, true))) => game_words::hint(position, mv, notation)?,
                (.., Some((mv, false))) => phrase!(
                    "hint-piece",
                    role = game_words::role(position.piece_at(mv.from)?.role),
                    point = mv.from.to_string()
                ),
                (Status::Missed, [wrong], _) => phrase!("wrong-move", text = wrong.as_str()),
                (Status::Missed, [wrong, reply], _) => {
                    phrase!("refuted", text = wrong.as_str(), reply = reply.as_str())
                }
                (Status::Revealed, line, _) => phrase!("solution-is", moves = line.join(" ")),
                (Status::Playing, ..) if self.prompt().is_empty() => {
                    phrase!("right-so-far", reply = written.last()?.as_str())
                }
                _ => return None,
            },
        )
    }

    fn announcement(&self) -> Option<Phrase> {
        let before = self
            .puzzle
            .task()
            .start
            .after_all(&self.puzzle.attempt().moves[..self.view.ply.saturating_sub(1)]);
        let selected = self
            .board
            .selected
            .and_then(|it| game_words::selected(&self.view.position, it));
        selected.or_else(|| game_words::moved(&before, self.board.last?))
    }
}
