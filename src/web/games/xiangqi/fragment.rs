//! A Xiangqi game, made ready for its templates: the players, offers, move list and review.

use std::ops::Range;

use askama::Template;

use super::board::{Board, Face};
use super::options::Style;
use super::verdict::{self, Verdict};
use super::{variations, words};
use crate::games::xiangqi::tree::Mark;
use crate::games::xiangqi::{
    Assessment, Ending, InTournament, NO_CAPTURE_LIMIT, Notation, Offer, Piece, Proposal, Review,
    Side, Stage, Tree, View,
};
use crate::games::{Millis, Rating, Seats};
use crate::web::diff as filters;
use crate::web::language::{Language, Phrase};
use crate::web::viewer::RenderContext;

/// The no-capture count is shown once this few plies are left.
const QUIET_NOTICE: u32 = 40;
const FIRST_PLIES: usize = 4;
const PLIES_IN_A_PART: usize = 20;
/// The move list reaches no further than this from the board shown, to keep the page small.
const PLIES_LISTED_AROUND: usize = 2000;

#[derive(Template)]
#[template(path = "xiangqi/board.html")]
pub struct Fragment<'a> {
    view: &'a View<'a>,
    context: &'a RenderContext<'a>,
    t: &'a Language,
    board: Board<'a>,
    verdict: Option<Verdict<'a>>,
    /// Worked out once, since it tries every legal move.
    warning: Option<Phrase>,
}

/// One side's strip above or below the board.
struct Seat<'a> {
    side: &'static str,
    name: String,
    rank: &'a str,
    /// Only an account has one.
    rating: Option<Rating>,
    rating_change: Option<i64>,
    yours: bool,
    to_move: bool,
    /// The player's strip below the board also names the selected piece.
    names_piece: bool,
    /// The id of a word on whether the player is there.
    presence: Option<&'static str>,
    accuracy: Option<usize>,
    taken: Vec<Face>,
    clock: Option<(Millis, bool)>,
}

struct Entry<'a> {
    /// The plies on the board after this move.
    ply: usize,
    /// A mistake opens on the board before it, where the better move can be shown.
    opens_at: usize,
    number: Option<usize>,
    by_black: bool,
    text: &'a str,
    fault: Option<(Mark, &'static str)>,
    marks: String,
    commented: bool,
    has_variations: bool,
}

impl<'a> Fragment<'a> {
    pub fn new(view: &'a View<'a>, style: Style, context: &'a RenderContext<'a>) -> Self {
        let verdict = Verdict::new(view, style.notation, context);
        Fragment {
            view,
            context,
            t: context.t,
            board: Board::of_game(view, style, verdict.as_ref(), context),
            verdict,
            warning: view.warning().as_ref().map(words::warning),
        }
    }

    fn is_playing(&self) -> bool {
        matches!(self.view.stage, Stage::Playing)
    }

    /// Someone who reads a record, or is about to join, would only be told of themselves.
    fn shows_watchers(&self) -> bool {
        let visiting = match self.view.stage {
            Stage::Record(_) => true,
            Stage::Waiting(_) => self.context.has_play_key && !self.context.is_player,
            Stage::Playing | Stage::Ended(_) => false,
        };
        self.context.presence.watchers > usize::from(visiting)
    }

    fn top(&self) -> Side {
        !self.board.bottom
    }

    fn bottom(&self) -> Side {
        self.board.bottom
    }

