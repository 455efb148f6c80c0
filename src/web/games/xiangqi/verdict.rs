//! A mistake that the review has found: its scores, its two lines, and the player's tries at it.
//!
//! The reader's place in all this is in the page's address, so nothing is stored.

use serde::{Deserialize, Serialize};

use super::{lines, words};
use crate::games::Seats;
use crate::games::xiangqi::{
    Assessment, Fault, Judged, Move, Notation, Point, Position, Review, Side, View, notation,
};
use crate::web::form::{Fields, Within};
use crate::web::language::Phrase;
use crate::web::viewer::{RenderContext, Viewer};

type CellNumber = Within<0, { Point::COUNT - 1 }>;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct VerdictOptions {
    review: Option<Mode>,
    line: Option<LineName>,
    /// How many moves of the line are on the board.
    step: Option<Within<0, 99>>,
    /// A try: the cell that was selected, and the one that was pressed.
    from: Option<CellNumber>,
    cell: Option<CellNumber>,
}

/// With neither, all is shown.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Mode {
    /// The better line is held back.
    Ask,
    /// So is the other, and the pieces can be moved.
    Try,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum LineName {
    Better,
    Punishment,
}

/// What a press on the board has come to.
#[derive(Clone, Copy)]
enum Attempt {
    Selected(Point),
    Wrong(Move),
    Right(Move),
}

pub struct Verdict<'a> {
    view: &'a View<'a>,
    viewer: &'a Viewer,
    notation: Notation,
    judged: Judged<'a>,
    fault: Fault,
    options: VerdictOptions,
    attempt: Option<Attempt>,
    /// The board to show, and the move that led to it unless it is the game's own.
    pub position: Position,
    pub last: Option<Move>,
}

/// One move of a line, as a link.
pub struct Step {
    pub text: String,
    pub href: String,
    pub is_shown: bool,
}

impl<'a> Verdict<'a> {
    /// Gives nothing unless a mistake was made from the position that the view shows.
    pub fn new(
        view: &'a View<'a>,
        notation: Notation,
        context: &RenderContext<'a>,
    ) -> Option<Self> {
        let judged = view.review?.judged(view.ply)?;
        let mut options: VerdictOptions = context.page_options.parse().unwrap_or_default();
        match options.review {
            Some(Mode::Ask) => {
                (options.line, options.step) =
                    (Some(LineName::Punishment), options.step.or(Some(Within(1))))
            }
            Some(Mode::Try) => options.line = None,
            None => {}
        }
        let mut verdict = Verdict {
            view,
            viewer: context.viewer,
            notation,
            judged,
            fault: judged.fault()?,
            options,
            attempt: attempt(view.position, judged, options),
            position: view.position.clone(),
            last: None,
        };
        for mv in verdict.moves_on_board() {
            (verdict.position, verdict.last) = (verdict.position.after(mv), Some(mv));
        }
        Some(verdict)
    }

    fn moves_on_board(&self) -> Vec<Move> {
        let mut moves = match (self.attempt, self.options.line) {
            (Some(Attempt::Right(found)), _) => return vec![found],
            (_, Some(name)) => self.line(name),
            _ => Vec::new(),
        };
        moves.truncate(self.options.step.map_or(0, |step| step.0));
        moves
    }

    fn line(&self, name: LineName) -> Vec<Move> {
        match name {
            LineName::Better => self.judged.better_line(),
            LineName::Punishment => self.judged.punishing_line(),
        }
    }

    pub fn is_solved(&self) -> bool {
        matches!(self.attempt, Some(Attempt::Right(_)))
    }

    pub fn is_trying(&self) -> bool {
        self.options.review == Some(Mode::Try) && !self.is_solved()
    }

    pub fn shows_answer(&self) -> bool {
        self.options.review.is_none() || self.is_solved()
    }

    pub fn selected(&self) -> Option<Point> {
        match self.attempt? {
            Attempt::Selected(point) => Some(point),
            _ => None,
        }
    }

    pub fn arrow(&self) -> Option<Move> {
        let is_wanted = self.shows_answer() && self.last.is_none();
        self.judged.before.best.filter(|_| is_wanted)
    }

    pub fn heading(&self) -> Phrase {
        let text = |mv| notation::write(self.view.position, mv, self.notation);
        let (played, fault) = (text(self.judged.played), phrase!(fault_id(self.fault)));
        match self.attempt {
            Some(Attempt::Right(mv)) if self.judged.before.best == Some(mv) => {
                phrase!("try-best", text = text(mv))
            }
            Some(Attempt::Right(mv)) => phrase!("try-as-good", text = text(mv)),
            Some(Attempt::Wrong(mv)) => match self.view.position.judge(mv) {
                Ok(()) => phrase!("try-wrong", text = text(mv)),
                Err(why) => words::illegal(why),
            },
            _ if self.is_trying() => {
                phrase!(
                    "try-prompt",
                    played = played,
                    side = words::side(self.judged.mover)
                )
            }
            _ => phrase!(
                "review-verdict",
                played = played,
                fault = fault,
                before = score(self.judged.before),
                after = score(self.judged.after)
            ),
        }
    }

