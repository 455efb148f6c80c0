//! `decide` and `evolve`, driven as the server drives them.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::engine::{Choice, Level, Variation};
use super::event::Event;
use super::state::UiState;
use super::*;
use crate::games::{Decision, Game, Millis, Now, Seats, Wake};
use Proposal::{Draw, Takeback};
use Side::{Black, Red};

/// A game with its log and its clock.
struct Driver {
    game: Xiangqi,
    ui_state: UiState,
    log: Vec<String>,
    now: Now,
    wake: Wake,
}

impl Driver {
    fn new(setup: Setup) -> Driver {
        Driver {
            log: vec![serde_json::to_string(&setup).unwrap()],
            game: Xiangqi::start(setup),
            ui_state: UiState::default(),
            now: Now::default(),
            wake: Wake::Never,
        }
    }

    /// A person as Red, with one minute and 30 seconds a move.
    fn against(black: Option<Player>, start: Position) -> Driver {
        Driver::new(Setup::Play {
            start: Box::new(start),
            players: [person(), black],
            time: Some(TimeControl {
                base: 60_000,
                increment: 30_000,
                per_move: false,
            }),
            rated: false,
            lobby: false,
            first_move_due: None,
            tournament: None,
        })
    }

    fn friends() -> Driver {
        Driver::against(person(), Position::start())
    }

    fn computer() -> Driver {
        Driver::against(Some(Player::Computer(Level::TOP)), Position::start())
    }

    fn send(&mut self, actor: Seats, action: Action) -> Result<Decision<Xiangqi>, Refusal> {
        let rng = &mut StdRng::seed_from_u64(0);
        let effect = match (self.game).decide(&self.ui_state, actor, action, self.now, rng)? {
            Decision::Effect(effect) => effect,
            other => return Ok(other),
        };
        let board_version = self.game.board_version();
        for event in effect.events {
            self.log.push(serde_json::to_string(&event).unwrap());
            self.game.evolve(event, self.now.wall);
        }
        if board_version != self.game.board_version() {
            self.ui_state = UiState::default();
        }
        self.ui_state = effect.ui_state.unwrap_or(self.ui_state);
        if effect.wake != Wake::AsBefore {
            self.wake = effect.wake;
        }
        Ok(Decision::Nothing)
    }

    fn act(&mut self, side: Side, action: Action) -> Decision<Xiangqi> {
        self.send(seat(side), action).unwrap()
    }

    /// The refusal, by its name and cause.
    fn refusal(&mut self, actor: Seats, action: Action) -> String {
        format!("{:?}", self.send(actor, action).err().expect("a refusal"))
    }

    fn play(&mut self, moves: &str) {
        for text in moves.split(' ') {
            self.act(self.game.turn(), Action::Type(text.into(), Notation::Wxf));
        }
    }

    /// Runs the job of a decision, and leaves its result to be sent.
    fn result_of(decision: Decision<Xiangqi>, score: i32) -> Action {
        let Decision::Work(job) = decision else {
            panic!("no job was started");
        };
        job.run(&mut FirstMove(score)).unwrap()
    }

    fn run_background_job(&mut self) {
        if let Some(job) = self.game.background_job() {
            let result = job.run(&mut FirstMove(0)).unwrap();
            self.send(Seats::NONE, result).unwrap();
        }
    }

    fn take_back(&mut self, side: Side) {
        self.act(side, Action::Propose(Takeback));
        self.act(!side, Action::Accept(Some(Takeback)));
    }

    fn view(&self) -> View<'_> {
        self.game.view(&self.ui_state, seat(Red), None, self.now)
    }

    fn clocks(&self) -> [(Millis, bool); 2] {
        Side::BOTH.map(|side| self.view().clock(side).unwrap())
    }
}

fn person() -> Option<Player> {
    Some(Player::Person(Person::default()))
}

fn seat(side: Side) -> Seats {
    Seats::only(side.index())
}

