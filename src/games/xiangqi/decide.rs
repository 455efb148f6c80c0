//! What each click, typed move and offer does.

use super::event::{Ending, Event, Offer, Proposal};
use super::state::{FIRST_PLIES, UiState, Xiangqi};
use super::{
    Action, Clocks, Job, Move, Person, Point, Refusal, SearchResult, Setup, Side, notation,
};
use crate::games::{Decision, Effect, Millis, Now, Progress, Seats, Wake};

type Decided = Result<Decision<Xiangqi>, Refusal>;

impl Xiangqi {
    pub(super) fn judge(
        &self,
        ui_state: UiState,
        actor: Seats,
        action: Action,
        Now {
            uptime: now, gone, ..
        }: Now,
    ) -> Decided {
        let turn = self.turn();
        let to_move = actor.holds(turn.index());
        // Whoever holds both seats acts for the side to move.
        let side = if to_move { turn } else { !turn };
        match action {
            Action::JobDone(board_version, result) if board_version == self.board_version => {
                self.use_result(ui_state, result, now)
            }
            // The computer moved meanwhile, and the offer still needs its answer.
            Action::JobDone(_, SearchResult::Draw { by, .. }) if !self.is_over() => {
                Ok(Decision::Work(Job::weigh_draw(self, by)))
            }
            Action::JobDone(..) => Ok(Decision::Nothing),
            Action::FlagFall => {
                let winner = self.history.position().can_attack(!turn).then_some(!turn);
                Ok(self.end(Ending::Timeout { winner }, now))
            }
            Action::NoShow if self.tournament().is_some() => {
                Ok(self.end(Ending::Forfeit { winner: !turn }, now))
            }
            Action::CallOff if self.is_over() => Ok(Decision::Nothing),
            Action::NoShow | Action::CallOff => Ok(self.end(Ending::Aborted, now)),
            Action::Review if self.is_over() => self.ask_review(),
            _ if self.is_import() => Err(Refusal::Record),
            Action::Join(..) if actor != Seats::NONE => Ok(Decision::Nothing),
            Action::Join(person, wanted) => self.join(person, wanted, now),
            _ if actor == Seats::NONE => Err(Refusal::NoSeat),
            Action::Premove(played, plies) => {
                let is_running = !self.is_over() && self.free_seat().is_none();
                let is_due = is_running && to_move && plies == self.history.moves().len();
                let played = is_due.then(|| self.play(played, None, now));
                Ok(played.and_then(Result::ok).unwrap_or(Decision::Nothing))
            }
            Action::Rename(_)
            | Action::Rematch
            | Action::Abort
            | Action::Propose(Proposal::Takeback)
                if self.tournament().is_some() =>
            {
                Err(Refusal::InTournament)
            }
            Action::Rename(person) => Ok(rename(actor, person)),
            Action::Rematch if self.is_over() => Ok(self.rematch(now)),
            Action::Review | Action::Rematch => Err(Refusal::NotEnded),
            _ if self.is_over() => Err(Refusal::Ended),
            Action::Abort if self.has_begun => Err(Refusal::TooLateToAbort),
            Action::Abort => Ok(self.end(Ending::Aborted, now)),
            _ if self.free_seat().is_some() => Err(Refusal::Waiting),
            Action::Resign => Ok(self.end(Ending::Resignation { winner: !side }, now)),
            Action::ClaimWin | Action::ClaimDraw if !self.may_claim(actor, gone) => {
                Err(Refusal::NotGone)
            }
            Action::ClaimWin => Ok(self.end(Ending::Abandonment { winner: Some(side) }, now)),
            Action::ClaimDraw => Ok(self.end(Ending::Abandonment { winner: None }, now)),
            Action::Propose(Proposal::Takeback) if self.is_rated_play() => {
                Err(Refusal::RatedTakeback)
            }
            Action::Propose(of) => self.propose(Offer { by: side, of }, actor, now),
            Action::Accept(of) => match self.offers_to(side, of)[..] {
                [] => Err(Refusal::NothingToAccept),
                [offer] => self.grant(offer, now),
                _ => Err(Refusal::WhichOffer),
            },
            Action::Decline(of) => match self.offers_to(side, of)[..] {
                [] => Err(Refusal::NothingToDecline),
                [offer] if of.is_some() => Ok(Decision::event(Event::DeclinedOne(offer))),
                _ => Ok(Decision::event(Event::Declined(side))),
            },
            Action::Hint if !self.is_practice(actor) => Err(Refusal::NoHints),
            _ if !to_move => Err(Refusal::NotYourTurn),
            Action::Hint => Ok(Decision::Work(Job::hint(self))),
            Action::Click(point) => self.click(ui_state, point, now),
            Action::Move(played) => self.play(played, None, now),
            Action::Type(text, usual) => {
                match notation::read_as(self.history.position(), &text, usual) {
                    Ok(typed) => self.play(typed, None, now),
                    Err(error) => Err(Refusal::Typed(text, error)),
                }
            }
        }
    }