    /// For a screen reader: the move of a line that is on the board, or else the heading.
    pub fn announcement(&self) -> Phrase {
        let shown = self
            .options
            .line
            .filter(|_| self.options.step != Some(Within(1)) || self.shows_answer());
        let step = shown.and_then(|name| self.steps(name).into_iter().find(|step| step.is_shown));
        step.map_or_else(
            || self.heading(),
            |step| phrase!("review-step", text = step.text),
        )
    }

    pub fn better_line(&self) -> Vec<Step> {
        self.steps(LineName::Better)
    }

    pub fn punishing_line(&self) -> Vec<Step> {
        self.steps(LineName::Punishment)
    }

    fn steps(&self, name: LineName) -> Vec<Step> {
        let texts = lines::written(self.view.position, &self.line(name), self.notation);
        let step = |(text, step)| Step {
            text,
            href: self.link(VerdictOptions {
                review: self.options.review.filter(|&mode| mode == Mode::Ask),
                line: Some(name),
                step: Some(step),
                ..VerdictOptions::default()
            }),
            is_shown: (self.options.line, self.options.step) == (Some(name), Some(step)),
        };
        texts.into_iter().zip((1..).map(Within)).map(step).collect()
    }

    fn link(&self, options: VerdictOptions) -> String {
        link(self.viewer, self.view.ply, options)
    }

    pub fn answer_link(&self) -> String {
        self.viewer.at_ply(self.view.ply)
    }

    pub fn try_link(&self) -> String {
        self.link(Mode::Try.into())
    }

    /// What a press on the board sends, beside its cell.
    pub fn try_fields(&self) -> Fields {
        let from = self.selected().map(|point| Within(point.cell()));
        fields(
            self.viewer,
            self.view.ply,
            VerdictOptions {
                from,
                ..Mode::Try.into()
            },
        )
    }
}

impl From<Mode> for VerdictOptions {
    fn from(mode: Mode) -> VerdictOptions {
        VerdictOptions {
            review: Some(mode),
            ..VerdictOptions::default()
        }
    }
}

fn attempt(position: &Position, judged: Judged, options: VerdictOptions) -> Option<Attempt> {
    let point = |cell: Option<CellNumber>| Point::new(cell?.0);
    let is_own = |&point: &Point| {
        position
            .piece_at(point)
            .is_some_and(|it| it.side == judged.mover)
    };
    let to = point(options.cell).filter(|_| options.review == Some(Mode::Try))?;
    let from = point(options.from).filter(is_own);
    if is_own(&to) {
        return (from != Some(to)).then_some(Attempt::Selected(to));
    }
    let tried = Move { from: from?, to };
    Some(match judged.is_about_best(tried) {
        true => Attempt::Right(tried),
        false => Attempt::Wrong(tried),
    })
}

fn fields(viewer: &Viewer, ply: usize, options: VerdictOptions) -> Fields {
    let ply = Fields::from_iter([("ply", ply.to_string())]);
    ply.or(&Fields::of(&options)).or(&viewer.query)
}

fn link(viewer: &Viewer, ply: usize, options: VerdictOptions) -> String {
    fields(viewer, ply, options).to_string()
}

/// Leads to the next mistake, and after the last to the first. Someone who is trying moves goes on
/// trying: at their own mistakes, if they played one side.
pub fn next_mistake_link(view: &View, review: Review, context: &RenderContext) -> Option<String> {
    let options: VerdictOptions = context.page_options.parse().unwrap_or_default();
    let mode = options.review.unwrap_or(Mode::Ask);
    let mut mistakes = Vec::from_iter(review.moves().filter(|(_, it)| it.fault().is_some()));
    let is_own = |side: Side| view.seats == Seats::only(side.index());
    if mode == Mode::Try && mistakes.iter().any(|(_, it)| is_own(it.mover)) {
        mistakes.retain(|(_, it)| is_own(it.mover));
    }
    let later = mistakes.iter().find(|(ply, _)| *ply > view.ply);
    let (ply, _) = later.or(mistakes.first())?;
    Some(link(context.viewer, *ply, mode.into()))
}

pub fn fault_id(fault: Fault) -> &'static str {
    match fault {
        Fault::Inaccuracy => "inaccuracy",
        Fault::Mistake => "mistake",
        Fault::Blunder => "blunder",
    }
}

/// The first reviews that were stored have only Red's expected score.
fn score(assessment: &Assessment) -> String {
    (assessment.eval).map_or_else(|| format!("{}%", assessment.outlook), lines::score)
}