/// Takes 100 ms over the first legal move, and gives every position this score.
struct FirstMove(i32);

impl Searcher for FirstMove {
    fn choose(&mut self, game: &History, _: Level, _: Millis) -> Option<(Move, Millis)> {
        Some((self.assess(game, 0)?.best, 100))
    }

    fn assess(&mut self, game: &History, _: Millis) -> Option<Choice> {
        let best = *game.position().legal_moves().first()?;
        Some(Choice {
            best,
            score: self.0,
        })
    }

    fn best_line(&mut self, game: &History, _: u64) -> Option<Variation> {
        let Choice { best, score } = self.assess(game, 0)?;
        let moves = vec![best];
        Some(Variation { score, moves })
    }

    fn moves_reaching(&mut self, _: &History, _: u64, _: i32) -> Vec<Move> {
        Vec::new()
    }

    fn is_wanted_elsewhere(&self) -> bool {
        false
    }
}

#[test]
fn each_refusal_has_its_case() {
    let typed = |text: &str| Action::Type(text.into(), Notation::Wxf);
    let click = |point: &str| Action::Click(point.parse().unwrap());
    let join = || Action::Join(Person::default(), None);

    let mut game = Driver::against(None, Position::start());
    assert_eq!(game.refusal(seat(Red), typed("h2e2")), "Waiting");
    game.send(Seats::NONE, join()).unwrap();
    game.act(Red, click("a0"));
    for (actor, action, refusal) in [
        (Seats::NONE, join(), "SeatsTaken"),
        (Seats::NONE, Action::Resign, "NoSeat"),
        (seat(Black), typed("h7e7"), "NotYourTurn"),
        (seat(Red), click("a5"), "Illegal(PathBlocked)"),
        (seat(Red), typed("hi"), "Typed(\"hi\", Unreadable)"),
        (seat(Red), Action::Propose(Takeback), "NothingToTakeBack"),
        (seat(Red), Action::Accept(None), "NothingToAccept"),
        (seat(Red), Action::Decline(None), "NothingToDecline"),
        (seat(Red), Action::Hint, "NoHints"),
        (seat(Red), Action::Review, "NotEnded"),
        (seat(Red), Action::Rematch, "NotEnded"),
    ] {
        assert_eq!(game.refusal(actor, action), refusal);
    }
    game.play("h2e2 h9g7");
    assert_eq!(game.refusal(seat(Red), Action::Abort), "TooLateToAbort");
    game.act(Red, Action::Propose(Draw));
    game.act(Red, Action::Propose(Takeback));
    assert_eq!(
        game.refusal(seat(Black), Action::Accept(None)),
        "WhichOffer"
    );
    game.act(Red, Action::Resign);
    assert_eq!(game.refusal(seat(Red), typed("h2e2")), "Ended");

    let record = records::read(b"h2e2").unwrap().into();
    let mut import = Driver::new(Setup::Import {
        record,
        file: None,
        collection: None,
    });
    assert_eq!(import.refusal(Seats::BOTH, typed("h9g7")), "Record");
}

#[test]
fn a_flag_is_overdue_from_its_deadline_and_ends_the_game() {
    let mut game = Driver::friends();
    game.now.uptime = 500_000;
    game.play("h2e2 h9g7");
    assert_eq!(game.wake, Wake::At(560_000));
    game.now.uptime = 559_999;
    assert!(game.game.overdue(game.now).is_none());
    game.now.uptime += 1;
    let overdue = game.game.overdue(game.now).unwrap();
    game.send(Seats::NONE, overdue).unwrap();
    assert!(matches!(
        game.game.ending,
        Some(Ending::Timeout {
            winner: Some(Black)
        })
    ));
    assert_eq!(game.clocks(), [(0, false), (60_000, false)]);
    assert!(game.game.overdue(game.now).is_none() && game.wake == Wake::Never);
}

