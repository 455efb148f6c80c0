//! The state of a tournament, and how events change it.

use super::event::{Attendance, BoardResult, Entrant, Event, Finish, Pairing, Setup, System};
use crate::games::{Millis, Seats};
use crate::sessions::{Keys, Player};

pub const MOST_ROUNDS: usize = 30;
pub const ORGANISER: Seats = Seats::FIRST;

pub struct Tournament {
    pub setup: Setup,
    pub entrants: Vec<Entrant>,
    pub rounds: Vec<Round>,
    pub notice: String,
    pub pause_until: Option<Millis>,
    pub finish: Option<Finish>,
    pub(super) is_round_due: bool,
    /// Counts the events that a pairing depends on.
    pub(super) version: u64,
}

pub struct Round {
    pub boards: Vec<Board>,
    pub byes: Vec<usize>,
}

pub struct Board {
    pub entrants: [usize; 2],
    pub keys: Option<Keys>,
    pub played: Option<BoardResult>,
    pub typed: Option<BoardResult>,
    pub forfeit: bool,
}

/// A board whose game is running, or is still to be started.
pub struct LiveBoard {
    /// From 1.
    pub round: usize,
    pub keys: Keys,
    pub entrants: [Entrant; 2],
    /// By a typed result. A rated game plays on, since the organiser has no say in ratings.
    pub is_called_off: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Open,
    Running,
    Finished,
}

impl Board {
    pub fn result(&self) -> Option<BoardResult> {
        self.typed.or(self.played)
    }

    fn forfeiter(&self) -> Option<usize> {
        let loser = usize::from(self.played == Some(BoardResult::RedWins));
        self.forfeit.then_some(self.entrants[loser])
    }
}

impl Tournament {
    pub(super) fn new(setup: Setup) -> Tournament {
        Tournament {
            setup,
            entrants: Vec::new(),
            rounds: Vec::new(),
            notice: String::new(),
            pause_until: None,
            finish: None,
            is_round_due: false,
            version: 0,
        }
    }

    pub(super) fn apply(&mut self, event: Event) {
        self.version += u64::from(!matches!(event, Event::Notice(_) | Event::SeatLink(..)));
        match event {
            Event::Entered(entrant) => self.entrants.push(entrant),
            Event::Attendance(entrant, attendance) => {
                self.entrants[entrant].attendance = attendance
            }
            Event::SeatLink(entrant, key) => self.entrants[entrant].seat_link = Some(key),
            Event::SeatTaken(entrant, player) => {
                self.entrants[entrant].player = Some(player);
                self.change_attendance(Some(entrant), Attendance::Paused, Attendance::Present);
            }
            Event::Notice(notice) => self.notice = notice,
            Event::PauseUntil(uptime) => self.pause_until = Some(uptime),
            Event::PauseOver => (self.pause_until, self.is_round_due) = (None, true),
            Event::Postponed => self.is_round_due = false,
            Event::Paired(pairings) => {
                let board = |Pairing { entrants, keys }| Board {
                    entrants,
                    keys,
                    played: None,
                    typed: None,
                    forfeit: false,
                };
                let boards = pairings.boards.into_iter().map(board).collect();
                self.rounds.push(Round {
                    boards,
                    byes: pairings.byes,
                });
                (self.pause_until, self.is_round_due) = (None, false);
            }
            Event::Played {
                round,
                board,
                result,
                forfeit,
            } => {
                let board = &mut self.rounds[round].boards[board];
                (board.played, board.forfeit) = (Some(result), forfeit && board.typed.is_none());
                let absent = board.forfeiter();
                self.change_attendance(absent, Attendance::Present, Attendance::Paused);
            }
            Event::Typed {
                round,
                board,
                result,
            } => {
                let board = &mut self.rounds[round].boards[board];
                // They were there after all, at a wooden board.
                let present = board
                    .forfeiter()
                    .filter(|_| result != BoardResult::BothLose);
                (board.typed, board.forfeit) = (Some(result), false);
                self.change_attendance(present, Attendance::Paused, Attendance::Present);
            }
            Event::Finished(finish) => {
                self.finish = Some(finish);
                (self.pause_until, self.is_round_due) = (None, false);
            }
        }
    }

    fn change_attendance(&mut self, entrant: Option<usize>, from: Attendance, to: Attendance) {
        if let Some(entrant) = entrant.filter(|&it| self.entrants[it].attendance == from) {
            self.entrants[entrant].attendance = to;
        }
    }

    pub fn status(&self) -> Status {
        match self.finish {
            Some(_) => Status::Finished,
            None if self.rounds.is_empty() => Status::Open,
            None => Status::Running,
        }
    }

    /// Those of the last round.
    pub fn boards(&self) -> &[Board] {
        self.rounds.last().map_or(&[], |round| &round.boards)
    }

    pub fn missing_results(&self) -> usize {
        self.boards()
            .iter()
            .filter(|board| board.result().is_none())
            .count()
    }

    pub fn may_start_round(&self) -> bool {
        self.finish.is_none() && self.missing_results() == 0
    }

    pub fn most_entrants(&self) -> usize {
        match self.setup.system {
            System::Swiss { .. } => 500,
            System::RoundRobin => 200,
        }
    }

    /// Signing in can bring two entries together. Then it is the one that has a game to play.
    pub fn entrant_of(&self, player: &Player) -> Option<usize> {
        let is_theirs = |entrant: &Entrant| {
            entrant
                .player
                .as_ref()
                .is_some_and(|id| player.ids().contains(id))
        };
        let theirs = (0..self.entrants.len()).filter(|&it| is_theirs(&self.entrants[it]));
        theirs.min_by_key(|&it| {
            let is_playing = self
                .board_of(it)
                .is_some_and(|(_, board)| board.result().is_none());
            (
                self.entrants[it].attendance == Attendance::Removed,
                !is_playing,
            )
        })
    }

    pub fn entrant_with_seat_link(&self, key: &str) -> Option<usize> {
        self.entrants.iter().position(|it| {
            it.seat_link.as_deref() == Some(key) && it.attendance != Attendance::Removed
        })
    }

    /// In the last round, with its place there.
    pub fn board_of(&self, entrant: usize) -> Option<(usize, &Board)> {
        self.boards()
            .iter()
            .enumerate()
            .find(|(_, board)| board.entrants.contains(&entrant))
    }

    /// Each with its round, from 1.
    pub fn all_boards(&self) -> impl Iterator<Item = (usize, &Board)> {
        (1..)
            .zip(&self.rounds)
            .flat_map(|(round, it)| it.boards.iter().map(move |board| (round, board)))
    }

    pub fn live_boards(&self) -> Vec<LiveBoard> {
        let live = self
            .all_boards()
            .filter(|(_, board)| board.played.is_none())
            .filter_map(|(round, board)| {
                Some(LiveBoard {
                    round,
                    keys: board.keys.clone()?,
                    entrants: board.entrants.map(|it| self.entrants[it].clone()),
                    is_called_off: board.typed.is_some() && !self.setup.rated,
                })
            });
        live.collect()
    }
}
