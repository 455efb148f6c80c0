//! The state of a game of Xiangqi, and how events change it.

use std::sync::OnceLock;

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

use super::engine::Level;
use super::event::{Ending, Event, Offer};
use super::setup::is_handicap;
use super::{
    Assessment, Clocks, History, MOST_REVIEWED_PLIES, Move, Notation, Person, Player, Point, Setup,
    Side, TimeControl, notation,
};
use crate::games::Seats;

/// Each side's first move, which earns no increment.
pub(super) const FIRST_PLIES: usize = 2;

/// Both belong to the side to move.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct UiState {
    pub selected: Option<Point>,
    pub hint: Option<Move>,
}

/// Four characters. They are kept in place, since every click reads the whole move list.
type Written = ArrayString<16>;

pub struct Xiangqi {
    pub(super) setup: Setup,
    pub(super) players: [Option<Player>; 2],
    pub(super) history: History,
    /// Each move in each notation, written once, when first shown.
    written: Vec<[OnceLock<Written>; 3]>,
    /// Whether each side has moved, even if that was taken back. Clocks run from then on.
    pub(super) has_begun: bool,
    pub(super) clocks: Option<Clocks>,
    /// At most one of each kind.
    pub(super) offers: Vec<Offer>,
    pub(super) declined: Option<Offer>,
    pub(super) ending: Option<Ending>,
    /// One assessment for each position from the start, as far as the review has come.
    pub(super) review: Option<Vec<Assessment>>,
    pub(super) board_version: u64,
}

impl Xiangqi {
    pub(super) fn new(setup: Setup) -> Self {
        let (start, players, moves) = match &setup {
            Setup::Play { start, players, .. } => (&**start, players.clone(), Vec::new()),
            Setup::Import { record, .. } => {
                let players = ["Red", "Black"].map(|tag| {
                    Some(Player::Person(Person {
                        name: record.tag(tag).unwrap_or_default().to_owned(),
                        rank: String::new(),
                    }))
                });
                (
                    record.tree.start(),
                    players,
                    record.tree.main_line().collect(),
                )
            }
        };
        let mut game = Xiangqi {
            setup: setup.clone(),
            players,
            history: History::new(start.to_owned()),
            written: Vec::new(),
            has_begun: false,
            clocks: None,
            offers: Vec::new(),
            declined: None,
            ending: None,
            review: None,
            board_version: 0,
        };
        game.clocks = game.time().map(Clocks::new);
        moves.iter().for_each(|&played| game.push(played));
        game
    }

    pub(super) fn apply(&mut self, event: Event) {
        match event {
            Event::Joined(side, person) => {
                self.players[side.index()] = Some(Player::Person(person))
            }
            Event::Moved(played) => {
                // The computer may answer an offer and move at once, and the answer must be seen.
                let declined = self.declined.filter(|offer| offer.by != self.turn());
                self.push(played);
                self.change_board();
                self.declined = declined;
                self.has_begun |= self.history.moves().len() >= FIRST_PLIES;
            }
            Event::TookBack { plies } => {
                for _ in 0..plies.min(self.written.len()) {
                    self.history.pop();
                    self.written.pop();
                }
                self.change_board();
            }
            Event::Clocks(clocks) => self.clocks = Some(clocks),
            Event::Offered(offer) => {
                self.offers.push(offer);
                self.declined = None;
            }
            Event::Declined(side) => {
                self.declined = self.offers.extract_if(.., |offer| offer.by != side).last()
            }
            Event::DeclinedOne(offer) => {
                self.offers.retain(|&other| other != offer);
                self.declined = Some(offer);
            }
            Event::Ended(ending) => {
                self.ending = Some(ending);
                self.change_board();
            }
            Event::ReviewAsked => self.review = Some(Vec::new()),
            Event::Reviewed(assessments) => {
                self.review.get_or_insert_default().extend(assessments);
                self.change_board();
            }
        }
    }

    pub(super) fn is_import(&self) -> bool {
        matches!(self.setup, Setup::Import { .. })
    }

    pub(super) fn turn(&self) -> Side {
        self.history.position().turn()
    }

    pub(super) fn time(&self) -> Option<TimeControl> {
        match self.setup {
            Setup::Play { time, .. } => time,
            Setup::Import { .. } => None,
        }
    }

    pub(super) fn computer(&self, side: Side) -> Option<Level> {
        match self.players[side.index()] {
            Some(Player::Computer(level)) => Some(level),
            _ => None,
        }
    }

    pub(super) fn free_seat(&self) -> Option<Side> {
        (Side::BOTH.into_iter()).find(|side| self.players[side.index()].is_none())
    }

    pub(super) fn is_over(&self) -> bool {
        self.ending.is_some() || self.is_import()
    }

    pub(super) fn can_be_reviewed(&self) -> bool {
        let is_too_long = self.is_import() && self.history.moves().len() > MOST_REVIEWED_PLIES;
        self.is_over() && !is_too_long && !self.history.start().is_diagram()
    }

    /// In a handicap game, the same player gives the odds again.
    pub(super) fn rematch_swaps_colours(&self) -> bool {
        !is_handicap(self.history.start())
    }

    /// Whether a hint would be fair: nobody else sits at the board.
    pub(super) fn is_practice(&self, seats: Seats) -> bool {
        seats == Seats::BOTH || Side::BOTH.iter().any(|&side| self.computer(side).is_some())
    }

    /// How many plies go back to undo this side's last move, if it has made one.
    pub(super) fn plies_to_take_back(&self, side: Side) -> Option<usize> {
        let plies = if side == self.turn() { 2 } else { 1 };
        (plies <= self.history.moves().len()).then_some(plies)
    }

    pub(super) fn written(&self, ply: usize, notation: Notation) -> &str {
        self.written[ply][notation as usize].get_or_init(|| {
            let before = self.history.position_at(ply);
            let text = notation::write(before, self.history.moves()[ply], notation);
            Written::from(&text).unwrap_or_default()
        })
    }

    fn push(&mut self, played: Move) {
        self.history.push(played);
        self.written.push(Default::default());
    }

    /// Offers lapse with the board that they were made on.
    fn change_board(&mut self) {
        self.offers.clear();
        self.declined = None;
        self.board_version += 1;
    }
}
