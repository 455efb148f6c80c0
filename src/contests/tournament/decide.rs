//! What joining, leaving, each result and each of the organiser's orders does.

use super::action::{Action, Order, Refusal};
use super::event::{Attendance, Entrant, Event, Finish, Pairings, System};
use super::job::PairingJob;
use super::state::{Board, ORGANISER, Tournament};
use crate::games::{Decision, Effect, Millis, Seats, Wake};
use crate::players::name_key;
use crate::sessions::{Player, new_seat_key};

type Decided = Result<Decision<Tournament>, Refusal>;

impl Tournament {
    pub(super) fn judge(&self, actor: Seats, action: Action, now: Millis) -> Decided {
        match action {
            Action::Organise(_) if actor != ORGANISER => Err(Refusal::NotOrganiser),
            Action::Organise(order) => self.organise(order, now),
            Action::Played {
                play_key,
                result,
                forfeit,
            } => Ok(match self.running_board(&play_key) {
                Some((round, board)) => self.with_result(
                    round,
                    board,
                    Event::Played {
                        round,
                        board,
                        result,
                        forfeit,
                    },
                    now,
                ),
                None => Decision::Nothing,
            }),
            Action::PauseOver => Ok(stored(Event::PauseOver, Wake::Soon)),
            Action::Paired { round, .. } if round != self.rounds.len() || self.finish.is_some() => {
                Ok(Decision::Nothing)
            }
            Action::Paired {
                version, pairings, ..
            } => self.begin_round(version, pairings),
            _ if self.finish.is_some() => Err(Refusal::Finished),
            Action::Join(player, name) => match self.entrant_of(&player) {
                Some(entrant) => self.set_own_attendance(entrant, Attendance::Present),
                None if self.setup.rated && !player.is_account() => Err(Refusal::AccountNeeded),
                None => self.enter(name, Some(player)),
            },
            Action::Withdraw(player) => {
                let entrant = self.entrant_of(&player).ok_or(Refusal::NotEntered)?;
                self.set_own_attendance(entrant, Attendance::Withdrawn)
            }
            Action::TakeSeat(player, key) => {
                let entrant = self
                    .entrant_with_seat_link(&key)
                    .ok_or(Refusal::NoSuchSeat)?;
                match self.entrant_of(&player) {
                    Some(own) if own == entrant => Ok(Decision::Nothing),
                    Some(own)
                        if self.has_been_paired(own)
                            && self.entrants[own].attendance != Attendance::Removed =>
                    {
                        Err(Refusal::AlreadyEntered)
                    }
                    // They may have joined under another name before they were given the link.
                    own => {
                        let removed = own.map(|it| Event::Attendance(it, Attendance::Removed));
                        let events = removed
                            .into_iter()
                            .chain([Event::SeatTaken(entrant, player.id)]);
                        Ok(reported(events.collect(), Wake::AsBefore))
                    }
                }
            }
        }
    }

    fn organise(&self, order: Order, now: Millis) -> Decided {
        match order {
            Order::Notice(notice) => Ok(Decision::event(Event::Notice(notice))),
            Order::Result {
                round,
                board,
                result,
            } => {
                let boards = self.rounds.get(round).map_or(&[][..], |it| &it.boards);
                Ok(
                    match boards.get(board).ok_or(Refusal::NoSuchBoard)?.result() == Some(result) {
                        true => Decision::Nothing,
                        false => self.with_result(
                            round,
                            board,
                            Event::Typed {
                                round,
                                board,
                                result,
                            },
                            now,
                        ),
                    },
                )
            }
            _ if self.finish.is_some() => Err(Refusal::Finished),
            Order::Start | Order::Finish if self.missing_results() > 0 => {
                Err(Refusal::RoundIsRunning)
            }
            Order::Start => Ok(Decision::Work(PairingJob::of(self))),
            Order::Finish => Ok(finished(Finish::ByOrganiser)),
            Order::Enter(_) | Order::NewSeatLink(_) if self.setup.rated => Err(Refusal::Rated),
            Order::Enter(name) => self.enter(name, None),
            Order::Attendance(entrant, _) | Order::NewSeatLink(entrant)
                if entrant >= self.entrants.len() =>
            {
                Err(Refusal::NoSuchEntrant)
            }
            Order::Attendance(entrant, attendance) => {
                if !self.holds_name(entrant) && attendance != Attendance::Removed {
                    self.check_room_for(&self.entrants[entrant].name)?;
                }
                Ok(self.set_attendance(entrant, attendance))
            }
            Order::NewSeatLink(entrant) => {
                Ok(Decision::event(Event::SeatLink(entrant, new_seat_key())))
            }
        }
    }

    fn enter(&self, name: String, player: Option<Player>) -> Decided {
        self.check_room_for(&name)?;
        Ok(Decision::event(Event::Entered(Entrant {
            name,
            is_account: player.as_ref().is_some_and(Player::is_account),
            player: player.map(|it| it.id),
            attendance: Attendance::Present,
            seat_link: None,
        })))
    }

