//! What one viewer may be shown of a game of Xiangqi.

use super::event::{Ending, Offer};
use super::records::Record;
use super::state::{UiState, Xiangqi};
use super::{
    History, InTournament, Move, Notation, Person, Player, Point, Points, Position, Review, Role,
    Setup, Side, TimeControl, Tree, Verdict, WholeFile,
};
use crate::games::{Game, Millis, Now, Seats};

pub enum Stage<'a> {
    Waiting(Side),
    Playing,
    Ended(&'a Ending),
    Record(&'a Record),
}

pub struct PlaceInFile {
    /// From 1.
    pub number: usize,
    pub games: usize,
}

pub struct View<'a> {
    game: &'a Xiangqi,
    now: Now,
    pub stage: Stage<'a>,
    pub history: &'a History,
    pub seats: Seats,
    pub position: &'a Position,
    /// The plies up to the board shown, and in the whole game.
    pub ply: usize,
    pub moves: usize,
    /// Whether the game waits for the viewer's move, whichever board is shown.
    pub your_turn: bool,
    pub selected: Option<Point>,
    pub hint: Option<Move>,
    pub practice: bool,
    pub offers: &'a [Offer],
    pub declined: Option<Offer>,
    pub time: Option<TimeControl>,
    pub review: Option<Review<'a>>,
    pub file: Option<&'a WholeFile>,
}

impl<'a> View<'a> {
    pub(super) fn new(
        game: &'a Xiangqi,
        ui_state: UiState,
        viewer: Seats,
        ply: Option<usize>,
        now: Now,
    ) -> Self {
        let plies = game.history.moves().len();
        let ply = ply.map_or(plies, |ply| ply.min(plies));
        let position = game.history.position_at(ply);
        let (stage, file) = match (&game.setup, &game.ending, game.free_seat()) {
            (Setup::Import { record, file, .. }, ..) => (Stage::Record(record), file.as_deref()),
            (_, Some(ending), _) => (Stage::Ended(ending), None),
            (_, None, Some(side)) => (Stage::Waiting(side), None),
            (_, None, None) => (Stage::Playing, None),
        };
        let your_turn = matches!(stage, Stage::Playing) && viewer.holds(game.turn().index());
        let ui_state = if your_turn && ply == plies {
            ui_state
        } else {
            UiState::default()
        };
        View {
            game,
            now,
            stage,
            history: &game.history,
            position,
            ply,
            moves: plies,
            seats: viewer,
            your_turn,
            selected: ui_state.selected,
            hint: ui_state.hint,
            practice: game.is_practice(viewer),
            offers: &game.offers,
            declined: game.declined,
            time: game.time(),
            review: game.review.as_deref().map(|assessments| Review {
                history: &game.history,
                assessments,
            }),
            file,
        }
    }

    /// Each piece that the viewer may pick up, with its legal moves or, out of turn, its premoves.
    /// On a board that is open to all, as in a review or a replay, the viewer has the turn.
    pub fn choices(&self, is_open_to_all: bool) -> Option<impl Iterator<Item = (Point, Points)>> {
        let is_live = matches!(self.stage, Stage::Playing) && self.ply == self.moves;
        if !is_open_to_all && (!is_live || self.seats == Seats::NONE) {
            return None;
        }
        let (side, targets) = match self.your_turn || is_open_to_all {
            true => (self.position.turn(), self.position.legal_targets()),
            false => (!self.position.turn(), self.position.premove_targets()),
        };
        Some((self.position.side(side)).map(move |from| (from, targets[from.cell()])))
    }

    /// All the moves of the game or record, with what its review has found.
    pub fn tree(&self) -> Tree {
        let mut tree = match self.stage {
            Stage::Record(record) => record.tree.clone(),
            _ => Tree::from_line(self.history.start().clone(), self.history.moves()),
        };
        if let Some(review) = self.review {
            review.annotate(&mut tree);
        }
        tree
    }

    pub fn is_over(&self) -> bool {
        self.game.is_over()
    }

    pub fn is_being_reviewed(&self) -> bool {
        self.review.is_some_and(|review| !review.is_finished())
    }

    pub fn may_ask_for_review(&self) -> bool {
        self.review.is_none() && self.moves > 0 && self.game.can_be_reviewed()
    }

    /// Only a record whose file holds several games has one.
    pub fn place_in_file(&self) -> Option<PlaceInFile> {
        let stored = self.game.collection().map(|it| (it.picked, it.games));
        let (picked, games) = stored.or(self.file.map(|it| (it.picked, it.games.len())))?;
        let number = picked + 1;
        Some(PlaceInFile { number, games })
    }

    pub fn last_move(&self) -> Option<Move> {
        self.history.moves()[..self.ply].last().copied()
    }

    pub fn player(&self, side: Side) -> Option<&'a Player> {
        self.game.players[side.index()].as_ref()
    }

    /// The time left, and whether it is running down.
    pub fn clock(&self, side: Side) -> Option<(Millis, bool)> {
        let clocks = self.game.clocks?;
        Some((
            clocks.left(side, self.now.uptime),
            clocks.running() == Some(side),
        ))
    }

    /// The pieces that the side has taken up to the board shown.
    pub fn taken_by(&self, side: Side) -> Vec<Role> {
        let count = |position: &Position, role| position.pieces(!side, role).len();
        let taken = |role| count(self.history.start(), role) - count(self.position, role);
        (Role::ALL.into_iter())
            .flat_map(|role| std::iter::repeat_n(role, taken(role)))
            .collect()
    }

    pub fn may_take_back(&self, side: Side) -> bool {
        !self.is_rated()
            && self.tournament().is_none()
            && self.game.plies_to_take_back(side).is_some()
    }

    pub fn may_claim(&self) -> bool {
        self.game.may_claim(self.seats, self.now.gone)
    }

    pub fn is_rated(&self) -> bool {
        self.game.is_rated_play()
    }

    pub fn tournament(&self) -> Option<&'a InTournament> {
        self.game.tournament()
    }

    pub fn is_from_lobby(&self) -> bool {
        self.game.is_lobby_play()
    }

    /// The person on that side, unless it is the computer's or is free.
    pub fn person(&self, side: Side) -> Option<&'a Person> {
        match self.player(side)? {
            Player::Person(person) => Some(person),
            Player::Computer(_) => None,
        }
    }

    pub fn has_account(&self) -> bool {
        Side::BOTH
            .into_iter()
            .filter_map(|side| self.person(side))
            .any(|it| it.rating.is_some())
    }

    pub fn is_real_time(&self) -> bool {
        self.game.is_real_time()
    }

    pub fn rating_change(&self, side: Side) -> Option<i64> {
        Some(self.game.rating_changes?[side.index()])
    }

    /// The time left until the game is aborted or forfeited for want of a first move.
    pub fn first_move_time(&self) -> Option<Millis> {
        Some((self.game.first_move_deadline()? - self.now.uptime).max(0))
    }

    pub fn may_abort(&self) -> bool {
        !self.game.has_begun && !self.is_over() && self.tournament().is_none()
    }

    /// What one more repetition would bring.
    pub fn warning(&self) -> Option<Verdict> {
        let playing = matches!(self.stage, Stage::Playing);
        playing.then(|| self.history.warning()).flatten()
    }

    /// The move made after `ply` others.
    pub fn written(&self, ply: usize, notation: Notation) -> &'a str {
        self.game.written(ply, notation)
    }
}