    fn join(&self, person: Person, wanted: Option<Side>, now: Millis) -> Decided {
        let free = self.free_seat().ok_or(Refusal::SeatsTaken)?;
        if self.is_over() {
            return Err(Refusal::Ended);
        }
        if self.is_rated_play() && person.rating.is_none() {
            return Err(Refusal::AccountNeeded);
        }
        let side = wanted.unwrap_or(free);
        let swapped = (side != free).then_some(Event::Swapped);
        let events = Vec::from_iter(swapped.into_iter().chain([Event::Joined(side, person)]));
        Ok(Decision::Effect(Effect {
            seat: Some(Seats::only(side.index())),
            swaps_seats: side != free,
            ..self.pass_turn(events, self.turn(), 0, None, now)
        }))
    }

    fn click(&self, ui_state: UiState, point: Point, now: Millis) -> Decided {
        let piece = self.history.position().piece_at(point);
        if piece.is_some_and(|piece| piece.side == self.turn()) {
            let selected = (ui_state.selected != Some(point)).then_some(point);
            return Ok(Decision::ui_state(
                UiState {
                    selected,
                    ..ui_state
                },
                None,
            ));
        }
        match ui_state.selected {
            Some(from) => self.play(Move { from, to: point }, None, now),
            None => Ok(Decision::Nothing),
        }
    }

    /// `thought` is the computer's thinking time, which it pays in place of the time that passed.
    fn play(&self, played: Move, thought: Option<Millis>, now: Millis) -> Decided {
        (self.history.position().judge(played)).map_err(Refusal::Illegal)?;
        let (mover, plies) = (self.turn(), self.history.moves().len() + 1);
        let clocks = self.clocks.zip(self.time()).map(|(clocks, time)| {
            let stopped = thought.map_or(clocks.stopped(now), |spent| clocks.charged(spent));
            match plies > FIRST_PLIES {
                true => stopped.credited(mover, time),
                false => stopped,
            }
        });
        let moved = Event::Moved(played);
        Ok(match self.history.ruling_after(played) {
            Some(ruling) => self.end_after(Some(moved), Ending::Ruled(ruling), clocks),
            None => Decision::Effect(self.pass_turn(vec![moved], !mover, plies, clocks, now)),
        })
    }

    /// Gives the move to `next` with `plies` on the board. Clocks run once each side has moved.
    fn pass_turn(
        &self,
        mut events: Vec<Event>,
        next: Side,
        plies: usize,
        stopped: Option<Clocks>,
        now: Millis,
    ) -> Effect<Xiangqi> {
        let has_begun = self.has_begun || plies >= FIRST_PLIES;
        let clocks = stopped.map(|clocks| match has_begun {
            true => clocks.started(next, now),
            false => clocks,
        });
        let first_move_due = self
            .first_move_time()
            .filter(|_| !has_begun)
            .map(|time| now + time);
        events.extend(first_move_due.map(Event::FirstMoveDue));
        events.extend(clocks.map(Event::Clocks));
        let wake = match first_move_due.or(clocks.and_then(|clocks| clocks.deadline())) {
            _ if self.computer(next).is_some() => Wake::Soon,
            Some(deadline) => Wake::At(deadline),
            None => Wake::Never,
        };
        Effect {
            wake,
            progress: Some(Progress::Playing(Seats::only(next.index()))),
            ..Effect::new(events)
        }
    }

    fn end(&self, ending: Ending, now: Millis) -> Decision<Xiangqi> {
        self.end_after(None, ending, self.stop_clocks(now))
    }

    fn end_after(
        &self,
        last: Option<Event>,
        ending: Ending,
        stopped: Option<Clocks>,
    ) -> Decision<Xiangqi> {
        let progress = Some(self.ended_by(&ending));
        let events = [last, Some(Event::Ended(ending)), stopped.map(Event::Clocks)];
        Decision::Effect(Effect {
            wake: Wake::Never,
            progress,
            reports: self.tournament().is_some(),
            ..Effect::new(events.into_iter().flatten().collect())
        })
    }