    fn check_room_for(&self, name: &str) -> Result<(), Refusal> {
        let (key, most) = (name_key(name), self.most_entrants());
        let taken = (0..self.entrants.len()).filter(|&it| self.holds_name(it));
        let taken = Vec::from_iter(taken.map(|it| name_key(&self.entrants[it].name)));
        if key.is_empty() {
            Err(Refusal::NoName)
        } else if taken.contains(&key) {
            Err(Refusal::NameTaken)
        } else if taken.len() >= most {
            Err(Refusal::Full { most })
        } else {
            Ok(())
        }
    }

    /// One who was removed before they had played leaves their name and their place free.
    fn holds_name(&self, entrant: usize) -> bool {
        self.entrants[entrant].attendance != Attendance::Removed || self.has_been_paired(entrant)
    }

    fn has_been_paired(&self, entrant: usize) -> bool {
        self.rounds
            .iter()
            .any(|round| round.byes.contains(&entrant))
            || self
                .all_boards()
                .any(|(_, it)| it.entrants.contains(&entrant))
    }

    fn set_own_attendance(&self, entrant: usize, attendance: Attendance) -> Decided {
        match self.entrants[entrant].attendance {
            Attendance::Removed => Err(Refusal::Removed),
            _ => Ok(self.set_attendance(entrant, attendance)),
        }
    }

    fn set_attendance(&self, entrant: usize, attendance: Attendance) -> Decision<Tournament> {
        match self.entrants[entrant].attendance == attendance {
            true => Decision::Nothing,
            false => Decision::event(Event::Attendance(entrant, attendance)),
        }
    }

    fn begin_round(&self, version: u64, pairings: Option<Pairings>) -> Decided {
        let count = |attendance| {
            self.entrants
                .iter()
                .filter(|it| it.attendance == attendance)
                .count()
        };
        let (present, paused) = (count(Attendance::Present), count(Attendance::Paused));
        Ok(match pairings {
            // Somebody came or went meanwhile.
            _ if version != self.version => Decision::Work(PairingJob::of(self)),
            _ if present + paused < 2 && !self.rounds.is_empty() => finished(Finish::TooFewPlayers),
            _ if present < 2 && self.is_round_due => stored(Event::Postponed, Wake::Never),
            _ if present < 2 => return Err(Refusal::TooFewPlayers),
            Some(pairings) => reported(vec![Event::Paired(pairings)], Wake::Never),
            None => finished(Finish::NoPairing),
        })
    }

    /// The round and the place of the board that has this game, unless its result is in.
    fn running_board(&self, play_key: &str) -> Option<(usize, usize)> {
        self.rounds
            .iter()
            .enumerate()
            .rev()
            .find_map(|(number, round)| {
                let is_it = |it: &Board| {
                    it.played.is_none()
                        && it
                            .keys
                            .as_ref()
                            .is_some_and(|keys| keys.play_key == play_key)
                };
                Some((number, round.boards.iter().position(is_it)?))
            })
    }

    /// The last result of a round brings the pause, or the end.
    fn with_result(
        &self,
        round: usize,
        board: usize,
        event: Event,
        now: Millis,
    ) -> Decision<Tournament> {
        let board = &self.rounds[round].boards[board];
        let ends_round = board.result().is_none() && self.missing_results() == 1;
        // The runner calls off a game that is overruled.
        let reports =
            matches!(event, Event::Typed { .. }) && board.keys.is_some() && board.played.is_none();
        let (next, wake) = match self.setup.pause {
            _ if !ends_round => (None, Wake::AsBefore),
            _ if self.is_last_round() => {
                (Some(Event::Finished(Finish::AllRoundsPlayed)), Wake::Never)
            }
            Some(pause) => (Some(Event::PauseUntil(now + pause)), Wake::At(now + pause)),
            None => (None, Wake::Never),
        };
        Decision::Effect(Effect {
            wake,
            reports,
            ..Effect::new([event].into_iter().chain(next).collect())
        })
    }

    fn is_last_round(&self) -> bool {
        if let System::Swiss { rounds } = self.setup.system {
            return self.rounds.len() >= rounds;
        }
        let may_play = |entrant: usize| {
            matches!(
                self.entrants[entrant].attendance,
                Attendance::Present | Attendance::Paused
            )
        };
        let mut left = self.records();
        left.retain(|it| may_play(it.entrant));
        left.iter().all(|it| {
            it.opponents()
                .filter(|&(opponent, _)| may_play(opponent))
                .count()
                + 1
                == left.len()
        })
    }
}

fn stored(event: Event, wake: Wake) -> Decision<Tournament> {
    Decision::Effect(Effect {
        wake,
        ..Effect::new(vec![event])
    })
}

/// The runner has games to start, or to seat anew.
fn reported(events: Vec<Event>, wake: Wake) -> Decision<Tournament> {
    Decision::Effect(Effect {
        wake,
        reports: true,
        ..Effect::new(events)
    })
}

fn finished(finish: Finish) -> Decision<Tournament> {
    stored(Event::Finished(finish), Wake::Never)
}