    fn seat(&self, side: Side) -> Seat<'a> {
        let view = self.view;
        let person = view.person(side);
        let yours = view.seats.holds(side.index());
        let presence = match view.player(side) {
            None => (!view.is_over()).then_some("seat-free"),
            _ if person.is_none() || matches!(view.stage, Stage::Record(_)) => None,
            _ if yours => Some("you"),
            _ if self.context.presence.seats.holds(side.index()) => Some("connected"),
            _ => Some("away"),
        };
        let mut taken = view.taken_by(side);
        taken.sort_by_key(|&role| words::role_id(role));
        Seat {
            side: words::side_id(side),
            name: words::player(view, side, self.t),
            rank: person.map_or("", |person| &person.rank),
            rating: person.and_then(|person| person.rating),
            rating_change: view.rating_change(side),
            yours,
            to_move: self.is_playing() && view.history.position().turn() == side,
            names_piece: side == self.bottom() && self.board.choices.is_some(),
            presence,
            accuracy: self
                .finished_review()
                .and_then(|it| it.accuracy(side))
                .map(usize::from),
            taken: (taken
                .into_iter()
                .map(|role| Face::of(Piece { side: !side, role })))
            .collect(),
            clock: view.clock(side),
        }
    }

    fn has_forfeited(&self) -> bool {
        matches!(self.view.stage, Stage::Ended(&Ending::Forfeit { winner }) if self.view.seats.holds((!winner).index()))
    }

    fn tournament_link(&self, tournament: &InTournament) -> String {
        let key = self
            .context
            .viewer
            .access
            .pick(&tournament.play_key, &tournament.watch_key);
        format!("/t/{key}?after={}", tournament.round)
    }

    fn may_take_back(&self) -> bool {
        let own = |&side: &Side| self.view.seats.holds(side.index());
        // The button would accept the opponent's request, and a second press would make one.
        let is_asked = |offer: &Offer| offer.of == Proposal::Takeback && !own(&offer.by);
        !self.view.offers.iter().any(is_asked)
            && Side::BOTH
                .into_iter()
                .filter(own)
                .any(|side| self.view.may_take_back(side))
    }

    /// Each open offer in words, its kind, and whether it is made to this viewer.
    fn offers(&self) -> impl Iterator<Item = (Phrase, &'static str, bool)> {
        self.view.offers.iter().map(|&Offer { by, of }| {
            let (phrase, action) = match of {
                Proposal::Draw => (phrase!("offers-draw", side = words::side(by)), "draw"),
                Proposal::Takeback => {
                    (phrase!("asks-takeback", side = words::side(by)), "takeback")
                }
            };
            (
                phrase,
                action,
                self.view.seats == Seats::only((!by).index()),
            )
        })
    }

    fn declined(&self) -> Option<Phrase> {
        let Offer { by, of } = self.view.declined?;
        Some(match of {
            Proposal::Draw => phrase!("declined-draw", side = words::side(!by)),
            Proposal::Takeback => phrase!("declined-takeback", side = words::side(!by)),
        })
    }

    fn notices(&self) -> impl Iterator<Item = Phrase> {
        let left = NO_CAPTURE_LIMIT.saturating_sub(self.view.history.quiet_plies());
        let quiet = (self.is_playing() && left <= QUIET_NOTICE)
            .then(|| phrase!("warning-no-capture", n = left.div_ceil(2) as usize));
        let warning = self.warning.clone();
        let diagram = (self.view.position.is_diagram()).then(|| phrase!("record-diagram"));
        [
            diagram,
            self.loss(),
            self.declined(),
            warning,
            quiet,
            self.hint(),
        ]
        .into_iter()
        .flatten()
    }

    /// The first of them, where a reader begins. The record's details list them all.
    fn loss(&self) -> Option<Phrase> {
        match (&self.view.stage, self.view.ply) {
            (Stage::Record(record), 0) => variations::losses(record).into_iter().next(),
            _ => None,
        }
    }

    fn hint(&self) -> Option<Phrase> {
        words::hint(self.view.position, self.view.hint?, self.notation())
    }

    fn notation(&self) -> Notation {
        self.board.style.notation
    }

    /// The plies of each part of the move list, which are whole lines. A move changes only the last.
    fn list_parts(&self) -> impl Iterator<Item = Range<usize>> {
        let (moves, skipped) = (self.view.moves, self.view.history.start().turn().index());
        let starts = (0..moves + skipped).step_by(PLIES_IN_A_PART);
        let shown = self.view.ply;
        let starts = starts.filter(move |at| at.abs_diff(shown) <= PLIES_LISTED_AROUND);
        starts.map(move |at| at.saturating_sub(skipped)..moves.min(at + PLIES_IN_A_PART - skipped))
    }

    fn entries(&self, plies: Range<usize>) -> impl Iterator<Item = Entry<'a>> {
        let view = self.view;
        let start = view.history.start();
        let (skipped, tree) = (start.turn().index(), self.tree());
        plies.map(move |ply| {
            let by_black = (ply + skipped) % 2 == 1;
            let fault = view.review.and_then(|it| it.judged(ply)?.fault());
            Entry {
                ply: ply + 1,
                opens_at: ply + usize::from(fault.is_none()),
                number: (ply == 0 || !by_black)
                    .then_some((ply + skipped) / 2 + start.move_number() as usize),
                by_black,
                text: view.written(ply, self.notation()),
                fault: fault.map(|fault| (fault.mark(), verdict::fault_id(fault))),
                marks: tree.map_or(String::new(), |it| variations::marks(it, ply + 1)),
                commented: self.comment(ply + 1).is_some(),
                has_variations: tree.is_some_and(|it| !it.variations(ply + 1).is_empty()),
            }
        })
    }

    /// A record's, in which the nodes of the main line are numbered by their plies.
    fn tree(&self) -> Option<&'a Tree> {
        match self.view.stage {
            Stage::Record(record) => Some(&record.tree),
            _ => None,
        }
    }

    fn comment(&self, ply: usize) -> Option<&'a str> {
        let comment = self.tree()?.annotation(ply).comment.as_str();
        (!comment.is_empty()).then_some(comment)
    }

    fn alternatives(&self) -> Vec<String> {
        let listed = |tree| variations::alternatives(tree, self.view.ply, self.notation());
        self.tree().map(listed).unwrap_or_default()
    }

    fn shown_comment(&self) -> Option<&'a str> {
        self.comment(self.view.ply)
    }

    fn finished_review(&self) -> Option<Review<'a>> {
        self.view.review.filter(|review| review.is_finished())
    }

    fn next_mistake_link(&self) -> Option<String> {
        verdict::next_mistake_link(self.view, self.finished_review()?, self.context)
    }

    /// The points of the graph: one unit across for each ply, and Red's outlook upward.
    fn graph(&self) -> String {
        let review = self.view.review.map_or(&[][..], |it| it.assessments);
        let point = |(ply, assessment): (usize, &Assessment)| {
            format!("{ply},{} ", 100_u8.saturating_sub(assessment.outlook))
        };
        review.iter().enumerate().map(point).collect()
    }

    /// The selection or the last move, for a screen reader.
    fn announcement(&self) -> Option<Phrase> {
        let view = self.view;
        match view.selected {
            Some(point) => words::selected(view.position, point),
            None => words::moved(
                view.history.position_at(view.ply.saturating_sub(1)),
                view.last_move()?,
            ),
        }
    }

    /// At the start of a game, to a player who has never chosen.
    fn offers_pieces(&self) -> bool {
        !self.board.style.has_chosen_pieces
            && self.view.seats != Seats::NONE
            && self.is_playing()
            && self.view.moves < FIRST_PLIES
    }
}