    fn stop_clocks(&self, now: Millis) -> Option<Clocks> {
        self.clocks.map(|clocks| match self.computer(self.turn()) {
            Some(_) => clocks.charged(0),
            None => clocks.stopped(now),
        })
    }

    fn propose(&self, offer: Offer, actor: Seats, now: Millis) -> Decided {
        let theirs = Offer {
            by: !offer.by,
            ..offer
        };
        if actor == Seats::BOTH {
            // The last move is the one to take back, whoever made it.
            return self.grant(theirs, now);
        }
        match offer.of {
            _ if self.offers.contains(&theirs) => self.grant(theirs, now),
            _ if self.offers.contains(&offer) => Ok(Decision::Nothing),
            Proposal::Takeback if self.plies_to_take_back(offer.by).is_none() => {
                Err(Refusal::NothingToTakeBack)
            }
            _ if self.computer(!offer.by).is_none() => Ok(Decision::event(Event::Offered(offer))),
            Proposal::Takeback => self.grant(offer, now),
            Proposal::Draw => Ok(Decision::Work(Job::weigh_draw(self, offer.by))),
        }
    }

    /// The offers that are made to this side: those of one kind, or all.
    fn offers_to(&self, side: Side, of: Option<Proposal>) -> Vec<Offer> {
        let is_meant = |offer: &Offer| offer.by != side && of.is_none_or(|of| of == offer.of);
        self.offers.iter().copied().filter(is_meant).collect()
    }

    fn grant(&self, offer: Offer, now: Millis) -> Decided {
        if offer.of == Proposal::Draw {
            return Ok(self.end(Ending::Agreement, now));
        }
        let plies = (self.plies_to_take_back(offer.by)).ok_or(Refusal::NothingToTakeBack)?;
        let left = self.history.moves().len() - plies;
        let clocks = self
            .stop_clocks(now)
            .zip(self.time())
            .map(|(clocks, time)| {
                if time.per_move {
                    return Clocks::new(time);
                }
                // Each increment goes back with its move.
                (left.max(FIRST_PLIES)..left + plies).fold(clocks, |clocks, ply| {
                    clocks.debited(self.history.position_at(ply).turn(), time.increment)
                })
            });
        let events = vec![Event::TookBack { plies }];
        Ok(Decision::Effect(
            self.pass_turn(events, offer.by, left, clocks, now),
        ))
    }

    fn use_result(&self, ui_state: UiState, result: SearchResult, now: Millis) -> Decided {
        Ok(match result {
            SearchResult::Reply { best, thought } => return self.play(best, Some(thought), now),
            SearchResult::Hint(hint) => {
                let hint = Some(hint);
                Decision::ui_state(UiState { hint, ..ui_state }, None)
            }
            SearchResult::Draw { accepted: true, .. } => self.end(Ending::Agreement, now),
            SearchResult::Draw { by, .. } => {
                let of = Proposal::Draw;
                let events = vec![Event::Offered(Offer { by, of }), Event::Declined(!by)];
                Decision::Effect(Effect::new(events))
            }
            SearchResult::Review { assessments, more } => {
                let wake = if more { Wake::Soon } else { Wake::Never };
                review(Event::Reviewed(assessments), wake)
            }
        })
    }

    fn ask_review(&self) -> Decided {
        match self.review {
            Some(_) => Ok(Decision::Nothing),
            None if !self.can_be_reviewed() => Err(Refusal::NoReview),
            None => Ok(review(Event::ReviewAsked, Wake::Soon)),
        }
    }

    fn rematch(&self, now: Millis) -> Decision<Xiangqi> {
        let mut players = self.players.clone();
        if self.rematch_swaps_colours() {
            players.reverse();
        }
        let setup = Setup::Play {
            start: Box::new(self.history.start().to_owned()),
            players,
            time: self.time(),
            rated: self.is_rated_play(),
            lobby: false,
            first_move_due: self
                .time()
                .filter(|it| it.per_move && !self.has_computer())
                .map(|it| now + it.base),
            tournament: None,
        };
        Decision::next_game(setup, true, None)
    }
}

fn rename(actor: Seats, person: Person) -> Decision<Xiangqi> {
    let held = Side::BOTH
        .into_iter()
        .filter(|side| actor.holds(side.index()));
    let events = held.map(|side| Event::Joined(side, person.clone()));
    Decision::Effect(Effect::new(events.collect()))
}

fn review(event: Event, wake: Wake) -> Decision<Xiangqi> {
    Decision::Effect(Effect {
        wake,
        ..Effect::new(vec![event])
    })
}