#[test]
fn the_computer_pays_for_its_thinking_and_not_for_its_wait() {
    let mut game = Driver::computer();
    game.play("h2e2 h9g7 h0g2");
    assert_eq!(game.wake, Wake::Soon);
    game.now.uptime = 500_000;
    assert!(game.game.overdue(game.now).is_none());
    game.run_background_job();
    assert_eq!(game.clocks(), [(90_000, true), (89_900, false)]);
}

#[test]
fn the_result_of_an_outdated_job_is_dropped() {
    let mut game = Driver::computer();
    let hint = Driver::result_of(game.act(Red, Action::Hint), 0);
    game.play("h2e2");
    let reply = game.game.background_job().unwrap().run(&mut FirstMove(0));
    // The same position stands again, but the jobs were not started for it.
    game.act(Red, Action::Propose(Takeback));
    game.send(seat(Red), hint).unwrap();
    assert_eq!(game.view().hint, None);
    game.play("h2e2");
    game.send(Seats::NONE, reply.unwrap()).unwrap();
    assert_eq!(game.view().moves, 1);
    game.run_background_job();
    assert_eq!(game.view().moves, 2);
}

#[test]
fn a_flag_falls_to_a_draw_if_the_other_side_cannot_attack() {
    for (black, score) in [
        ("3k5/9/9", Score::Draw),
        ("2bk5/4a4/9", Score::Draw),
        ("3k5/9/8n", Score::BlackWins),
    ] {
        let start = Position::from_fen(&format!("{black}/9/9/9/9/9/9/RR2K4 w")).unwrap();
        let mut game = Driver::against(person(), start);
        game.play("a0a1 d9d8");
        game.send(Seats::NONE, Action::FlagFall).unwrap();
        assert_eq!(game.game.ending.unwrap().score(), Some(score), "{black}");
    }
}

#[test]
fn an_answer_touches_only_its_own_offer() {
    let mut game = Driver::friends();
    game.play("h2e2 h9g7");
    game.act(Red, Action::Propose(Draw));
    game.act(Red, Action::Propose(Takeback));
    assert_eq!(
        game.refusal(seat(Red), Action::Accept(Some(Draw))),
        "NothingToAccept"
    );
    game.act(Black, Action::Decline(Some(Takeback)));
    assert_eq!(game.view().offers, [Offer { by: Red, of: Draw }]);
    assert_eq!(game.view().declined.unwrap().of, Takeback);

    game.take_back(Red);
    for of in [Takeback, Draw] {
        assert_eq!(
            game.refusal(seat(Black), Action::Accept(Some(of))),
            "NothingToAccept"
        );
    }
    assert_eq!((game.view().moves, game.view().offers.len()), (0, 0));
}

#[test]
fn a_draw_offer_is_answered_whether_the_computer_moves_before_or_after() {
    for moves_first in [true, false] {
        let mut game = Driver::computer();
        game.play("h2e2");
        let mut answer = Driver::result_of(game.act(Red, Action::Propose(Draw)), 500);
        if moves_first {
            game.run_background_job();
            answer = Driver::result_of(game.act(Red, answer), -500);
        }
        game.act(Red, answer);
        game.run_background_job();
        assert_eq!(
            (game.view().moves, game.view().declined),
            (2, Some(Offer { by: Red, of: Draw }))
        );
        game.play("h0g2");
        assert_eq!(game.view().declined, None);
    }
}

#[test]
fn the_increment_goes_back_with_its_move_and_time_spent_stays_spent() {
    let mut game = Driver::friends();
    game.play("h2e2 h9g7");
    for _ in 0..3 {
        game.now.uptime += 1_000;
        game.play("h0g2");
        game.take_back(Red);
    }
    assert_eq!(game.clocks(), [(57_000, true), (60_000, false)]);
    game.play("h0g2 i9h9");
    game.now.uptime += 80_000;
    game.take_back(Red);
    assert_eq!(game.clocks(), [(1_000, true), (60_000, false)]);
}

