//! The state of a game of Xiangqi, and how events change it.

use std::sync::OnceLock;

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

use super::engine::Level;
use super::event::{Ending, Event, Offer};
use super::setup::is_handicap;
use super::{
    Assessment, Clocks, History, InTournament, MOST_REVIEWED_PLIES, Move, Notation, Person, Player,
    Point, Score, Setup, Side, TimeControl, notation,
};
use crate::games::{GameResult, Millis, Outcome, Progress, Seats};

/// Each side's first move, which earns no increment.
pub(super) const FIRST_PLIES: usize = 2;
const FIRST_MOVE_IN_LOBBY: Millis = 30_000;

/// What results are counted under: games between people, and against the computer.
pub const CATEGORIES: [&str; 2] = ["against-people", "against-computer"];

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
    written: Vec<[OnceLock<Written>; Notation::ALL.len()]>,
    /// Whether each side has moved, even if that was taken back. Clocks run from then on.
    pub(super) has_begun: bool,
    pub(super) clocks: Option<Clocks>,
    pub(super) first_move_due: Option<Millis>,
    /// At most one of each kind.
    pub(super) offers: Vec<Offer>,
    pub(super) declined: Option<Offer>,
    pub(super) ending: Option<Ending>,
    pub(super) rating_changes: Option<[i64; 2]>,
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
                        ..Person::default()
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
            first_move_due: None,
            rating_changes: None,
            offers: Vec::new(),
            declined: None,
            ending: None,
            review: None,
            board_version: 0,
        };
        game.clocks = game.time().map(Clocks::new);
        if let Setup::Play { first_move_due, .. } = game.setup {
            game.first_move_due = first_move_due;
        }
        moves.iter().for_each(|&played| game.push(played));
        game
    }

    pub(super) fn apply(&mut self, event: Event) {
        match event {
            Event::Joined(side, person) => {
                self.players[side.index()] = Some(Player::Person(person))
            }
            Event::Swapped => self.players.reverse(),
            Event::FirstMoveDue(uptime) => self.first_move_due = Some(uptime),
            Event::Rated(changes) => {
                self.rating_changes = Some(changes.map(|change| change.by));
                for (player, change) in self.players.iter_mut().zip(changes) {
                    if let Some(Player::Person(person)) = player {
                        person.rating = Some(change.to);
                    }
                }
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

    pub(super) fn is_rated_play(&self) -> bool {
        matches!(self.setup, Setup::Play { rated: true, .. })
    }

    pub(super) fn is_lobby_play(&self) -> bool {
        matches!(self.setup, Setup::Play { lobby: true, .. })
    }

    pub(super) fn tournament(&self) -> Option<&InTournament> {
        match &self.setup {
            Setup::Play { tournament, .. } => tournament.as_deref(),
            Setup::Import { .. } => None,
        }
    }

    pub(super) fn has_computer(&self) -> bool {
        Side::BOTH.iter().any(|&side| self.computer(side).is_some())
    }

    /// Whether two people are meant to stay at the board: with a clock, or having met in the lobby.
    pub(super) fn is_real_time(&self) -> bool {
        let time = self.time();
        !self.has_computer() && time.map_or(self.is_lobby_play(), |time| !time.per_move)
    }

    /// How long each side has for its first move, during which no clock runs.
    pub(super) fn first_move_time(&self) -> Option<Millis> {
        match self.time() {
            _ if self.has_computer() => None,
            _ if let Some(tournament) = self.tournament() => Some(tournament.first_move),
            Some(time) if time.per_move => Some(time.base),
            _ => self.is_lobby_play().then_some(FIRST_MOVE_IN_LOBBY),
        }
    }

    pub(super) fn first_move_deadline(&self) -> Option<Millis> {
        self.first_move_due
            .filter(|_| !self.has_begun && !self.is_over())
    }

    /// Whether the holder of these seats may end the game, because the opponent is gone.
    pub(super) fn may_claim(&self, seats: Seats, gone: Seats) -> bool {
        let is_running = self.has_begun && !self.is_over() && self.is_real_time();
        is_running && seats != Seats::BOTH && gone.overlaps(seats.swapped())
    }

    pub(super) fn ended_by(&self, ending: &Ending) -> Progress {
        Progress::Ended(Outcome {
            result: ending.score().map(|score| match score {
                Score::RedWins => GameResult::Win,
                Score::Draw => GameResult::Draw,
                Score::BlackWins => GameResult::Loss,
            }),
            category: Some(CATEGORIES[usize::from(self.has_computer())]),
            is_rated: self.is_rated_play() && self.has_begun,
            ..Outcome::default()
        })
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
        seats == Seats::BOTH || self.has_computer()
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