#[test]
fn clocks_that_have_started_go_on_after_any_takeback() {
    let mut game = Driver::friends();
    game.play("h2e2");
    game.take_back(Red);
    assert_eq!(game.clocks(), [(60_000, false); 2]);
    game.play("h2e2 h9g7");
    game.take_back(Black);
    assert_eq!(game.wake, Wake::At(60_000));
    assert_eq!(game.refusal(seat(Black), Action::Abort), "TooLateToAbort");
    game.now.uptime = 5_000;
    game.take_back(Red);
    game.play("b2e2");
    assert_eq!(game.clocks(), [(60_000, false), (55_000, true)]);
}

#[test]
fn an_aborted_game_has_no_score_and_cannot_be_joined() {
    let mut game = Driver::friends();
    game.play("h2e2");
    game.act(Red, Action::Abort);
    assert_eq!(game.game.ending.unwrap().score(), None);

    let mut game = Driver::against(None, Position::start());
    game.act(Red, Action::Abort);
    assert_eq!(
        game.refusal(Seats::NONE, Action::Join(Person::default(), None)),
        "Ended"
    );
}

fn random_action(game: &Xiangqi, rng: &mut StdRng) -> Action {
    let legal = game.history.position().legal_moves();
    let of = *[Draw, Takeback, Takeback].choose(rng).unwrap();
    match (rng.random_range(0..100), legal.choose(rng)) {
        (0..35, Some(mv)) => Action::Type(mv.to_string(), Notation::Wxf),
        (35..40, Some(mv)) => Action::Click(mv.from),
        (40..45, Some(mv)) => Action::Click(mv.to),
        (45..68, _) => Action::Propose(of),
        (68..74, _) => Action::Accept(Some(of)),
        (74..88, _) => Action::Decline(rng.random_bool(0.5).then_some(of)),
        (88..96, _) => Action::Join(Person::default(), None),
        (96, _) => Action::Resign,
        (97, _) => Action::Abort,
        _ => Action::Review,
    }
}

/// All of the state that events change.
fn snapshot(game: &Xiangqi) -> String {
    let board = (
        game.history.position(),
        game.history.moves(),
        game.board_version(),
    );
    let offers = (&game.offers, game.declined);
    format!(
        "{:?}",
        (
            board,
            offers,
            &game.players,
            game.clocks,
            &game.ending,
            &game.review
        )
    )
}

#[test]
fn a_fold_of_the_log_equals_the_live_state() {
    let mut rng = StdRng::seed_from_u64(1);
    let mut logs = String::new();
    for round in 0..40 {
        let mut live = match round % 2 {
            0 => Driver::against(None, Position::start()),
            _ => Driver::computer(),
        };
        let mut folded = Xiangqi::start(serde_json::from_str(&live.log[0]).unwrap());
        for _ in 0..100 {
            let folded_events = live.log.len();
            live.now.uptime += rng.random_range(0..6_000);
            let actor = *[Seats::NONE, seat(Red), seat(Black)]
                .choose(&mut rng)
                .unwrap();
            let overdue = live.game.overdue(live.now);
            let action = overdue.unwrap_or_else(|| random_action(&live.game, &mut rng));
            if let Ok(work @ Decision::Work(_)) = live.send(actor, action) {
                let result = Driver::result_of(work, rng.random_range(-300..300));
                live.send(actor, result).unwrap();
            }
            live.run_background_job();
            for json in &live.log[folded_events..] {
                folded.evolve(serde_json::from_str::<Event>(json).unwrap(), 0);
            }
            assert_eq!(snapshot(&folded), snapshot(&live.game), "round {round}");
        }
        logs += &live.log.concat();
    }
    for event in [
        "joined",
        "took_back",
        "declined_one",
        "aborted",
        "timeout",
        "agreement",
        "reviewed",
    ] {
        assert!(logs.contains(event), "no game had {event}");
    }
}
